package org.slipway.model.explain.doctor;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;

/**
 * Something wrong, with its evidence.
 *
 * @param jobs those that suffer from it or cause it, the most telling first
 * @param advice what to do about it, whether or not an edit can try that
 * @param remedy empty where no edit can
 * @param left those of its jobs for which it still stands once the remedy is made; all, where that was not tried
 * @param outcome what came of trying the remedy; empty if there is none
 * @param doubt what the evidence involves that is not modelled; empty if nothing
 */
public record Finding(
        Kind kind,
        String evidence,
        List<Integer> jobs,
        NodeSet nodes,
        String advice,
        List<Edit> remedy,
        List<Integer> left,
        String outcome,
        String doubt) {
    Finding(Kind kind, String evidence, List<Integer> jobs, NodeSet nodes, String advice, List<Edit> remedy) {
        this(kind, evidence, jobs, nodes, advice, remedy, jobs, "", "");
    }

    Finding tried(List<Integer> remaining, String result) {
        return new Finding(kind, evidence, jobs, nodes, advice, remedy, remaining, result, doubt);
    }

    Finding doubted(String cause) {
        return new Finding(kind, evidence, jobs, nodes, advice, remedy, left, outcome, cause);
    }

    Finding advising(String other) {
        return new Finding(kind, evidence, jobs, nodes, other, List.of(), jobs, "", doubt);
    }

    /** With another's evidence of the same thing. */
    Finding plus(Finding other) {
        List<Integer> all =
                Stream.concat(jobs.stream(), other.jobs.stream()).distinct().toList();
        return new Finding(
                kind,
                evidence + " " + other.evidence,
                all,
                nodes.union(other.nodes),
                advice,
                remedy,
                left,
                outcome,
                doubt);
    }

    /** What the doctor looks for. */
    public enum Kind {
        NEVER_RUNS("A job can never run"),
        UNPLANNED("Slipway finds no way to run a job, and may be wrong"),
        SHORT_WINDOW("The backfill window is shorter than the longest time limit"),
        DEEP_QUEUE("The queue is deeper than backfill tests"),
        NO_TOP_JOBS("Nothing is kept for blocked jobs"),
        IDLE_BEHIND("Nodes are idle behind one job"),
        MAXIMUM_LIMITS("Time limits are nearly all at the maximum"),
        STRANDED_GPUS("GPUs are stranded for want of memory"),
        GPUS_WITHOUT_CORES("GPUs are stranded for want of cores"),
        SCATTERED_SHARDS("A few shards keep whole GPUs out of use"),
        LICENCE_STARVED("Small jobs keep taking a licence"),
        NEAR_MISS("Jobs only just miss a maintenance window"),
        PROMISE_INTO_RESERVATION("A promise runs into a reservation"),
        BROKEN_SEGMENT("A running job's segment is split between blocks"),
        OVERSIZED_ALLOCATION("An allocation is larger than its request"),
        NODE_DISAGREEMENT("The scheduler and the resource manager disagree about a node"),
        REPEATED_FAILED_START("The same start fails again and again"),
        RECEDING_PROMISE("A promise stays a fixed distance away"),
        SHORT_PASS("The backfill pass ends after one job"),
        SLOW_TESTS("A constraint makes backfill tests slow"),
        CONTRADICTION("The sources contradict each other");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        /** Whether it is about a scheduler that is wrong about its machine. */
        boolean isFault() {
            return compareTo(OVERSIZED_ALLOCATION) >= 0;
        }

        /** As scripts see it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public String title() {
            return title;
        }
    }
}
