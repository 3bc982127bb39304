package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.availability.Headroom;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Maui's two searches: for a start now ({@code MJobSelectMNL}), and for a reservation ({@code MJobGetEStartTime}). */
final class MauiAvailability implements Availability.Keeping, NodeLoad {
    /**
     * What a stage asks of the searches for one job.
     *
     * @param window the only nodes for a start now, or null for all
     * @param inSomeWindow whether a start now needs a backfill window that is long enough for it
     * @param remakes whether even a start now is sought as a reservation
     */
    record Terms(@Nullable NodeSet window, boolean inSomeWindow, boolean remakes) {
        static final Terms USUAL = new Terms(null, false, false);
        static final Terms BACKFILL = new Terms(null, true, false);
        static final Terms AS_RESERVATION = new Terms(null, false, true);
    }

    /** Advance reservations that begin later than this after a job could end are first left out of its search. */
    private static final long SIGHT = 7 * Times.DAY;

    private final SearchContext context;
    private final Hardware hardware;
    private final Ledger ledger;
    private final NodeChoice choice;
    private final boolean plain;
    private final List<Booking> promises = new ArrayList<>();
    private NodeSet closed = NodeSet.EMPTY;
    private Terms terms = Terms.USUAL;
    private List<AdvanceReservation> reservations = List.of();
    private long now;

    /** Of the nodes that are up; negative until it is next counted. */
    private long idleCores = -1;

    /** A {@code plain} one is the slow twin: it takes each node by itself, and knows no bound. */
    MauiAvailability(SearchContext context, long now, boolean plain) {
        this.context = context;
        this.plain = plain;
        hardware = context.hardware();
        ledger = new Ledger(context, plain);
        choice = new NodeChoice(context);

        advance(now);
    }

    <T> T under(Terms asked, Supplier<T> searches) {
        terms = asked;
        T result = searches.get();
        terms = Terms.USUAL;
        return result;
    }

    @Override
    public void advance(long time) {
        now = time;
        idleCores = -1;
        reservations = context.reservationsAt(now).stream()
                .filter(one -> one.end() > time)
                .toList();
    }

    @Override
    public Headroom headroom() {
        return Headroom.of(mostCoresNow());
    }

    private long mostCoresNow() {
        return plain ? Long.MAX_VALUE : idleCores();
    }

    long idleCores() {
        if (idleCores < 0) {
            Window.Probe probe = new Window.Probe(hardware);
            idleCores = ledger.within(hardware.up()).stream()
                    .mapToLong(nodes -> (long) probe.room(nodes, now) * nodes.size())
                    .sum();
        }
        return idleCores;
    }

    /** In this pass, of those that do not outlast it. */
    int promisesMade() {
        return promises.size();
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        SearchRequest preference = request.preference();
        Booking preferred = preference == null ? null : startNow(preference);
        Demand demand = request.demand();
        boolean tooLarge = !demand.allocator().countsGpus() && demand.cores() > mostCoresNow();
        if (preferred != null || tooLarge || request.opens(now) > now || request.closes() < now) {
            return preferred;
        }
        NodeSet window = terms.inSomeWindow() && request.reservation() == null
                ? windowAfter(request.limit() - 1).map(Window::nodes).orElse(NodeSet.EMPTY)
                : terms.window();
        return book(request, window == null ? usable(request) : usable(request).intersection(window), now, true);
    }

    private NodeSet usable(SearchRequest request) {
        return request.demand().candidates().capable().toSet().minus(closed);
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking found = terms.remakes() ? null : startNow(request);
        long from = request.opens(now);
        long latest = Math.min(now + context.window(), request.closes());
        if (found == null) {
            found = reserve(request, from, Math.min(latest, from + SIGHT));
        }
        if (found == null && latest > from + SIGHT) {
            found = reserve(request, from, latest);
        }
        return SearchResult.of(found);
    }

