package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sim.SimEvent.Kind;
import org.slipway.model.time.Times;

/** All that is going to happen, in order. Of changes, calendar events and arrivals it holds only the next. */
final class EventQueue {
    private final PriorityQueue<SimEvent> events = new PriorityQueue<>();

    /** Kept beside the others, which saves a trace half its sorting. */
    private @Nullable SimEvent arrival;

    /** The first of them all, which each step asks for many times. */
    private @Nullable SimEvent next;

    void add(long time, Kind kind, long subject) {
        if (kind == Kind.ARRIVAL) {
            arrival = new SimEvent(time, kind, subject);
        } else if (time != Times.FOREVER) {
            events.add(new SimEvent(time, kind, subject));
        }
        findNext();
    }

    /** Notes when a task really ends, and that it will overrun if its booking ends before that. */
    void expectEnd(RunningTask task, long end) {
        add(end, Kind.END, task.order());
        if (end > task.booking().end()) {
            add(task.booking().end(), Kind.OVERRUN, task.order());
        }
    }

    void forget(RunningTask task) {
        events.removeIf(
                event -> event.subject() == task.order() && (event.kind() == Kind.END || event.kind() == Kind.OVERRUN));
        findNext();
    }

    void forget(Kind kind) {
        events.removeIf(event -> event.kind() == kind);
        findNext();
    }

    long nextTime() {
        return next == null ? Times.FOREVER : next.time();
    }

    private void findNext() {
        SimEvent other = events.peek();
        next = other == null || (arrival != null && arrival.compareTo(other) < 0) ? arrival : other;
    }

    /** Takes the next event if it is at a time, and of a kind. */
    @Nullable
    SimEvent take(long time, Kind kind) {
        SimEvent first = next;
        if (first == null || first.time() != time || first.kind() != kind) {
            return null;
        }
        if (kind == Kind.ARRIVAL) {
            arrival = null;
        } else {
            events.remove();
        }
        findNext();
        return first;
    }

    long endOf(long order) {
        return events.stream()
                .filter(event -> event.kind() == Kind.END && event.subject() == order)
                .findAny()
                .orElseThrow()
                .time();
    }

    /** The real end of each running task, in no order. */
    List<SimEvent> ends() {
        List<SimEvent> ends = new ArrayList<>(events);
        ends.removeIf(event -> event.kind() != Kind.END);
        return ends;
    }
}
