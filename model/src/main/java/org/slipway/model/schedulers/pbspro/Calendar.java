package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Headroom;
import org.slipway.model.sched.availability.PlainAvailability;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/**
 * The running jobs, reservations and top jobs of a cycle. A job is tried now, and after each step through it in which
 * something ends. An exact availability keeps the same books, and places the jobs that do not ask in chunks.
 */
final class Calendar implements Availability {
    private final SearchContext context;
    private final Availability exact;
    private final boolean plain;
    private final Vnodes vnodes;
    private final Buckets buckets;
    private final List<Booking> running = new ArrayList<>();
    private final List<Booking> topJobs = new ArrayList<>();
    private final Map<NodeSet, VnodeSet> usable = new HashMap<>();
    private final Map<List<Object>, List<VnodeSet>> placementSets = new HashMap<>();
    private NodeSet closed = NodeSet.EMPTY;
    /** Where the keys follow the load: the order of this cycle, once a job has been tried in it. */
    private @Nullable LoadOrder load;

    private long now;

    /** A {@code plain} one is the slow twin, which takes no shortcut. */
    Calendar(SearchContext context, long now, Buckets buckets, boolean plain) {
        this.buckets = buckets;
        this.context = context;
        this.now = now;
        this.plain = plain;
        exact = plain ? new PlainAvailability(context, now) : Availability.exact(context, now);
        vnodes = new Vnodes(context);
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        if (!inChunks(request)) {
            return exact.startNow(request);
        }
        return request.opens(now) > now || request.closes() < now || !mightStart(request)
                ? null
                : choice(request).at(now, closed);
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking atOnce = startNow(request);
        return SearchResult.of(atOnce != null ? atOnce : later(request));
    }

    private @Nullable Booking later(SearchRequest request) {
        CalendarWalk walk = new CalendarWalk(context, Stream.concat(running.stream(), topJobs.stream()), now);
        VnodeChoice choice = inChunks(request) ? choice(request) : null;
        long latest = Math.min(request.closes(), now + context.window());
        long opens = request.opens(now);
        for (long tried = now; tried < latest; ) {
            long step = walk.nextTry(choice == null ? event -> {} : choice::passed);
            // Past the last event, only what else holds the job back is left to wait for.
            tried = step == Times.FOREVER && opens > tried ? opens : step;
            if (tried < opens || tried > latest) {
                continue;
            }
            Booking found = choice == null ? exact.search(request.from(tried)).booking() : tryAt(tried, choice);
            if (found == null ? choice == null : found.start() == tried) {
                return found;
            }
            opens = found == null ? opens : found.start();
        }
        return null;
    }

    private @Nullable Booking tryAt(long time, VnodeChoice choice) {
        choice.reach(time);
        return plain || choice.worthTrying(time) ? choice.at(time, closed) : null;
    }

    private static boolean inChunks(SearchRequest request) {
        return !request.demand().request().chunks().isEmpty();
    }

    private VnodeChoice choice(SearchRequest request) {
        Hardware hardware = context.hardware();
        VnodeSet all = usable.computeIfAbsent(
                request.demand().candidates().allowed(),
                allowed -> VnodeSet.of(
                        IntStream.of(VnodeOrder.of(hardware, context.policy()))
                                .filter(allowed::contains)
                                .boxed()
                                .toList(),
                        hardware,
                        buckets));
        List<String> keys = setKeys(request);
        List<VnodeSet> sets = placementSets.computeIfAbsent(
                List.of(all.members(), keys), any -> all.dividedBy(keys, hardware, buckets));
        VnodeChoice choice = new VnodeChoice(context, vnodes, request, all, sets, ownLoadOrder(), now);
        choice.reach(now);
        return choice;
    }

    private @Nullable LoadOrder ownLoadOrder() {
        if (load == null && context.policy().get(PbsProSettings.NODE_KEYS).followLoad()) {
            NodeSet reserved = context.reservationsAt(now).stream()
                    .filter(one -> one.overlaps(now, now + 1) && !PbsPro.isDedicatedTime(one))
                    .map(AdvanceReservation::nodes)
                    .reduce(NodeSet.EMPTY, NodeSet::union);
            Stream<Allocation> outside = running.stream()
                    .map(Booking::allocation)
                    .filter(held -> !held.nodes().intersects(reserved));
            load = LoadOrder.of(
                    context.hardware(),
                    context.policy(),
                    Stream.concat(
                            outside,
                            Stream.of(Allocation.whole(
                                    reserved, context.hardware().cluster()))));
        }
        return load == null ? null : load.copy();
    }

    /** A job's own {@code place=group} comes before the server's key, which does not hold inside a reservation. */
    private List<String> setKeys(SearchRequest request) {
        String own = request.demand().request().chunks().groupBy();
        String servers = context.policy().get(PbsProSettings.SET_KEYS);
        if (!own.isEmpty()) {
            return List.of(own);
        }
        return servers.equals("none") || request.reservation() != null
                ? List.of()
                : List.of(StringUtils.split(servers, ','));
    }

    @Override
    public boolean mightStart(SearchRequest request) {
        return plain
                || Buckets.serveInSets(request.demand().request(), request.reservation() != null, context.policy())
                || exact.mightStart(request);
    }

    @Override
    public Headroom headroom() {
        return exact.headroom();
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        exact.retrace(request, until, attempts);
    }

    @Override
    public void advance(long time) {
        now = time;
        exact.advance(time);
    }

    @Override
    public void promise(Booking booking) {
        topJobs.add(booking);
        vnodes.add(booking);
        exact.promise(booking);
    }

    @Override
    public void dropPromises() {
        topJobs.forEach(vnodes::remove);
        topJobs.clear();
        vnodes.endCycle();
        load = null;
        closed = NodeSet.EMPTY;
        exact.dropPromises();
    }

    @Override
    public void close(SearchRequest request) {
        closed = closed.union(context.partitionOf(request).nodes());
        exact.close(request);
    }

    @Override
    public void occupy(Booking booking) {
        running.add(booking);
        if (load != null) {
            load.started(vnodes.asked(booking.allocation()));
        }
        vnodes.add(booking);
        exact.occupy(booking);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Equal subjobs are still different jobs.
    public void release(Booking booking) {
        running.removeIf(other -> other == booking);
        load = null;
        vnodes.remove(booking);
        exact.release(booking);
    }

    @Override
    public void lookPast(boolean on) {
        exact.lookPast(on);
    }
}
