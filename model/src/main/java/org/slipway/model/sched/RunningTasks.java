package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.slipway.model.sched.queue.RunningTask;

/** The tasks under way, in order of start. */
final class RunningTasks {
    private final List<RunningTask> tasks = new ArrayList<>();

    /** Each one's {@link RunningTask#order}, side by side, since every end is looked up by it. */
    private long[] orders = new long[16];

    private int suspended;

    /** It follows every change. */
    List<RunningTask> view() {
        return Collections.unmodifiableList(tasks);
    }

    boolean isEmpty() {
        return tasks.isEmpty();
    }

    boolean anySuspended() {
        return suspended > 0;
    }

    /** It must have started after all the others. */
    void add(RunningTask task) {
        if (tasks.size() == orders.length) {
            orders = Arrays.copyOf(orders, 2 * orders.length);
        }
        orders[tasks.size()] = task.order();
        tasks.add(task);
        count(task, 1);
    }

    RunningTask get(long order) {
        return tasks.get(placeOf(order));
    }

    RunningTask remove(long order) {
        int place = placeOf(order);
        RunningTask task = tasks.remove(place);
        System.arraycopy(orders, place + 1, orders, place, tasks.size() - place);
        count(task, -1);
        return task;
    }

    /** Puts a task in the place of the one with its order, and returns that one. */
    RunningTask replace(RunningTask changed) {
        RunningTask before = tasks.set(placeOf(changed.order()), changed);
        count(before, -1);
        count(changed, 1);
        return before;
    }

    private int placeOf(long order) {
        return Arrays.binarySearch(orders, 0, tasks.size(), order);
    }

    private void count(RunningTask task, int sign) {
        suspended += task.tenure().suspended() ? sign : 0;
    }
}
