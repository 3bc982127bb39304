package org.slipway.model.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.explain.why.QueuePlace;
import org.slipway.model.explain.why.Why;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Alternatives;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class ReplyTest {

    private static Reply reply(Input input, String id) {
        Simulator simulator = new Simulator(input.scenario());
        Run run = simulator.run();
        Plan plan = run.planAt(run.begin());
        int job = JobStatus.find(run, plan, id);
        JobStatus status = JobStatus.of(input, run, plan, job);
        int task = Reply.task(run, plan, job, id);
        Run further = Reply.runToStart(simulator::runUntil, plan, status, task, plan.at() + Reply.USUAL_REACH);
        return Reply.of(
                input,
                further,
                plan,
                status,
                task,
                new Reply.Extras(Optional.empty(), Alternatives.of(run, plan, job)));
    }

    private static Reply.Waiting waiting(Input input, String id) {
        return reply(input, id).waiting().orElseThrow();
    }

    private static Input with(Input input, Edit... edits) {
        return input.withScenario(input.scenario().withAll(List.of(edits)));
    }

    @Test
    void aLaterStartNamesEveryKindOfCauseAndEveryJobBeforeIt() {
        Reply.Waiting waiting = waiting(Inputs.open("sample:slipping"), "204");
        assertThat(waiting.likely()).isEqualTo("Mon 2 Mar 18:00, in 9h");
        assertThat(waiting.promise()).isEqualTo("Mon 2 Mar 11:00, in 2h");
        assertThat(waiting.difference())
                .startsWith("It starts 7h later than promised")
                .contains("job 202 runs past its limit", "208", "arrive later");
        assertThat(waiting.inRun().before())
                .extracting(Why.Obstacle::text)
                .contains("Job 205, 14:00 to 16:30", "Job 208, 12:00 to 13:40, not submitted yet");
        assertThat(waiting.basis()).contains("the input's 4 later jobs arrive");
    }

    @Test
    void anEarlierStartNamesTheJobsThatEndEarlyAndTheShareThatIsAssumed() {
        Input early = with(Inputs.open("sample:backfill"), new PolicyEdit.Change(Settings.USAGE.is(80L)));
        Reply.Waiting waiting = waiting(early, "104");
        assertThat(waiting.start()).isLessThan(waiting.inRun().promise());
        assertThat(waiting.difference()).contains("sooner than promised: the promise counts on time limits");
        assertThat(waiting.basis()).contains("every job uses 80% of its time limit");
    }

    @Test
    void aHeldJobNeverStartsAndIsToldToBeReleased() {
        Reply.Waiting waiting = waiting(with(Inputs.open("sample:slipping"), new JobEdit.Hold("204", true)), "204");
        assertThat(List.of(waiting.likely(), waiting.promise())).containsExactly("never, as things stand", "none");
        assertThat(waiting.changes()).singleElement().asString().startsWith("Release it");
    }

    @Test
    void anAlternativeIsWhatThePlanGivesAfterThatChange() {
        Input input = Inputs.open("sample:slipping");
        assertThat(waiting(input, "204").changes())
                .singleElement()
                .asString()
                .startsWith("On 6 nodes in place of 12 it would be promised 10:30");
        assertThat(waiting(with(input, new JobEdit.Resize("204", 6, 0)), "204").promise())
                .startsWith("Mon 2 Mar 10:30");
    }

    @ParameterizedTest
    @CsvSource({"sample:campus, Age", "sample:full-node, Credentials"})
    void theFactorsAddUpToThePrioritiesOfThePlan(String location, String expected) {
        Input input = Inputs.open(location);
        Run run = new Simulator(input.scenario()).runUntil(input.snapshot().now() + Times.HOUR);
        Plan plan = run.planAt(run.begin() + Times.HOUR);
        List<QueuePlace> places = plan.waiting().stream()
                .limit(12)
                .flatMap(entry -> Why.of(run, plan, entry.job()).stream())
                .map(Why::place)
                .toList();
        assertThat(places).anyMatch(place -> place.ownFactors().containsKey(expected));
        for (QueuePlace place : places) {
            Map<String, Long> terms = new HashMap<>(place.ownFactors());
            long total = terms.remove(QueuePlace.TOTAL);
            assertThat(total).isEqualTo(plan.waiting().get(place.rank() - 1).priority());
            assertThat(terms.values().stream().mapToLong(term -> term).sum()).isCloseTo(total, within(3L));
            if (place.ahead() >= 0) {
                assertThat(place.factorsAhead())
                        .containsEntry(
                                QueuePlace.TOTAL,
                                plan.entry(place.ahead()).orElseThrow().priority());
            }
        }
    }

    @Test
    void aTaskOfAnArrayHasItsOwnStart() {
        Input input = Inputs.open("sample:campus");
        Run run = new Simulator(input.scenario()).run();
        Job array = run.planAt(run.begin()).waiting().stream()
                .filter(entry -> entry.tasks() > 5)
                .map(entry -> run.tasks().job(entry.job()))
                .findFirst()
                .orElseThrow();
        String last = array.taskId(array.taskCount() - 1);
        Reply ofLast = reply(input, last);
        assertThat(ofLast.title()).startsWith("Job " + last);
        assertThat(ofLast.waiting().orElseThrow().start())
                .isGreaterThan(waiting(input, array.id()).start());
    }
}
