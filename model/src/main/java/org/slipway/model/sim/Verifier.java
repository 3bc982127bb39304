package org.slipway.model.sim;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Times;

/**
 * Runs the engine beside its slow twin, a second at a time. The twin searches with no cache or bound, and takes every
 * pass to the end of the queue. They must find the same booking for every job that both search for, start the same
 * tasks and keep the same promises; and no start may take what another task holds.
 */
public final class Verifier {
    /** A search that found something, or a start. */
    private record Found(int job, int option, @Nullable Booking booking, long estimate) {}

    /** What one side has decided in the second in hand. */
    private static final class Log implements PassListener {
        final List<List<Found>> searchesByPass = new ArrayList<>();
        final List<Found> starts = new ArrayList<>();
        final Interest interest;

        Log(Interest interest) {
            this.interest = interest;
        }

        @Override
        public Interest interest() {
            return interest;
        }

        @Override
        public void passBegins(boolean planning) {
            searchesByPass.add(new ArrayList<>());
        }

        @Override
        public void searched(QueueEntry entry, SearchResult result) {
            searchesByPass
                    .get(searchesByPass.size() - 1)
                    .add(new Found(entry.job, entry.option, result.booking(), result.estimate()));
        }

        @Override
        public void started(QueueEntry entry, RunningTask task) {
            starts.add(new Found(entry.job, entry.option, task.booking(), Times.NONE));
        }
    }

    private final EventLoop fast;
    private final EventLoop twin;
    private @Nullable String difference;
    private long searches;
    private int starts;

    /** Compares the pass at the snapshot's time. */
    public Verifier(Scenario scenario) {
        this(scenario, Schedulers::of);
    }

    public Verifier(Scenario scenario, Function<Scenario, Scheduler> schedulers) {
        Epochs epochs = new Epochs(scenario, schedulers);
        fast = new EventLoop(epochs, epochs.initial(), EventLoop.Outcomes.NONE, false);
        twin = new EventLoop(epochs, epochs.initial(), EventLoop.Outcomes.NONE, true);
        compare(EventLoop::plan, PassListener.Interest.EVERY_JOB);
    }

    /** Whether a difference has been found, or all has been compared up to a time. */
    public boolean done(long until) {
        return difference != null || fast.nextEvent() > Math.min(until, Times.FOREVER - 1);
    }

    /** Compares the next second at which anything happens. The engine takes every shortcut that a run does. */
    public void step() {
        compare(EventLoop::step, PassListener.Interest.STARTS);
    }

    /** Compares the pass that makes the plan at a later time, once all is {@link #done} up to then. No step may follow. */
    public void planAt(long time) {
        if (difference == null && time > fast.state().setup.snapshot.now()) {
            compare(
                    (loop, log) -> {
                        loop.state().advance(time);
                        loop.plan(log);
                    },
                    PassListener.Interest.EVERY_JOB);
        }
    }

    /** The first decision that differs, in words. */
    public Optional<String> difference() {
        return Optional.ofNullable(difference);
    }

    public String summary() {
        return "The slow twin agrees on " + Phrases.count(starts, "start") + " and "
                + Phrases.count(searches, "decision") + ".";
    }

    public double progress() {
        return Math.min(
                1, (double) starts / Math.max(1, fast.state().setup.tasks.count()));
    }

    private void compare(BiConsumer<EventLoop, PassListener> action, PassListener.Interest interest) {
        Log ours = new Log(interest);
        Log theirs = new Log(PassListener.Interest.EVERY_JOB);
        action.accept(fast, ours);
        action.accept(twin, theirs);
        for (int pass = 0; pass < Math.min(ours.searchesByPass.size(), theirs.searchesByPass.size()); pass++) {
            List<Found> made = ours.searchesByPass.get(pass);
            List<Found> all = theirs.searchesByPass.get(pass);
            expect("finds", made, interest == PassListener.Interest.STARTS ? alsoMade(all, made) : all);
            searches += made.size();
        }
        expect("starts", ours.starts, theirs.starts);
        expect("keeps", kept(fast), kept(twin));
        starts += ours.starts.size();
        ours.starts.forEach(this::audit);
    }