    /** The first range of starts in which the count is enough, and whose beginning then has the nodes. */
    private @Nullable Booking reserve(SearchRequest request, long from, long latest) {
        for (Range range : starts(request, from, latest)) {
            Booking found = range.cores() >= request.demand().cores() && range.start() <= latest
                    ? book(request, usable(request), range.start(), false)
                    : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private List<Range> starts(SearchRequest request, long from, long latest) {
        JobSeeker seeker = new JobSeeker(context, request, Math.max(1, request.end(from) - from));
        List<AdvanceReservation> known = inSight(latest + request.limit());
        StartRanges all = new StartRanges();
        for (Ledger.Stretch nodes : ledger.within(usable(request))) {
            all.add(
                    scan(seeker, nodes, known, context.bootedAt(nodes.from(), from))
                            .starts(),
                    nodes.size());
        }
        return all.sum();
    }

    private List<AdvanceReservation> inSight(long time) {
        return reservations.stream().filter(one -> one.start() - SIGHT < time).toList();
    }

    private static NodeRanges scan(
            NodeRanges.Seeker seeker, Ledger.Stretch nodes, List<AdvanceReservation> known, long from) {
        List<AdvanceReservation> own = known.isEmpty()
                ? known
                : known.stream()
                        .filter(one -> one.nodes().contains(nodes.from()))
                        .toList();
        return new NodeRanges(seeker, nodes, own, from);
    }

    private @Nullable Booking book(SearchRequest request, NodeSet among, long start, boolean atOnce) {
        List<NodeMask> choices = request.demand().candidates().choices();
        for (NodeMask featured : choices) {
            NodeSet nodes = choices.size() == 1 ? among : among.intersection(featured.toSet());
            Allocation allocation = choice.allocate(
                    request.demand(),
                    options(request, nodes, start, atOnce),
                    start == now ? this : NodeLoad.UNKNOWN,
                    start,
                    request.end(start),
                    now);
            if (allocation != null) {
                return Booking.of(request, start, allocation);
            }
        }
        return null;
    }

    private List<NodeChoice.Option> options(SearchRequest request, NodeSet among, long start, boolean atOnce) {
        JobSeeker seeker = new JobSeeker(context, request, Math.max(1, request.end(start) - start));
        List<AdvanceReservation> known = inSight(request.end(start));
        List<NodeChoice.Option> options = new ArrayList<>();
        for (Ledger.Stretch nodes : ledger.within(among.minus(context.rebooting(start)))) {
            NodeRanges ranges = seeker.room(nodes, start) == 0 ? null : scan(seeker, nodes, known, start);
            if (ranges != null && ranges.room() > 0) {
                options.add(new NodeChoice.Option(
                        nodes, ranges.room(), ranges.attracts(atOnce), atOnce ? ranges.freeUntil() : 0));
            }
        }
        return options;
    }

    /** When so little is next left of a reservation that its {@code TIMELIMIT} admits any job; or {@link Times#FOREVER}. */
    long nextAdmission() {
        return inSight(now).stream()
                .flatMapToLong(one -> JobSeeker.timeLimits(one).map(most -> one.end() - most))
                .filter(time -> time > now)
                .reduce(Times.FOREVER, Math::min);
    }

    /** The shortest backfill window that is longer than so many seconds. */
    Optional<Window> windowAfter(long seconds) {
        Window.Probe probe = new Window.Probe(hardware);
        List<AdvanceReservation> known = inSight(now + SIGHT);
        List<Window.Free> free = new ArrayList<>();
        for (Ledger.Stretch nodes : ledger.within(hardware.up())) {
            NodeRanges ranges = probe.room(nodes, now) == 0 ? null : scan(probe, nodes, known, now);
            if (ranges != null && ranges.room() > 0) {
                free.add(new Window.Free(nodes, ranges.freeUntil() - now, ranges.room()));
            }
        }
        return Window.after(seconds, free);
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        long from = request.opens(now);
        long latest = Math.min(until - 1, now + context.window());
        SortedSet<Long> times = new TreeSet<>(List.of(from));
        starts(request, from, latest).forEach(range -> times.add(range.start()));
        for (long time : times) {
            if (time <= latest && attempts.open()) {
                FreeCapacity then = supply(request.lasting(1), time);
                boolean enough = then.covers(request.demand());
                FreeCapacity lasting = enough ? supply(request, time) : then;
                Attempt.Failure failure =
                        lasting.covers(request.demand()) ? Attempt.Failure.NO_SHAPE : Attempt.Failure.TOO_SHORT;
                attempts.add(new Attempt(
                        time,
                        enough ? failure : Attempt.Failure.TOO_FEW,
                        lasting.nodes(),
                        lasting.cores(),
                        Times.NONE));
            }
        }
    }

    private FreeCapacity supply(SearchRequest request, long start) {
        List<NodeChoice.Option> options = options(request, usable(request), start, false);
        return new FreeCapacity(
                options.stream().mapToInt(option -> option.nodes().size()).sum(),
                options.stream()
                        .mapToLong(
                                option -> (long) option.room() * option.nodes().size())
                        .sum());
    }

    @Override
    public void promise(Booking booking) {
        promises.add(booking);
        keep(booking);
    }

    @Override
    public void dropPromises() {
        promises.forEach(this::withdraw);
        promises.clear();
        closed = NodeSet.EMPTY;
    }

    @Override
    public void close(SearchRequest request) {
        closed = closed.union(context.partitionOf(request).nodes());
    }

    @Override
    public void occupy(Booking booking) {
        keep(booking);
    }

    @Override
    public void release(Booking booking) {
        withdraw(booking);
    }

    @Override
    public void keep(Booking promise) {
        ledger.add(promise);
        idleCores = promise.start() <= now ? -1 : idleCores;
    }

    @Override
    public void withdraw(Booking promise) {
        ledger.remove(promise);
        idleCores = promise.start() <= now ? -1 : idleCores;
    }

    /** Reservations are remade by a stage, and at no other time. */
    @Override
    public boolean beginCompression() {
        return false;
    }

    @Override
    public @Nullable Booking moveEarlier(SearchRequest request, Booking promise) {
        return null;
    }

    @Override
    public Resources free(int node) {
        return Ledger.free(hardware.size(node), ledger.on(node), now);
    }

    @Override
    public int jobs(int node) {
        return (int)
                ledger.on(node).stream().filter(held -> held.start() <= now).count();
    }

    @Override
    public long nextBooking(int node) {
        return LongStream.concat(
                        ledger.on(node).stream().mapToLong(Ledger.Held::start),
                        reservations.stream()
                                .filter(one -> one.nodes().contains(node))
                                .mapToLong(AdvanceReservation::start))
                .filter(start -> start > now)
                .reduce(Times.FOREVER, Math::min);
    }
}
