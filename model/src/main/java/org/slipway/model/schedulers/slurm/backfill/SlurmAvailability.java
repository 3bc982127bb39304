package org.slipway.model.schedulers.slurm.backfill;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.NodeAvailability;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.schedulers.slurm.backfill.Selector.Fit;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * Slurm's backfill search. Promises live in a table of whole nodes and running jobs in the selector, and neither knows
 * of the other. The search goes between them in attempts, so its result is not always the earliest hole.
 */
public final class SlurmAvailability extends NodeAvailability {
    /** No further attempt is in sight. */
    private static final long NO_NEXT = Times.FOREVER;

    private final BackfillRules rules;
    private final long resolution;
    private final long mostSlices;
    private final boolean reservesRunning;
    private final NodeMask up;
    private final SliceTable table = new SliceTable();
    private final RunningJobs running = new RunningJobs(hardware);
    private final Selector selector;
    private final NodeMask usable;
    private final NodeMask offered;
    private final NodeMask scratch;

    // Of the search under way: the slice that its attempt is in, the size of its offer, and whether it counts as
    // tested.
    private int slice;
    private int offeredCount;
    private boolean tested;

    /** Whether the running jobs are still to be entered in the table. */
    private boolean runningDue;

    private boolean promisedAny;

    public SlurmAvailability(SearchContext context, long now) {
        super(context, now);
        rules = new BackfillRules(context);
        resolution = context.resolution();
        mostSlices = rules.mostSlices();
        selector = new CountedSelector(
                rules.sharesNodes()
                        ? new SharedNodeSelector(context, rules, running, occupancy, this::idle)
                        : new WholeNodeSelector(context, running, occupancy),
                hardware);
        reservesRunning = rules.reservesRunning();
        up = hardware.mask(hardware.up());
        usable = new NodeMask(hardware.nodes());
        offered = new NodeMask(hardware.nodes());
        scratch = new NodeMask(hardware.nodes());
        reservations = rules.reservationsAt(now);
        resetTable();
    }

    private void resetTable() {
        table.reset(Times.floor(now, resolution), rules.tableEnd(now), up);
        runningDue = reservesRunning;
        promisedAny = false;
    }

    /** Not done with the reset, which comes before the ends of its second. */
    private void enterRunning() {
        if (runningDue) {
            runningDue = false;
            IntStream.range(0, running.size()).mapToObj(running::booking).forEach(this::enter);
        }
    }

    private void enter(Booking booking) {
        if (rules.reserves(booking)) {
            table.promise(booking.allocation().nodes(), table.edge(0), Times.ceiling(booking.end(), resolution));
        }
    }

    @Override
    public void advance(long time) {
        super.advance(time);
        reservations = rules.reservationsAt(now);
        resetTable();
    }

    @Override
    protected void narrowForNow(SearchRequest request, NodeMask nodes) {
        enterRunning();
        removeReserved(request, now, request.end(now), nodes);
        for (int k = 0; table.reaches(k, request.end(now)) && nodes.next(0) >= 0; k++) {
            nodes.retain(table.free(k));
        }
    }

    @Override
    protected int roomNow(SearchRequest request, int node) {
        int room = occupancy.room(request.demand(), node);
        return rules.capsRoom(request.demand(), false) ? request.demand().capped(room) : room;
    }

    @Override
    protected Interiors interiorsNow(SearchRequest request) {
        return occupancy;
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking preferred = startAsPreferred(request);
        return preferred != null ? SearchResult.of(preferred) : search(request, null);
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        if (until == now + 1) {
            enterRunning();
            narrowForNow(request, offered.assign(request.demand().candidates().capable()));
            report(attempts, now, failure(request, offered.count()), offered.count(), Times.NONE);
        } else if (until > now) {
            search(request, attempts);
        }
    }

    private static Attempt.Failure failure(SearchRequest request, int nodes) {
        return nodes < request.demand().minNodes() ? Attempt.Failure.PROMISED_AWAY : Attempt.Failure.STILL_RUNNING;
    }

    private static void report(@Nullable Attempts attempts, long time, Attempt.Failure failure, int nodes, long until) {
        if (attempts != null && attempts.open()) {
            attempts.add(new Attempt(time, failure, nodes, 0, until));
        }
    }

    private SearchResult search(SearchRequest request, @Nullable Attempts attempts) {
        boolean clashFirst = rules.has(Rule.CLASH_TESTED_FIRST);
        enterRunning();
        tested = false;
        slice = 0;
        long time = request.opens(now);
        // Once an attempt has failed, Slurm holds a job's full limit against reservations, and no longer its least.
        SearchRequest againstReservations = request;
        boolean skips = (request.fullLimit() == request.limit() || reservations.isEmpty())
                && (!context.keepsApart()
                        || tenants.barring(
                                        request.tenancy(),
                                        request.demand().candidates().usable())
                                .isEmpty());
        while (time != NO_NEXT) {
            time = rules.clearOf(reservations, againstReservations, time);
            slice = table.sliceAt(time, slice);
            time = !skips || (attempts != null && attempts.open()) ? time : skipFailures(request, time);
            if (time > request.closes() || (clashFirst && time > table.end())) {
                break;
            }
            long next = offer(request, againstReservations, time);
            Fit fit = select(
                    request.demand().asOf(now), request.tenancy(), time, next, clashFirst ? Times.FOREVER : next);
            if (fit == null) {
                report(attempts, time, failure(request, offeredCount), offeredCount, Times.NONE);
                time = next;
                againstReservations = skips ? request : request.lasting(request.fullLimit());
                continue;
            }
            long start = Math.max(fit.moment(), time);
            boolean beyondWindow = start >= table.end();
            if (start > now && (clashFirst || !beyondWindow) && clashes(request, fit.nodes(), start)) {
                report(attempts, time, Attempt.Failure.CLASH, offeredCount, start);
                time = start > time ? start : start + resolution;
            } else if (start > next) {
                report(attempts, time, Attempt.Failure.STILL_RUNNING, offeredCount, start);
                time = next;
            } else {
                return rules.settle(this, request, fit, start, now);
            }
        }
        return new SearchResult(null, Times.NONE, tested);
    }

