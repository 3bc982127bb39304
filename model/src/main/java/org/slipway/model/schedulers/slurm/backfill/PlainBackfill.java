package org.slipway.model.schedulers.slurm.backfill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.PlainMachine;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.backfill.Selector.Fit;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** The slow twin of {@link SlurmAvailability}, and the place to read Slurm's search: every attempt is made in full. */
public final class PlainBackfill extends PlainMachine {
    private static final long NO_NEXT = Times.FOREVER;

    private final BackfillRules rules;
    private final Selector selector;

    /** From each time until the next, the nodes that are not promised. */
    private final NavigableMap<Long, NodeMask> table = new TreeMap<>();

    private int everCut;
    private boolean promisedAny;

    public PlainBackfill(SearchContext context, long now) {
        super(context, now);
        rules = new BackfillRules(context);
        selector = new CountedSelector(this::select, hardware);
    }

    @Override
    protected List<AdvanceReservation> reservations() {
        return rules.reservationsAt(now);
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        Booking preferred = startAsPreferred(request);
        if (preferred != null) {
            return preferred;
        }
        NodeMask open = hardware.mask(hardware.up().minus(closed).minus(reserved(request, now, request.end(now))));
        open.remove(tenants().barring(request.tenancy(), open)).remove(context.rebooting(now));
        Occupancy present = beside(running, true);
        table().headMap(Math.min(request.end(now), rules.tableEnd(now)), true)
                .values()
                .forEach(open::retain);
        int[] rooms = roomsAfter(request.demand(), open, present, false);
        return request.opens(now) > now || request.closes() < now ? null : book(request, now, rooms, this, present);
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking preferred = startAsPreferred(request);
        if (preferred != null) {
            return SearchResult.of(preferred);
        }
        Demand demand = request.demand().asOf(now);
        boolean clashFirst = rules.has(Rule.CLASH_TESTED_FIRST);
        long tableEnd = rules.tableEnd(now);
        boolean tested = false;
        SearchRequest againstReservations = request;
        for (long time = request.opens(now); time != NO_NEXT; ) {
            time = rules.clearOf(reservations(), againstReservations, time);
            if (time > request.closes() || (clashFirst && time > tableEnd)) {
                break;
            }
            NodeMask offered = new NodeMask(hardware.nodes());
            long next = offer(request, againstReservations, time, offered);
            Fit fit = null;
            for (NodeMask choice : demand.candidates().choices()) {
                NodeMask nodes = offered.copy().retain(choice);
                if (nodes.count() >= demand.minNodes() && nodes.hasAll(demand.required())) {
                    tested = true;
                    Fit other = selector.select(
                            demand, request.tenancy(), nodes, time, next, clashFirst ? Times.FOREVER : next);
                    fit = fit == null || (other != null && other.moment() < fit.moment()) ? other : fit;
                }
            }
            long start = fit == null ? next : Math.max(fit.moment(), time);
            if (fit == null) {
                time = next;
                againstReservations = request.lasting(request.fullLimit());
            } else if (start > now
                    && (clashFirst || start < tableEnd)
                    && clashes(fit.nodes(), start, request.end(start))) {
                time = start > time ? start : start + context.resolution();
            } else if (start > next) {
                time = next;
            } else {
                return rules.settle(this, request, fit, start, now);
            }
        }
        return new SearchResult(null, Times.NONE, tested);
    }

    /** Adds the nodes for an attempt to {@code offered}, and returns the time of the next attempt. */
    private long offer(SearchRequest request, SearchRequest againstReservations, long time, NodeMask offered) {
        NodeMask all = request.demand().candidates().usable();
        NodeMask usable = all.copy().remove(reserved(request, time, againstReservations.end(time)));
        long afterReservation =
                usable.sameAs(all) ? NO_NEXT : rules.afterNext(reservations(), time, rules.tableEnd(now));
        OwnerFilter owners = OwnerFilter.apply(hardware.cluster(), tenants(), request, time, usable);
        long next = owners.delays()
                ? NO_NEXT
                : Math.min(narrow(offered.add(usable), usable, time, request.end(time)), afterReservation);
        return next == NO_NEXT ? owners.retry() : next;
    }

