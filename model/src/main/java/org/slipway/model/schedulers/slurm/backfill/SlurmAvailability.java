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
    private final RunningJobs running = new RunningJobs();
    private final Selector selector;
    private final NodeMask usable;
    private final NodeMask offered;
    private final NodeMask scratch;

    // Of the search under way: the slices of its attempt, the size of its offer, and whether it counts as tested.
    private int slice;
    private int stop;
    private int offeredCount;
    private boolean tested;
    private boolean untilTested;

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
                        ? new SharedNodeSelector(context, rules, running, occupancy, this::idle, () -> this.now)
                        : new WholeNodeSelector(context, rules, running, occupancy),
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
        if (preferred != null) {
            return SearchResult.of(preferred);
        }
        Selector.IdleNodes idleNodes = selector.idleNodes(request.demand());
        SearchResult result = search(request, idleNodes, null);
        return result.tested() || idleNodes == null ? result : new SearchResult(null, Times.NONE, testsInVain(request));
    }

    /** An attempt that was passed over for want of idle nodes may yet have counted as a test. */
    private boolean testsInVain(SearchRequest request) {
        untilTested = true;
        search(request, null, null);
        untilTested = false;
        return tested;
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        if (until == now + 1) {
            enterRunning();
            narrowForNow(request, offered.assign(request.demand().candidates().capable()));
            report(attempts, now, failure(request, offered.count()), offered.count(), Times.NONE);
        } else if (until > now) {
            search(request, null, attempts);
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

    private SearchResult search(
            SearchRequest request, Selector.@Nullable IdleNodes idleNodes, @Nullable Attempts attempts) {
        boolean clashFirst = rules.has(Rule.CLASH_TESTED_FIRST);
        enterRunning();
        tested = false;
        slice = 0;
        Lookout lookout = table.lookout(request.demand(), idleNodes);
        long time = request.opens(now);
        // Once an attempt has failed, Slurm holds a job's full limit against reservations, and no longer its least.
        SearchRequest againstReservations = request;
        boolean skips = (request.fullLimit() == request.limit() || reservations.isEmpty())
                && (!context.keepsApart()
                        || tenants.barring(
                                        request.tenancy(),
                                        request.demand().candidates().usable())
                                .isEmpty());
        while (time != NO_NEXT && !(untilTested && tested)) {
            time = rules.clearOf(reservations, againstReservations, time);
            slice = table.sliceAt(time, slice);
            time = !skips || (attempts != null && attempts.open()) ? time : skipFailures(request, lookout, time);
            if (time > request.closes() || (clashFirst && time > table.end())) {
                break;
            }
            long next = offer(request, againstReservations, time, lookout);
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
    private long skipFailures(SearchRequest request, Lookout lookout, long time) {
        long safeUntil = Times.FOREVER;
        for (AdvanceReservation reservation : reservations) {
            safeUntil = reservation.end() > time ? Math.min(safeUntil, reservation.start()) : safeUntil;
        }
        int from = slice;
        slice = table.skipFailures(from, request, lookout, safeUntil);
        return slice == from ? time : table.edge(slice);
    }

    private boolean clashes(SearchRequest request, NodeSet nodes, long start) {
        long from = Times.floor(start, resolution);
        // The nodes come from the offer, so they are free in the slices that it was narrowed by.
        int first = from < table.edge(slice) ? table.sliceAt(from) : table.sliceAt(from, stop);
        return table.clashesFrom(first, nodes, rules.roundEnd(request.end(start)));
    }

    /** Puts the nodes for an attempt in {@code offered}, and returns the time of the next attempt. */
    private long offer(SearchRequest request, SearchRequest againstReservations, long time, Lookout lookout) {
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
                narrowByTable(request, time, lookout, lostNodes || owners.retry() != NO_NEXT),
                lostNodes ? rules.afterNext(reservations, time, table.end()) : NO_NEXT);
        return next == NO_NEXT ? owners.retry() : next;
    }

    /** The next attempt is where the table first has a usable node that this offer lacks. */
    private long narrowByTable(SearchRequest request, long time, Lookout lookout, boolean lostNodes) {
        long end = request.end(time);
        offered.assign(usable);
        for (stop = slice; table.reaches(stop, end); ) {
            offered.retain(table.free(stop++));
            if (stop < table.size() && offered.lacksAny(usable, table.free(stop))) {
                long next = table.edge(stop);
                narrowByRest(request.demand(), end, next, lookout, lostNodes);
                return next;
            }
        }
        offeredCount = offered.count();
        if (stop + 1 >= table.size()) {
            return NO_NEXT;
        }
        // Slurm looks one slice further for the next attempt, without narrowing the offer by it.
        if (scratch.assign(offered).retain(table.free(stop)).lacksAny(usable, table.free(stop + 1))) {
            return table.edge(stop + 1);
        }
        return rules.has(Rule.RETRY_TWO_SLICES_ON) && stop + 2 < table.size() ? table.edge(stop + 2) : NO_NEXT;
    }

    /** Once the next attempt is known, the offer is narrowed only as long as it could still serve. Later searches learn from it. */
    private void narrowByRest(Demand demand, long end, long next, Lookout lookout, boolean lostNodes) {
        Selector.IdleNodes idleNodes = lookout.idleNodes();
        NodeMask hopeful = idleNodes == null ? offered : scratch.assign(offered).retain(idleNodes.by(next));
        Slice first = table.slice(slice);
        int count = hopeful.count();
        if (!lostNodes) {
            first.beginNotes(lookout, idleNodes == null ? Times.FOREVER : next);
            first.note(lookout, count, table.edge(stop - 1));
        }
        int k = stop;
        for (; count >> lookout.power() > 0 && table.reaches(k, end); k++) {
            int lost = table.slice(k).narrow(hopeful);
            count -= lost;
            if (lost > 0 && !lostNodes) {
                first.note(lookout, count, table.edge(k));
            }
        }
        if (idleNodes != null && count >= demand.minNodes()) {
            for (; stop < k; stop++) {
                table.slice(stop).narrow(offered);
            }
            count = offered.count();
        }
        stop = k;
        offeredCount = count;
    }

    @Override
    public long secondAttempt(SearchRequest request) {
        enterRunning();
        slice = 0;
        return offer(request, request, now, table.lookout(request.demand(), null));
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
        table.forgetIdleNodes();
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
