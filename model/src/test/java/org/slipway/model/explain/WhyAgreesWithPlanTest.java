package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Settings;
import org.slipway.model.report.JobStatus;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.workload.Job;

/** For every waiting job of some real captures and samples, or with {@code -Devery.capture=true} of all. */
class WhyAgreesWithPlanTest {
    static Stream<String> inputs() throws IOException {
        Pattern some = Pattern.compile(
                "dependencies|22.05-shared|reservations|limits|preemption|heterogeneous|:gpus|:phantom");
        return RemediesTest.inputs()
                .filter(name -> Boolean.getBoolean("every.capture")
                        || some.matcher(name).find());
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void whyGivesThePlansStartAndEveryJobBeforeIt(String location) {
        Input input = Inputs.open(location);
        Run run = new Simulator(input.scenario()).run();
        Plan plan = run.planAt(run.begin());
        Words words = new Words(run);
        List<Plan.Slot> ahead = new ArrayList<>(plan.running());
        assertThat(plan.waiting()).isNotEmpty();
        for (Plan.Entry entry : plan.waiting()) {
            JobStatus status = JobStatus.of(input, run, plan, entry.job());
            if (status.why().isEmpty()) {
                assertThat(entry.start()).as(status.job()).isEqualTo(plan.at());
                ahead.addAll(entry.slots());
                continue;
            }
            Reason reason = status.why().get().diagnosis().reason();
            boolean partlyStarted = entry.tasks() > 1 && entry.start() == plan.at();
            assertThat(partlyStarted ? entry.reason() : reason).as(status.job()).isEqualTo(entry.reason());
            assertThat(status.start()).as(status.job()).isEqualTo(entry.start());
            if (entry.start() > plan.at() && !Words.keptFromNow(reason)) {
                assertThat(status.sentence()).contains(words.time(entry.start(), plan.at()));
            }
            boolean kept = reason == Reason.PROMISED && !status.sentence().contains("The plan shows");
            if (kept && entry.tasks() == 1) {
                assertThat(status.jobs())
                        .as("the jobs before %s", status.job())
                        .containsAll(before(entry.slots().get(0), ahead, run, plan));
            }
            // A job in several partitions has turns at several places in the queue.
            if (kept && run.tasks().job(entry.job()).partitions().size() < 2) {
                ahead.addAll(entry.slots());
            }
        }
    }

    /** It need not wait for a job under way that it may preempt, which one of its own partition and QOS is not. */
    private static List<String> before(Plan.Slot own, List<Plan.Slot> ahead, Run run, Plan plan) {
        Job job = run.tasks().job(own.job());
        Predicate<Job> peer = other -> other.partitions().equals(job.partitions())
                && other.owner().qos().equals(job.owner().qos());
        boolean preempts = Settings.preempts(run.snapshot().policy());
        return ahead.stream()
                .filter(slot -> slot.allocation().meets(own.allocation()) && slot.end() <= own.start())
                .filter(slot -> !preempts
                        || slot.start() > plan.at()
                        || peer.test(run.tasks().job(slot.job())))
                .map(slot -> run.tasks().job(slot.job()).id())
                .toList();
    }
}