    @Override
    public long secondAttempt(SearchRequest request) {
        return offer(request, request, now, new NodeMask(hardware.nodes()));
    }

    @Override
    public boolean clearOfPromises(Booking booking) {
        return booking.start() < rules.tableEnd(now)
                && !clashes(booking.allocation().nodes(), booking.start(), booking.end());
    }

    /** Takes away what is promised from a time until an end, and returns when the table next has more to offer. */
    private long narrow(NodeMask offered, NodeMask usable, long time, long end) {
        long next = NO_NEXT;
        Long edge = time < rules.tableEnd(now) ? table().floorKey(time) : null;
        for (; edge != null && edge <= end; edge = table.higherKey(edge)) {
            offered.retain(requireNonNull(table.get(edge)));
            next = next == NO_NEXT ? gainAfter(edge, offered, usable) : next;
        }
        if (next != NO_NEXT || edge == null) {
            return next;
        }
        // Slurm looks one slice further for the next attempt, without narrowing the offer by it.
        next = gainAfter(edge, offered.copy().retain(requireNonNull(table.get(edge))), usable);
        return next != NO_NEXT || !rules.has(Rule.RETRY_TWO_SLICES_ON)
                ? next
                : table.tailMap(edge).keySet().stream().skip(2).findFirst().orElse(NO_NEXT);
    }

    private long gainAfter(long edge, NodeMask offered, NodeMask usable) {
        Map.Entry<Long, NodeMask> later = table.higherEntry(edge);
        return later != null && offered.lacksAny(usable, later.getValue()) ? later.getKey() : NO_NEXT;
    }

    private boolean clashes(NodeSet nodes, long start, long end) {
        long from = Times.floor(start, context.resolution());
        return from < rules.tableEnd(now)
                && table().tailMap(table.floorKey(from)).entrySet().stream()
                        .anyMatch(slice -> slice.getKey() < rules.roundEnd(end)
                                && !slice.getValue().hasAll(nodes));
    }

