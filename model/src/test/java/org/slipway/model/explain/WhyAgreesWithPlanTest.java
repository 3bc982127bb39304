package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.report.JobStatus;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;

/** For every waiting job of some real captures and samples. */
class WhyAgreesWithPlanTest {
    static Stream<String> inputs() throws IOException {
        if (Boolean.getBoolean("every.capture")) {
            return RemediesTest.inputs();
        }
        Stream<String> captures = Stream.of(
                        "24.11-dependencies-1",
                        "22.05-shared-cores-1",
                        "24.11-reservations-1",
                        "24.11-maintenance-1",
                        "24.11-heterogeneous-1")
                .map(name -> "src/test/resources/captures/" + name + ".tar.gz");
        return Stream.concat(captures, Stream.of("sample:backfill", "sample:full-node"));
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void whyGivesThePlansStartAndEveryJobBeforeIt(String location) {
        Input input = Inputs.open(location);
        Run run = new Simulator(input.scenario()).run();
        Plan plan = run.planAt(run.begin());
        Words words = new Words(run);
        List<String> differences = new ArrayList<>();
        List<Plan.Slot> ahead = new ArrayList<>(plan.running());
        assertThat(plan.waiting()).isNotEmpty();
        for (Plan.Entry entry : plan.waiting()) {
            JobStatus status = JobStatus.of(input, run, plan, entry.job());
            String id = status.job();
            Reason reason = status.why().map(why -> why.diagnosis().reason()).orElse(entry.reason());
            long start = status.why().isEmpty() ? plan.at() : status.start();
            if (reason != entry.reason() || start != entry.start()) {
                differences.add(id + "x" + entry.tasks() + " is " + reason + " at " + start + " against "
                        + entry.reason() + " at " + entry.start());
            }
            if (entry.reason() == Reason.PROMISED && entry.tasks() == 1) {
                Plan.Slot own = entry.slots().get(0);
                List<String> before = ahead.stream()
                        .filter(slot -> slot.allocation().meets(own.allocation()) && slot.end() <= own.start())
                        .map(slot -> words.id(slot.job()))
                        .toList();
                before.stream()
                        .filter(other -> !status.jobs().contains(other))
                        .forEach(other -> differences.add(id + " lacks " + other));
            }
            // A job in several partitions has turns at several places in the queue.
            if (run.tasks().job(entry.job()).partitions().size() < 2) {
                ahead.addAll(entry.slots());
            }
        }
        assertThat(differences).isEmpty();
    }
}
