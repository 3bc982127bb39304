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
 */
public record Finding(Kind kind, String evidence, List<Integer> jobs, NodeSet nodes, String advice, List<Edit> remedy) {
    /** With another's evidence of the same thing. */
    Finding plus(Finding other) {
        List<Integer> all =
                Stream.concat(jobs.stream(), other.jobs.stream()).distinct().toList();
        return new Finding(kind, evidence + " " + other.evidence, all, nodes.union(other.nodes), advice, remedy);
    }

    /** What the doctor looks for. */
    public enum Kind {
        NEVER_RUNS("A job can never run"),
        SHORT_WINDOW("The backfill window is shorter than the longest time limit"),
        DEEP_QUEUE("The queue is deeper than backfill tests"),
        IDLE_BEHIND("Nodes are idle behind one job"),
        MAXIMUM_LIMITS("Time limits are nearly all at the maximum"),
        STRANDED_GPUS("GPUs are stranded for want of memory"),
        SCATTERED_SHARDS("A few shards keep whole GPUs out of use"),
        LICENCE_STARVED("Small jobs keep taking a licence"),
        NEAR_MISS("Jobs only just miss a maintenance window"),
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

        /** As scripts see it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public String title() {
            return title;
        }
    }
}