    /** Ends the running jobs in order, and tries the job before the first and after each batch of them. */
    private @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        if (rules.failsOnEmpty(demand, offered)) {
            return null;
        }
        List<Booking> byEnd =
                running.stream().sorted(Comparator.comparingLong(Booking::end)).toList();
        boolean bounded = rules.sharesNodes() && rules.has(Rule.SELECTOR_BOUNDED);
        long endedBy = !bounded ? Times.NONE : rules.has(Rule.ENDED_AT_ATTEMPT) ? time : time - 1;
        int first = (int)
                byEnd.stream().filter(job -> bounded && job.end() <= endedBy).count();
        List<Integer> batchEnds = new ArrayList<>(List.of(first));
        BackfillRules.Batch batch = rules.newBatch();
        int last = first;
        for (int i = first; i < byEnd.size() && !(bounded && byEnd.get(i).end() > next); i++) {
            if (offered.count(byEnd.get(i).allocation().nodes()) > 0
                    || (rules.sharesNodes()
                            && rules.has(Rule.LICENCES_IN_BATCHES)
                            && tenancy.sharesLicence(byEnd.get(i).tenancy()))) {
                last = i + 1;
                if (!rules.sharesNodes()
                        || batch.closes(
                                byEnd.get(i).end(),
                                last < byEnd.size() ? byEnd.get(last).end() : Times.NONE)) {
                    batchEnds.add(last);
                }
            }
        }
        batchEnds.add(last);
        Placement afterBatch = rules.afterBatch(idle());
        for (int count : batchEnds.stream().distinct().toList()) {
            List<Booking> left = IntStream.range(0, byEnd.size())
                    .filter(i -> i >= count
                            || offered.count(byEnd.get(i).allocation().nodes()) == 0)
                    .mapToObj(byEnd::get)
                    .filter(job -> !(bounded && job.lapsedBy(time)))
                    .toList();
            Allocation found = tryBeside(demand, offered, left, count > first ? afterBatch : null);
            if (found != null) {
                long moment = count > first ? byEnd.get(count - 1).end() : Times.NONE;
                if (rules.sharesNodes() && rules.has(Rule.FITS_AT_OWN_NODES)) {
                    moment = byEnd.subList(first, count).stream()
                            .filter(job -> job.allocation().nodes().intersects(found.nodes()))
                            .mapToLong(Booking::end)
                            .max()
                            .orElse(moment);
                }
                return moment > giveUpAfter ? null : new Fit(moment, found.nodes(), () -> found);
            }
            Demand spread = rules.sharesNodes() && count == first ? rules.onAnySwitches(demand) : null;
            if (spread != null && tryBeside(spread, offered, left, null) != null) {
                return null;
            }
        }
        return null;
    }

    /** Before the first batch there is no placement for after one. */
    private @Nullable Allocation tryBeside(
            Demand demand, NodeMask offered, List<Booking> left, @Nullable Placement afterBatch) {
        Occupancy future = beside(left, !rules.sharesNodes());
        int[] rooms = roomsAfter(demand, offered, future, afterBatch != null);
        Arrays.setAll(rooms, node -> rules.sharesNodes() ? rooms[node] : demand.capped(rooms[node]));
        Placement placement = afterBatch != null ? afterBatch : context.placement();
        return placement.allocate(
                demand,
                offer(offered, rooms, NodeLoad.UNKNOWN, future)
                        .withUnready(rules.sharesNodes() ? context.unready() : null),
                hardware);
    }

    private int[] roomsAfter(Demand demand, NodeMask among, Occupancy occupancy, boolean afterBatch) {
        int[] rooms =
                rooms(demand, node -> among.has(node) ? BackfillRules.room(occupancy, demand, node, afterBatch) : 0);
        return rules.capsRoom(demand, afterBatch)
                ? IntStream.of(rooms).map(demand::capped).toArray()
                : rooms;
    }

    /** Made at its first use in a pass, which is after the ends of that second. */
    private NavigableMap<Long, NodeMask> table() {
        if (table.isEmpty()) {
            table.put(Times.floor(now, context.resolution()), hardware.mask(hardware.up()));
            everCut = 1;
            running.stream().sorted(Comparator.comparingLong(Booking::end)).forEach(this::enterRunning);
        }
        return table;
    }

    private void enterRunning(Booking job) {
        if (rules.reservesRunning() && rules.reserves(job) && !table.isEmpty()) {
            take(job.allocation().nodes(), table.firstKey(), Times.ceiling(job.end(), context.resolution()));
        }
    }

    private void take(NodeSet nodes, long from, long to) {
        for (long edge : List.of(from, to)) {
            if (!table().containsKey(edge) && edge < rules.tableEnd(now)) {
                table.put(edge, table.floorEntry(edge).getValue().copy());
                everCut++;
            }
        }
        table.subMap(from, to).values().forEach(free -> free.remove(nodes));
        for (long edge : List.copyOf(table.tailMap(table.firstKey(), false).keySet())) {
            if (table.lowerEntry(edge).getValue().sameAs(requireNonNull(table.get(edge)))) {
                table.remove(edge);
            }
        }
    }

    @Override
    public void promise(Booking booking) {
        promisedAny = true;
        take(
                booking.allocation().nodes(),
                Times.floor(booking.start(), context.resolution()),
                rules.promisedUntil(booking));
    }

    @Override
    public boolean full() {
        return promisedAny && everCut >= rules.mostSlices();
    }

    @Override
    public void dropPromises() {
        table.clear();
        promisedAny = false;
        closed = NodeSet.EMPTY;
    }

    @Override
    public void advance(long time) {
        super.advance(time);
        dropPromises();
    }

    @Override
    public void occupy(Booking booking) {
        super.occupy(booking);
        if (!looksPast()) {
            enterRunning(booking);
        }
    }

    @Override
    public void preempted(Booking booking) {
        promise(booking.from(now));
    }
}
