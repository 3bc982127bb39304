package org.slipway.views.queue;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.workspace.Facts;

/**
 * A job record, or one running task.
 *
 * @param place in the queue, from 1; or 0 if it is not waiting
 * @param start the promise, or the real start; or {@link Times#NONE}
 */
public record QueueRow(
        Selection selection, Job job, String id, int place, String state, long start, long projected, NodeSet nodes) {

    static final String IN_DOUBT = ", in doubt";

    /** A start that is {@code doubted} is never shown as if it were certain. */
    static QueueRow waiting(Moment moment, Plan.Entry entry, int place, boolean doubted) {
        Selection selection = moment.select(entry.job());
        Job job = moment.job(entry.job());
        Plan.Slot first = entry.slots().isEmpty() ? null : entry.slots().get(0);
        return new QueueRow(
                selection,
                job,
                job.id() + (entry.tasks() > 1 ? " ×" + entry.tasks() : ""),
                place,
                entry.reason().label() + (doubted ? IN_DOUBT : ""),
                first == null ? Times.NONE : first.start(),
                moment.run().start(selection.task()),
                first == null ? NodeSet.EMPTY : first.allocation().nodes());
    }

    static QueueRow running(Moment moment, Plan.Slot slot) {
        return new QueueRow(
                Selection.ofTask(slot.job(), slot.task()),
                moment.job(slot.job()),
                moment.run().tasks().id(slot.task()),
                0,
                Facts.state(slot),
                slot.start(),
                Times.NONE,
                slot.allocation().nodes());
    }

    /** A job that has ended or is still to arrive. */
    static QueueRow absent(Moment moment, int job) {
        Selection selection = moment.select(job);
        boolean ended = moment.started(selection.task());
        long start = moment.run().start(selection.task());
        return new QueueRow(
                selection,
                moment.job(job),
                moment.job(job).id(),
                0,
                ended ? "Ended" : "Not submitted yet",
                ended ? start : Times.NONE,
                ended ? Times.NONE : start,
                moment.run().allocation(selection.task()).nodes());
    }
}
