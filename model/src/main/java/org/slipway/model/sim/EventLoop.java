package org.slipway.model.sim;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.sched.Chains;
import org.slipway.model.sched.Controller;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.ResourceManager;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Trigger;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sim.SimEvent.Kind;
import org.slipway.model.sim.fault.Faults;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Takes what happens from one queue of events, a second at a time, and lets the scheduler react. It alone knows real run times. */
public final class EventLoop {
    /** Hears what becomes of tasks. */
    interface Outcomes {
        Outcomes NONE = (task, end) -> {};

        /** Heard at a start, and again whenever the real end changes. */
        void runs(RunningTask task, long end);

        default void refused(Refusal refusal) {}

        /** Heard when a task is stopped before its end, for whatever cause. */
        default void stopped(RunningTask task) {}
    }

    private final Epochs epochs;
    private final Outcomes outcomes;
    private final boolean plain;

    // Replaced together at each change.
    private EventQueue events;
    private Phase phase;
    private SchedulerState state;
    private Controller controller;
    private Chains chains;

    private int arrived;
    private boolean calendarQueued;
    private boolean skipsChains;

    /** A {@code plain} one is the slow twin. */
    EventLoop(Epochs epochs, Checkpoint from, Outcomes outcomes, boolean plain) {
        this.epochs = epochs;
        this.outcomes = outcomes;
        this.plain = plain;
        restore(from);
        watchCalendar();
    }

    private void restore(Checkpoint from) {
        phase = epochs.phaseAt(from.now());
        arrived = from.arrived();
        state = new SchedulerState(
                epochs.at(from.now()),
                from.state(),
                Arrays.stream(phase.arrivals, arrived, phase.arrivals.length).filter(job -> !phase.cancelled.get(job)),
                plain);
        controller = new Controller(state, new Machine());
        chains = new Chains(state);
        events = new EventQueue();
        calendarQueued = false;
        for (SimEvent end : from.ends()) {
            RunningTask task = state.running(end.subject());
            if (!task.tenure().suspended()) {
                events.expectEnd(task, end.time());
            }
        }
        events.add(epochs.nextEdge(from.now()), Kind.CHANGE, 0);
        expectArrival();
    }

    Checkpoint checkpoint() {
        return new Checkpoint(chains.save(), arrived, events.ends());
    }

    /** From now on, passes do not see the jobs that are far down a chain of dependencies. No start changes by that. */
    void skipChains() {
        skipsChains = true;
        chains.takeOut();
    }

    public SchedulerState state() {
        return state;
    }

    public Pass pass() {
        return controller.pass();
    }

    /** Runs the pass that makes the plan, now. */
    public void plan(PassListener listener) {
        controller.plan(listener);
        chains.putBackDue();
        watchCalendar();
    }

    /** The next second at which something happens, or {@link Times#FOREVER}. */
    long nextEvent() {
        long next = Math.min(events.nextTime(), controller.nextTurn());
        if (!state.queue().isEmpty()) {
            return Math.min(next, controller.nextAlarm());
        }
        // With no job left, outages change nothing.
        return state.idle() && arrived == phase.arrivals.length && !epochs.editsAfter(state.now())
                ? Times.FOREVER
                : next;
    }

    void step(PassListener listener) {
        step(nextEvent(), listener);
    }

    /** The same for a caller that knows when the next event is. */
    void step(long now, PassListener listener) {
        long previous = state.now();
        boolean changed = controller.wake(now);
        changed |= takeSurprises(now, listener);
        if (epochs.onCounts && !controller.periodic()) {
            oneByOne(new Trigger.Tick(previous, now, true), listener);
        } else {
            controller.openSecond(previous, listener);
            changed |= takeArrivalsAndEnds(now, listener);
            controller.react(new Trigger.Tick(previous, now, changed), listener);
        }
        controller.startDue(listener);
        chains.putBackDue();
        watchCalendar();
    }

    /** The convention of trace simulators: a pass after every single arrival and end. */
    private void oneByOne(Trigger.Tick tick, PassListener listener) {
        if (events.nextTime() > tick.now()) {
            controller.react(tick, listener);
        }
        while (arrive(tick.now())) {
            controller.react(tick, listener);
        }
        while (end(tick.now(), listener)) {
            state.promises.compress(state.queue(), tick.now());
            controller.react(tick, listener);
        }
    }

