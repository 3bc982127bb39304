package org.slipway.model.sched.queue;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Tenure;

/**
 * What the scheduler believes after a pass. It knows time limits, never real run times.
 *
 * @param windowEnd the end of the backfill window, or {@link Times#NONE} if there is none
 * @param wholeNodes whether a promise keeps its nodes whole, whatever share the job asked for
 * @param running the tasks that were under way before the pass, each until its limit
 * @param waiting the jobs that were in the queue, in its order
 */
public record Plan(long at, long windowEnd, boolean wholeNodes, List<Slot> running, List<Entry> waiting) {

    /** A task with a time and a place: running, starting in this pass, or promised. */
    public record Slot(
            int job, int task, long start, long end, Allocation allocation, boolean backfilled, Tenure tenure) {
        public Slot(int job, int task, long start, long end, Allocation allocation, boolean backfilled) {
            this(job, task, start, end, allocation, backfilled, Tenure.USUAL);
        }

        public static Slot of(int job, int task, Booking booking, boolean backfilled) {
            return new Slot(job, task, booking.start(), booking.end(), booking.allocation(), backfilled);
        }

        public NodeSet nodes() {
            return allocation.nodes();
        }

        public Slot startingAt(long time) {
            return new Slot(job, task, time, time + end - start, allocation, backfilled, tenure);
        }

        public Slot on(Allocation nodes) {
            return new Slot(job, task, start, end, nodes, backfilled, tenure);
        }
    }

    /**
     * A waiting job.
     *
     * @param tasks how many of its tasks were waiting
     * @param slots for those that start now or have a promise, in order of start
     * @param start the one start that the scheduler would show for the record, or {@link Times#NONE}
     * @param nodes the nodes that it would show, or those on which its start was refused
     */
    public record Entry(
            int job, int tasks, long priority, Reason reason, List<Slot> slots, long start, long end, NodeSet nodes) {}

    /** A job's place in the queue, if it has one. */
    public Optional<Entry> entry(int job) {
        return waiting.stream().filter(entry -> entry.job() == job).findFirst();
    }

    /** The starts and promises of this pass. */
    public Stream<Slot> slots() {
        return waiting.stream().flatMap(entry -> entry.slots().stream());
    }

    /** What holds the machine once the pass has started its jobs. */
    public Stream<Slot> underWay() {
        return Stream.concat(running.stream(), slots().filter(slot -> slot.start() <= at));
    }

    public Stream<Slot> promises() {
        return slots().filter(slot -> slot.start() > at);
    }
}
