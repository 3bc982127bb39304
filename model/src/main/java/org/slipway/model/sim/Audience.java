package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.sched.Hold;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;

/**
 * Several listeners as one. A stage goes as far down the queue as any of them wants, and each hears of it only as far
 * as it would have gone for that one alone. None of them is given attempts.
 */
final class Audience implements PassListener {
    private final List<PassListener> all;
    private final List<PassListener> following;

    private Audience(List<PassListener> all) {
        this.all = all;
        following = new ArrayList<>(all);
    }

    static PassListener of(List<PassListener> listeners) {
        return switch (listeners.size()) {
            case 0 -> NONE;
            case 1 -> listeners.get(0);
            default -> new Audience(listeners);
        };
    }

    @Override
    public Interest interest() {
        Interest most = Interest.STARTS;
        for (PassListener listener : following) {
            Interest own = listener.interest();
            most = own.compareTo(most) > 0 ? own : most;
        }
        return most;
    }

    @Override
    public boolean follows(Pass pass, int place) {
        for (int i = following.size() - 1; i >= 0; i--) {
            if (!following.get(i).follows(pass, place)) {
                following.remove(i);
            }
        }
        return !following.isEmpty();
    }

    @Override
    public void stageEnds() {
        following.clear();
        following.addAll(all);
    }

    @Override
    public void passBegins(boolean planning) {
        all.forEach(listener -> listener.passBegins(planning));
    }

    @Override
    public void started(QueueEntry entry, RunningTask task) {
        all.forEach(listener -> listener.started(entry, task));
    }

    @Override
    public void preempted(RunningTask task) {
        all.forEach(listener -> listener.preempted(task));
    }

    @Override
    public void givenNotice(RunningTask task) {
        all.forEach(listener -> listener.givenNotice(task));
    }

    @Override
    public void awaits(QueueEntry entry, Hold hold) {
        following.forEach(listener -> listener.awaits(entry, hold));
    }

    @Override
    public void ended(RunningTask task) {
        all.forEach(listener -> listener.ended(task));
    }

    @Override
    public void overran(RunningTask task) {
        all.forEach(listener -> listener.overran(task));
    }

    @Override
    public void searched(QueueEntry entry, SearchResult search) {
        following.forEach(listener -> listener.searched(entry, search));
    }

    @Override
    public void promised(QueueEntry entry, Booking booking) {
        following.forEach(listener -> listener.promised(entry, booking));
    }

    @Override
    public void refused(QueueEntry entry, Booking booking, Reason reason) {
        following.forEach(listener -> listener.refused(entry, booking, reason));
    }

    @Override
    public void skipped(QueueEntry entry, Reason reason, long estimate) {
        following.forEach(listener -> listener.skipped(entry, reason, estimate));
    }
}