    /** As real schedulers do: takes in all that has happened before looking at the queue. */
    private boolean takeArrivalsAndEnds(long now, PassListener listener) {
        boolean any = events.nextTime() == now;
        boolean ended = false;
        while (events.nextTime() == now) {
            ended |= !arrive(now) && end(now, listener);
        }
        if (ended) {
            state.promises.compress(state.queue(), now);
        }
        return any;
    }

    private boolean arrive(long now) {
        SimEvent arrival = events.take(now, Kind.ARRIVAL);
        if (arrival != null) {
            arrived++;
            expectArrival();
            if (!phase.cancelled.get((int) arrival.subject())) {
                state.enqueue((int) arrival.subject());
            }
        }
        return arrival != null;
    }

    private void expectArrival() {
        if (arrived < phase.arrivals.length) {
            events.add(phase.tasks.job(phase.arrivals[arrived]).submit(), Kind.ARRIVAL, phase.arrivals[arrived]);
        }
    }

    private boolean end(long now, PassListener listener) {
        SimEvent end = events.take(now, Kind.END);
        if (end != null && isEvicted(state.running(end.subject()), now)) {
            controller.evict(state.running(end.subject()), listener);
        } else if (end != null) {
            RunningTask task = state.end(end.subject());
            controller.ended(task);
            listener.ended(task);
        }
        return end != null;
    }

    /** Whether a task ends because its time of grace is over, and not by itself. */
    private boolean isEvicted(RunningTask task, long now) {
        return task.tenure().underNotice()
                && now >= task.booking().end()
                && now < task.booking().start() + phase.tasks.job(task.job()).limit();
    }

    /** The calendar matters only while a job waits. */
    private void watchCalendar() {
        if (calendarQueued && state.queue().isEmpty()) {
            events.forget(Kind.CALENDAR);
            calendarQueued = false;
        } else if (!calendarQueued && !state.queue().isEmpty()) {
            long next = phase.nextInCalendar(state.now());
            events.add(next, Kind.CALENDAR, 0);
            calendarQueued = next != Times.FOREVER;
        }
    }

    /** Takes in what no pass could foresee: changes, jobs past their limit and new reservations. */
    private boolean takeSurprises(long now, PassListener listener) {
        boolean any = events.take(now, Kind.CHANGE) != null;
        if (any) {
            chains.putBackAll();
            Phase before = phase;
            boolean edited = !epochs.phaseAt(now).equals(before);
            if (edited) {
                letGo(epochs.phaseAt(now), now, listener);
            }
            restore(checkpoint());
            if (edited) {
                carryOut(before, now, listener);
            }
            loseNodes(now, listener);
            if (skipsChains) {
                chains.takeOut();
            }
        }
        for (SimEvent late = events.take(now, Kind.OVERRUN); late != null; late = events.take(now, Kind.OVERRUN)) {
            // Only now is the task booked for all the overrun that is allowed.
            long allowed = now + phase.overrun(state.running(late.subject()));
            listener.overran(rebook(late.subject(), Math.max(allowed, events.endOf(late.subject()))));
            any = true;
        }
        if (events.take(now, Kind.CALENDAR) != null) {
            calendarQueued = false;
            any = true;
        }
        if (any && phase.anyCancels) {
            state.queue().stream()
                    .filter(entry -> entry.record.cancelledAt() <= now)
                    .map(entry -> entry.job)
                    .toList()
                    .forEach(controller::cancel);
        }
        if (any) {
            state.setup.context.reservations().stream()
                    .filter(one -> one.created() == now)
                    .forEach(this::makeWayFor);
        }
        return any;
    }

