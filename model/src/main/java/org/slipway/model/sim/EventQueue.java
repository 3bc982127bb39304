package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** All that is going to happen, in order. Of changes, calendar events and arrivals it holds only the next. */
final class EventQueue {
    private final PriorityQueue<SimEvent> events = new PriorityQueue<>();

    void add(long time, SimEvent.Kind kind, long order, int task) {
        if (time != Times.FOREVER) {
            events.add(new SimEvent(time, kind, order, task));
        }
    }

    /** Notes when a task really ends, and that it will overrun if its booking ends before that. */
    void expectEnd(RunningTask task, long end) {
        add(end, SimEvent.Kind.END, task.order(), task.task());
        if (end > task.booking().end()) {
            add(task.booking().end(), SimEvent.Kind.OVERRUN, task.order(), task.task());
        }
    }

    void forget(RunningTask task) {
        events.removeIf(event -> event.task() == task.task()
                && (event.kind() == SimEvent.Kind.END || event.kind() == SimEvent.Kind.OVERRUN));
    }

    void forget(SimEvent.Kind kind) {
        events.removeIf(event -> event.kind() == kind);
    }

    long nextTime() {
        return events.isEmpty() ? Times.FOREVER : events.element().time();
    }

    /** Takes the next event if it is at a time, and of a kind. */
    @Nullable
    SimEvent take(long time, SimEvent.Kind kind) {
        return nextTime() == time && events.element().kind() == kind ? events.remove() : null;
    }

    long endOf(int task) {
        return events.stream()
                .filter(event -> event.kind() == SimEvent.Kind.END && event.task() == task)
                .findAny()
                .orElseThrow()
                .time();
    }

    /** The real end of each running task, in no order. */
    List<SimEvent> ends() {
        List<SimEvent> ends = new ArrayList<>(events);
        ends.removeIf(event -> event.kind() != SimEvent.Kind.END);
        return ends;
    }
}
