package org.slipway.model.sched.queue;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Times;

/** What a scheduler must remember of a few jobs, beyond whether they wait or run. */
public final class History {
    /**
     * One job's.
     *
     * @param began when its last task started, if another job waits for some time after that; or {@link Times#NONE}
     * @param preempted when it last preempted others, or {@link Times#NONE}
     * @param failed the positions of its tasks that were cancelled
     * @param started the positions of its tasks that have started, if they need not do so in order
     */
    public record Entry(long began, long preempted, NodeSet failed, NodeSet started) {
        static final Entry NONE = new Entry(Times.NONE, Times.NONE, NodeSet.EMPTY, NodeSet.EMPTY);
    }

    private final Map<Integer, Entry> byJob;

    public History(Map<Integer, Entry> saved) {
        byJob = new HashMap<>(saved);
    }

    public Map<Integer, Entry> save() {
        return Map.copyOf(byJob);
    }

    public Entry of(int job) {
        return byJob.isEmpty() ? Entry.NONE : byJob.getOrDefault(job, Entry.NONE);
    }

    public void began(int job, long time) {
        Entry old = of(job);
        byJob.put(job, new Entry(time, old.preempted(), old.failed(), old.started()));
    }

    public void preempted(int job, long time) {
        Entry old = of(job);
        byJob.put(job, new Entry(old.began(), time, old.failed(), old.started()));
    }

    public void failed(int job, NodeSet positions) {
        Entry old = of(job);
        byJob.put(job, new Entry(old.began(), old.preempted(), old.failed().union(positions), old.started()));
    }

    public void started(int job, int position) {
        Entry old = of(job);
        byJob.put(
                job,
                new Entry(
                        old.began(),
                        old.preempted(),
                        old.failed(),
                        old.started().union(NodeSet.of(position))));
    }
}