    /** Gives up what edits take away. A kept promise outlasts only edits of other jobs. */
    private void letGo(Phase next, long now, PassListener listener) {
        controller.stop(outlasting(now, task -> next.cancelled.get(task.job())), false, listener);
        next.cancelled.stream().forEach(controller::cancel);
        for (Edit edit : next.edits) {
            IntPredicate named = job ->
                    edit instanceof JobEdit change && phase.tasks.job(job).answersTo(change.job());
            state.promises.withdraw(
                    promise -> named.test(promise.job()) || !(edit instanceof JobEdit || edit instanceof QueueEdit));
            if (edit instanceof JobEdit.Hold) {
                // As in a snapshot, a hold or a release also ends a deferral.
                state.queue().stream()
                        .filter(entry -> named.test(entry.job))
                        .forEach(entry -> state.setbacks.set(entry.job, Times.NONE, 0));
            }
        }
    }

    /** What edits do to running tasks: a new limit moves the end, and a failed node loses them. */
    private void carryOut(Phase before, long now, PassListener listener) {
        for (RunningTask task : outlasting(now, any -> true)) {
            Job job = phase.tasks.job(task.job());
            long was = before.tasks.job(task.job()).limit();
            Booking old = task.booking();
            if (job.limit() != was) {
                // One that was cut short, by its reservation or to fit a hole, is not made longer.
                long limitEnd = old.end() - old.start() >= was
                        ? old.end() - was + job.limit()
                        : Math.min(old.end(), old.start() + job.limit());
                RunningTask changed = rebook(task.order(), Math.max(now + 1, limitEnd));
                events.forget(task);
                expectEnd(changed, phase.endOf(changed, now));
            }
        }
        for (Edit edit : phase.edits) {
            if (edit instanceof NodeEdit.Fail fail) {
                NodeSet failed = phase.snapshot.cluster().named(fail.nodes());
                controller.stop(outlasting(now, task -> on(task.booking(), failed)), true, listener);
            }
        }
    }

    private void expectEnd(RunningTask task, long end) {
        if (!task.tenure().suspended()) {
            events.expectEnd(task, end);
        }
        outcomes.runs(task, end);
    }

    private void loseNodes(long now, PassListener listener) {
        for (Outage outage : phase.snapshot.outages()) {
            if (outage.start() == now) {
                state.promises.withdraw(promise -> on(promise.booking(), outage.nodes()));
                if (outage.kind() == Outage.Kind.FAILED) {
                    controller.stop(outlasting(now, task -> on(task.booking(), outage.nodes())), true, listener);
                }
            }
        }
    }

    /** Some of the running tasks that do not end in this second anyway, in order of start. */
    private List<RunningTask> outlasting(long now, Predicate<RunningTask> test) {
        Set<Long> ending = events.ends().stream()
                .filter(end -> end.time() <= now)
                .map(SimEvent::subject)
                .collect(Collectors.toSet());
        return state.running().stream()
                .filter(task -> !ending.contains(task.order()))
                .filter(test)
                .toList();
    }

    private RunningTask rebook(long order, long end) {
        RunningTask changed = state.rebook(order, end);
        state.promises.withdraw(promise -> promise.booking().start() < end
                && on(promise.booking(), changed.booking().allocation().nodes()));
        return changed;
    }

    private void makeWayFor(AdvanceReservation reservation) {
        state.promises.withdraw(promise -> {
            Booking slot = promise.booking();
            SearchRequest request = state.setup.requests(promise.job()).get(promise.option());
            return on(slot, reservation.nodes()) && request.barredBy(reservation, slot.start(), slot.end());
        });
    }

    /** On counts, a booking could be on any nodes. */
    private boolean on(Booking booking, NodeSet nodes) {
        return epochs.onCounts || booking.allocation().nodes().intersects(nodes);
    }

    private final class Machine implements ResourceManager {
        @Override
        public boolean accepts(QueueEntry entry, Booking booking) {
            boolean refused = Faults.refuse(entry, booking, state);
            if (refused) {
                outcomes.refused(new Refusal(state.now(), entry.job, booking.allocation()));
            }
            return !refused;
        }

        @Override
        public void started(RunningTask task) {
            chains.started(task.job());
            expectEnd(task, phase.endOf(task, state.now()));
        }

        @Override
        public void changed(RunningTask task) {
            events.forget(task);
            expectEnd(task, phase.endOf(task, state.now()));
        }

        @Override
        public void stopped(RunningTask task) {
            events.forget(task);
            outcomes.runs(task, task.booking().end());
            outcomes.stopped(task);
        }
    }
}
