package org.slipway.views.queue;

import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.workspace.Facts;

/**
 * A line of the table: a job record, one task, or the heading of several.
 *
 * @param place in the queue, from 1; or 0 if it is not waiting
 * @param tasks how many it stands for
 * @param start the promise, or the real start; or {@link Times#NONE}
 * @param projected the start in the run, of one that has not started
 */
public record QueueRow(
        Moment moment,
        Selection selection,
        Phase phase,
        String id,
        int place,
        int tasks,
        String state,
        long start,
        long projected,
        NodeSet nodes,
        Fold fold) {
    static final String IN_DOUBT = ", in doubt";

    /** Where a job is in its life. */
    enum Phase {
        WAITING,
        RUNNING,
        ENDED,
        FUTURE
    }

    /**
     * A row's part in the tree of groups and arrays.
     *
     * @param key what it is opened by; empty if nothing is under it
     */
    record Fold(String key, boolean open, int depth, boolean group) {
        static final Fold NONE = new Fold("", false, 0, false);
    }

    /** A start that is {@code doubted} is never shown as if it were certain. */
    static QueueRow waiting(Moment moment, Plan.Entry entry, int place, boolean doubted) {
        Selection selection = moment.select(entry.job());
        // Nodes can be kept for a job that something else still bars, and that has no start.
        Plan.Slot first = entry.slots().isEmpty() || entry.start() == Times.NONE
                ? null
                : entry.slots().get(0);
        return new QueueRow(
                moment,
                selection,
                Phase.WAITING,
                moment.job(entry.job()).id(),
                place,
                entry.tasks(),
                doubted ? entry.reason().label() + IN_DOUBT : entry.reason().label(),
                first == null ? Times.NONE : first.start(),
                moment.run().start(selection.task()),
                first == null ? NodeSet.EMPTY : first.allocation().nodes(),
                Fold.NONE);
    }

    static QueueRow running(Moment moment, Plan.Slot slot) {
        return new QueueRow(
                moment,
                Selection.ofTask(slot.job(), slot.task()),
                Phase.RUNNING,
                moment.run().tasks().id(slot.task()),
                0,
                1,
                Facts.state(slot),
                slot.start(),
                Times.NONE,
                slot.nodes(),
                Fold.NONE);
    }

    /** A job that has ended or is still to arrive. */
    static QueueRow absent(Moment moment, int job) {
        Selection selection = moment.select(job);
        boolean ended = moment.started(selection.task());
        long start = moment.run().start(selection.task());
        String notStarted = moment.job(job).submit() > moment.at() ? "Not submitted yet" : "Left the queue";
        return new QueueRow(
                moment,
                selection,
                moment.job(job).submit() > moment.at() ? Phase.FUTURE : Phase.ENDED,
                moment.job(job).id(),
                0,
                moment.job(job).taskCount(),
                ended ? "Ended" : notStarted,
                ended ? start : Times.NONE,
                ended ? Times.NONE : start,
                moment.run().allocation(selection.task()).nodes(),
                Fold.NONE);
    }

    /** One of the tasks that this row of a record stands for, counted from 0. */
    QueueRow task(int position) {
        int task = selection.task() + position;
        Plan.Slot slot = start == Times.NONE ? null : moment.slot(task);
        boolean over = phase == Phase.ENDED;
        boolean behind = phase == Phase.WAITING && slot == null && start != Times.NONE;
        return new QueueRow(
                moment,
                Selection.ofTask(selection.job(), task),
                phase,
                moment.run().tasks().id(task),
                0,
                1,
                slot != null ? stateOf(slot) : behind ? "Behind its other tasks" : state,
                slot != null ? slot.start() : over ? moment.run().start(task) : Times.NONE,
                over ? Times.NONE : moment.run().start(task),
                slot != null
                        ? slot.nodes()
                        : over ? moment.run().allocation(task).nodes() : NodeSet.EMPTY,
                Fold.NONE);
    }

    private String stateOf(Plan.Slot slot) {
        return slot.start() == start ? state : Reason.PROMISED.label() + (state.endsWith(IN_DOUBT) ? IN_DOUBT : "");
    }

    /** The row above some others. It has the details of this one. */
    QueueRow heading(String name, int count, String summary, NodeSet held, Fold as) {
        return new QueueRow(moment, selection, phase, name, place, count, summary, start, projected, held, as);
    }

    QueueRow folded(Fold as) {
        return heading(id, tasks, state, nodes, as);
    }

    Job job() {
        return moment.job(selection.job());
    }

    /** Its id, with the number of an array's tasks. */
    String label() {
        return tasks > 1 && !fold.group() ? id + " ×" + Phrases.count(tasks) : id;
    }

    /** From its submission until its start or, if it still waits, until the playhead; or {@link Times#NONE}. */
    long waited() {
        long until = phase == Phase.WAITING ? moment.at() : start;
        return until == Times.NONE ? Times.NONE : Math.max(0, until - job().submit());
    }

    /** Only a waiting job has one. */
    long priority() {
        Plan.Entry entry = phase == Phase.WAITING ? moment.entry(selection.job()) : null;
        return entry == null ? Times.NONE : entry.priority();
    }

    /** Those that it may run in. */
    List<String> partitions() {
        return job().partitions().isEmpty()
                ? List.of(moment.cluster().partitions().get(0).name())
                : job().partitions();
    }
}