    /** The engine may end a pass early, and pass over jobs that find no room. If that loses a start, the starts differ. */
    private static List<Found> alsoMade(List<Found> all, List<Found> made) {
        List<Found> both = new ArrayList<>();
        for (int i = 0; i < all.size() && both.size() < made.size(); i++) {
            Found theirs = all.get(i);
            Found ours = made.get(both.size());
            if (theirs.booking() != null || (theirs.job() == ours.job() && theirs.option() == ours.option())) {
                both.add(theirs);
            }
        }
        return both;
    }

    private static List<Found> kept(EventLoop loop) {
        return loop.state().promises.all().stream()
                .map(promise -> new Found(promise.job(), promise.option(), promise.booking(), Times.NONE))
                .toList();
    }

    private void expect(String verb, List<Found> ours, List<Found> theirs) {
        if (!ours.equals(theirs)) {
            int place = Arrays.mismatch(ours.toArray(), theirs.toArray());
            differ("the engine " + verb + " " + describe(ours, place) + ", and the slow twin "
                    + describe(theirs, place));
        }
    }

    /** Both sides share the placement and the allocator, so a start is also checked against the machine itself. */
    private void audit(Found start) {
        Booking booking = requireNonNull(start.booking());
        List<RunningTask> running = fast.state().running();
        @SuppressWarnings("ReferenceEquality")
        List<RunningTask> others =
                running.stream().filter(task -> task.booking() != booking).toList();
        Setup setup = fast.state().setup;
        boolean fits = setup.context.onCounts()
                ? running.stream().mapToInt(task -> task.booking().cores()).sum()
                        <= setup.context.hardware().up().size()
                : setup.context.blocks() != null
                        ? others.stream()
                                .noneMatch(task -> task.booking().allocation().meets(booking.allocation()))
                        : setup.fitsBeside(
                                booking,
                                others.stream()
                                        .filter(task -> !sharesCores(task, start))
                                        .toList());
        // A task that was preempted in the second of its start no longer holds anything.
        NodeSet down =
                booking.allocation().nodes().minus(setup.snapshot.cluster().up());
        if (others.size() < running.size() && !(fits && down.isEmpty())) {
            differ("both start " + describe(List.of(start), 0) + ", where there is no room for it");
        }
    }

    /** Where one of the two stands still, they may have the same cores. */
    @SuppressWarnings("ReferenceEquality")
    private boolean sharesCores(RunningTask other, Found start) {
        return other.tenure().suspended()
                || fast.state().running().stream()
                        .anyMatch(task -> task.booking() == start.booking()
                                && task.tenure().suspended());
    }

    private void differ(String what) {
        if (difference == null) {
            difference = "At " + time(fast.state().now()) + ", " + what + ".";
        }
    }

    private String describe(List<Found> all, int place) {
        if (place >= all.size()) {
            return "nothing more";
        }
        Booking booking = all.get(place).booking();
        long estimate = all.get(place).estimate();
        String job = "job " + fast.state().setup.tasks.job(all.get(place).job()).id();
        if (booking == null) {
            return "no room for " + job + (estimate == Times.NONE ? "" : " before " + time(estimate));
        }
        return job + " from " + time(booking.start()) + " until " + time(booking.end())
                + booking.allocation().shares().stream()
                        .map(share ->
                                " with " + Resource.CORES.describe(share.each().cores()) + " of "
                                        + fast.state().setup.snapshot.cluster().hostList(share.nodes()))
                        .collect(Collectors.joining(" and"));
    }

    private String time(long time) {
        return fast.state().setup.snapshot.timeBase().format(time);
    }
}
