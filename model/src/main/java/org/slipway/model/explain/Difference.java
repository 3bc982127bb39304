package org.slipway.model.explain;

import java.util.Locale;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/**
 * A waiting job for which the real scheduler and Slipway choose differently.
 *
 * @param place in the queue, from 1
 * @param asOfPass whether Slipway's choice is for the cluster at the scheduler's last pass, and not its present one
 * @param reason what Slipway's pass did with it
 * @param code the scheduler's own reason, or empty
 * @param notModelled its mark, or empty
 */
public record Difference(
        String id,
        int place,
        Kind kind,
        Choice theirs,
        Choice ours,
        boolean asOfPass,
        Reason reason,
        String code,
        String notModelled) {
    /** How they differ. All but the first two are a stale estimate, and no disagreement. */
    public enum Kind {
        START("Another start"),
        NODES("Other nodes"),
        /** They agree for the cluster as it was at the scheduler's last pass. */
        OVERTAKEN("Stale: agreed at the last pass"),
        OLD("Stale: from an earlier pass"),
        NOT_REACHED("Stale: not reached by the last pass");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** As scripts see it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public boolean stale() {
            return this != START && this != NODES;
        }
    }

    /** A start or {@link Times#NONE}, and the nodes if any are shown. */
    public record Choice(long start, NodeSet nodes) {
        /** Such as {@code 2026-03-01T14:00:00 on n[1-2]}. */
        public String describe(Snapshot snapshot) {
            return start == Times.NONE
                    ? "no start"
                    : snapshot.timeBase().format(start)
                            + (nodes.isEmpty()
                                    ? ""
                                    : " on " + snapshot.cluster().hostList(nodes));
        }

        /** In seconds; {@link Times#FOREVER} if only one has a start. */
        long distance(Choice other) {
            return start == other.start
                    ? 0
                    : start == Times.NONE || other.start == Times.NONE ? Times.FOREVER : Math.abs(start - other.start);
        }
    }
}