    /** The earliest fit over the choices of the job's constraint. */
    private @Nullable Fit select(Demand demand, Tenancy tenancy, long time, long next, long giveUpAfter) {
        Fit best = null;
        for (int i = 0;
                offeredCount >= demand.minNodes()
                        && i < demand.candidates().choices().size();
                i++) {
            if (scratch.assign(offered)
                                    .retainAndCount(
                                            demand.candidates().choices().get(i))
                            >= demand.minNodes()
                    && scratch.hasAll(demand.required())) {
                tested = true;
                Fit fit = selector.select(demand, tenancy, scratch, time, next, giveUpAfter);
                best = best == null || (fit != null && fit.moment() < best.moment()) ? fit : best;
            }
        }
        return best;
    }

    /** Passes over attempts whose outcome earlier searches have settled, as far as no reservation comes into them. */
    private long skipFailures(SearchRequest request, long time) {
        long safeUntil = Times.FOREVER;
        for (AdvanceReservation reservation : reservations) {
            safeUntil = reservation.end() > time ? Math.min(safeUntil, reservation.start()) : safeUntil;
        }
        int from = slice;
        slice = table.skipFailures(from, request, safeUntil);
        return slice == from ? time : table.edge(slice);
    }

    private boolean clashes(SearchRequest request, NodeSet nodes, long start) {
        return table.clashes(nodes, Times.floor(start, resolution), rules.roundEnd(request.end(start)));
    }

    /** Puts the nodes for an attempt in {@code offered}, and returns the time of the next attempt. */
    private long offer(SearchRequest request, SearchRequest againstReservations, long time) {
        usable.assign(request.demand().candidates().usable());
        removeReserved(request, time, againstReservations.end(time), usable);
        boolean lostNodes = !reservations.isEmpty()
                && !usable.sameAs(request.demand().candidates().usable());
        OwnerFilter owners = OwnerFilter.apply(hardware.cluster(), tenants, request, time, usable);
        if (owners.delays()) {
            offeredCount = 0;
            return owners.retry();
        }
        long next = Math.min(
                narrowByTable(request, time, lostNodes || owners.retry() != NO_NEXT),
                lostNodes ? rules.afterNext(reservations, time, table.end()) : NO_NEXT);
        return next == NO_NEXT ? owners.retry() : next;
    }

    /** The next attempt is where the table first has a usable node that this offer lacks. */
    private long narrowByTable(SearchRequest request, long time, boolean lostNodes) {
        Slice.Known known = lostNodes || slice == table.size()
                ? null
                : table.slice(slice).known(request.demand().candidates());
        long end = request.end(time);
        long next = NO_NEXT;
        int stop = slice;
        offeredCount = offered.assign(usable).count();
        for (; table.reaches(stop, end); stop++) {
            offeredCount -= stop == slice
                    ? offered.retainAndCountLost(table.free(stop))
                    : table.slice(stop).narrow(offered);
            if (known != null) {
                known.note(offeredCount, table.edge(stop));
            }
            if (next == NO_NEXT && stop + 1 < table.size() && offered.lacksAny(usable, table.free(stop + 1))) {
                next = table.edge(stop + 1);
            }
            if (next != NO_NEXT
                    && offeredCount < Integer.highestOneBit(request.demand().minNodes())) {
                return next;
            }
        }
        if (next != NO_NEXT || stop + 1 >= table.size()) {
            return next;
        }
        // Slurm looks one slice further for the next attempt, without narrowing the offer by it.
        if (scratch.assign(offered).retain(table.free(stop)).lacksAny(usable, table.free(stop + 1))) {
            return table.edge(stop + 1);
        }
        return rules.has(Rule.RETRY_TWO_SLICES_ON) && stop + 2 < table.size() ? table.edge(stop + 2) : NO_NEXT;
    }

    @Override
    public long secondAttempt(SearchRequest request) {
        enterRunning();
        slice = 0;
        return offer(request, request, now);
    }

    @Override
    public boolean clearOfPromises(Booking booking) {
        return booking.start() < table.end()
                && !table.clashes(
                        booking.allocation().nodes(),
                        Times.floor(booking.start(), resolution),
                        rules.roundEnd(booking.end()));
    }

    @Override
    public void promise(Booking booking) {
        promisedAny = true;
        table.promise(
                booking.allocation().nodes(), Times.floor(booking.start(), resolution), rules.promisedUntil(booking));
    }

    /** Slurm looks at the size of its table only when it comes to a promise. */
    @Override
    public boolean full() {
        return promisedAny && table.everCut() >= mostSlices;
    }

    @Override
    public void dropPromises() {
        super.dropPromises();
        resetTable();
    }

    @Override
    public void occupy(Booking booking) {
        super.occupy(booking);
        running.add(booking);
        if (reservesRunning && !runningDue && !looksPast()) {
            enter(booking);
        }
    }

    @Override
    public void release(Booking booking) {
        super.release(booking);
        running.remove(booking);
    }

    /** Slurm only signals its victims, so for the rest of this pass their nodes are still theirs. */
    @Override
    public void preempted(Booking booking) {
        promise(booking.from(now));
    }

    @Override
    public boolean holdsWholeNodes() {
        return true;
    }

    @Override
    public long heldUntil(Booking promise) {
        return rules.promisedUntil(promise);
    }
}
