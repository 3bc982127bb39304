package org.slipway.model.explain.doctor;

import java.util.Optional;
import java.util.function.IntFunction;
import org.slipway.model.explain.Marks;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Keeps advice that would cost a job its place from resting on something that is not modelled. */
final class Doubts {
    private final Observations seen;
    private final Marks marks;
    private final Words words;
    private final Plan plan;

    Doubts(Input input, Run run, Plan plan) {
        seen = input.observations();
        marks = Marks.of(input, run, plan);
        words = new Words(run);
        this.plan = plan;
    }

    private String marked(int job) {
        return marks.of(words.id(job));
    }

    /** Why a job for which Slipway finds no start may get one all the same; empty if nothing says so. */
    String of(int job) {
        String id = words.id(job);
        if (!marked(job).isEmpty()) {
            return marked(job);
        }
        // Slurm also shows a start for some jobs that it will refuse, and then so does the plan.
        if (seen.estimates().containsKey(id)
                && plan.entry(job)
                        .filter(entry ->
                                entry.start() != Times.NONE || !entry.slots().isEmpty())
                        .isEmpty()) {
            return "Whatever gives it a start in the plan of "
                    + seen.scheduler().label();
        }
        return seen.scheduler().modelled()
                ? ""
                : "The rules of " + seen.scheduler().label();
    }

    /** With the first doubt about any of its jobs, and then without a remedy that stops a job or a node. */
    Finding weighed(Finding finding) {
        IntFunction<String> doubt = finding.kind() == Finding.Kind.UNPLANNED ? this::of : this::marked;
        Optional<Integer> first = finding.jobs().stream()
                .filter(job -> !doubt.apply(job).isEmpty())
                .findFirst();
        if (first.isEmpty()) {
            return finding;
        }
        Finding doubted = finding.doubted("For job " + words.id(first.get()) + ": " + doubt.apply(first.get()));
        return finding.remedy().stream().anyMatch(Doubts::stops) ? doubted.advising(Advice.ASK_FIRST) : doubted;
    }

    private static boolean stops(Edit edit) {
        return edit instanceof QueueEdit.Cancel
                || edit instanceof NodeEdit
                || (edit instanceof JobEdit.Hold hold && hold.held());
    }
}
