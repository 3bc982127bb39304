package org.slipway.model.sched;

import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.time.Times;

/** The partitions in which a blocked job keeps those behind it out, for the rest of a pass. */
final class ClosedPartitions {
    private final SchedulerState state;
    private final List<Partition> partitions;
    private final boolean[] closed;
    private int count;

    ClosedPartitions(SchedulerState state) {
        this.state = state;
        partitions = state.setup.snapshot.cluster().partitions();
        closed = new boolean[partitions.size()];
    }

    /** Opens all but those that share a node with one in which an end still holds passes up. */
    void begin(boolean planning) {
        setAll(false);
        if (!planning && !state.clock.paused().isEmpty()) {
            NodeSet paused = NodeSet.unionOf(partitions.stream()
                    .filter(one -> state.clock.paused().getOrDefault(one.name(), Times.NONE) > state.now())
                    .map(Partition::nodes));
            for (int i = 0; i < closed.length; i++) {
                closed[i] = partitions.get(i).nodes().intersects(paused);
                count += closed[i] ? 1 : 0;
            }
        }
    }

    /** A job in a reservation neither closes its partition nor is kept out of it. */
    boolean keepsOut(QueueEntry entry) {
        return closed[entry.request.demand().partition()] && entry.request.reservation() == null;
    }

    void close(QueueEntry entry) {
        if (entry.request.reservation() == null && !keepsOut(entry)) {
            closed[entry.request.demand().partition()] = true;
            count++;
            state.availability.close(entry.request);
        }
    }

    void setAll(boolean close) {
        Arrays.fill(closed, close);
        count = close ? closed.length : 0;
    }

    boolean all() {
        return count == closed.length;
    }
}
