package org.slipway.model.explain.slips;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.maui.Maui;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Names the cause of a promise's move, from what has come to stand in its old slot since it was last confirmed. */
final class SlipCauseClassifier {
    /** A cause, and the job that carried it to the slot if it did not act there itself. */
    record Verdict(Blame blame, String through) {
        Verdict(Blame blame) {
            this(blame, "");
        }
    }

    private record EarlyEnd(Plan.Slot slot, long at) {}

    private static final String CAME_ACROSS = "the reservation %s came to lie across the slot";
    private static final String OVERLOOKED =
            "the promise ran into the reservation %s, which the scheduler's search had overlooked";

    private final List<Job> jobs;
    private final List<Outage> outages;
    private final List<Fault> faults;
    private final Policy policy;
    private final long resolution;

    /** Whether each promise is dropped and sought again while the others stay. */
    private final boolean remade;

    /** The most by which rounding and the wait for a pass can move a start. */
    private final long jitter;

    /** Since the planning pass before the last began, in order. */
    private final List<Claim> claims = new ArrayList<>();

    /** By task. Those that have ended stay until the next planning pass is over. */
    private final Map<Integer, Claim> running = new HashMap<>();

    private final List<Integer> ended = new ArrayList<>();
    private final List<EarlyEnd> earlyEnds = new ArrayList<>();
    private final Set<Blame> roots = new HashSet<>();
    private Cluster cluster;
    private List<AdvanceReservation> reservations = List.of();
    private long roundBegan;

    SlipCauseClassifier(Snapshot snapshot, List<Job> jobs) {
        this.jobs = jobs;
        cluster = snapshot.cluster();
        outages = snapshot.outages();
        faults = snapshot.faults();
        resolution = snapshot.policy().get(Settings.RESOLUTION);
        policy = snapshot.policy();
        long wait = SlurmSettings.backfillsPeriodically(policy) ? policy.get(SlurmSettings.INTERVAL) + 1 : 0;
        jitter = resolution - 1 + wait;
        remade = Maui.runsAsMaui(snapshot) && Settings.keepsPromises(snapshot.actingPolicy());
    }

    private String id(Plan.Slot slot) {
        return jobs.get(slot.job()).id();
    }

    void look(Cluster now, List<AdvanceReservation> known) {
        cluster = now;
        reservations = known;
    }

    void add(Claim claim) {
        claims.add(claim);
        if (claim.kind() != Claim.Kind.PROMISE) {
            running.put(claim.slot().task(), claim);
        }
    }

    void ended(Plan.Slot slot, long at) {
        ended.add(slot.task());
        if (at < slot.end()) {
            earlyEnds.add(new EarlyEnd(slot, at));
        }
    }

    /** Forgets what every promise has now been confirmed against. */
    void passEnded(long lastClaim) {
        claims.removeIf(claim -> claim.kind() == Claim.Kind.PROMISE || claim.number() <= roundBegan);
        roundBegan = lastClaim;
        ended.forEach(running::remove);
        ended.clear();
        earlyEnds.clear();
        roots.clear();
    }

    /** Why a job no longer has the slot that it had. {@code next} is the one that it has now, if any. */
    Verdict displaced(Track track, Plan.@Nullable Slot next, long now) {
        Verdict verdict = lostNodes(track.promise, now)
                .or(() -> stuckNodes(track.promise, now))
                .or(() ->
                        reserved(crossing(track.promise, next).filter(one -> !track.known.contains(one)), CAME_ACROSS))
                .map(Verdict::new)
                .or(() -> intruder(track, now))
                .or(() -> missed(track.promise, next))
                .or(() -> reserved(crossing(track.promise, next), OVERLOOKED).map(Verdict::new))
                .or(() -> heldForParts(track.promise, now))
                .orElseGet(() -> new Verdict(unexplained(track.promise, next)));
        if (verdict.blame().settled()) {
            roots.add(verdict.blame());
        }
        return verdict;
    }

    /** Nothing was in the slot, as no other job may take it, so it was lost in the search. */
    private Optional<Verdict> missed(Plan.Slot old, Plan.@Nullable Slot next) {
        String evidence = "RESERVATIONPOLICY HIGHEST dropped the reservation of job " + id(old)
                + " to make it again, and the search missed the slot, though it was still free";
        return remade
                        && next != null
                        && next.start() > old.start()
                        && next.end() - next.start() == old.end() - old.start()
                ? Optional.of(new Verdict(new Blame(Cause.MISSED_HOLE, id(old), evidence)))
                : Optional.empty();
    }

    /** A part whose time has come, with nothing in its slot, has only the rest of its job to wait for. */
    private Optional<Verdict> heldForParts(Plan.Slot slot, long now) {
        String whole = jobs.get(slot.job()).gates().terms().partOf();
        String evidence = "job " + id(slot) + " had its nodes, but the rest of the heterogeneous job " + whole
                + " could not start";
        return whole.isEmpty() || slot.start() > now
                ? Optional.empty()
                : Optional.of(new Verdict(new Blame(Cause.OTHER_PARTS, whole, evidence)));
    }

    private Optional<Blame> lostNodes(Plan.Slot slot, long now) {
        NodeSet lost = slot.nodes().minus(cluster.up());
        if (lost.isEmpty()) {
            return Optional.empty();
        }
        Node node = cluster.node(lost.first());
        String note = node.note().isEmpty() ? "" : " (" + node.note().replaceFirst("\\s*\\[\\S+@\\S+]$", "") + ")";
        String what = outages.stream()
                .filter(outage -> outage.covers(now) && outage.nodes().contains(lost.first()))
                .map(outage -> outage.kind().phrase())
                .findFirst()
                .orElse((node.state() == Node.State.DOWN ? "went down" : "was drained") + note);
        String hosts = cluster.hostList(lost);
        String evidence = hosts + " " + (lost.size() == 1 ? what : what.replace("was ", "were "));
        return Optional.of(new Blame(Cause.NODE, hosts, evidence));
    }

    private Optional<Blame> stuckNodes(Plan.Slot slot, long now) {
        return faults.stream()
                .flatMap(fault -> fault instanceof Fault.StuckNodes stuck ? Stream.of(stuck) : Stream.of())
                .filter(stuck -> stuck.start() <= now
                        && now < stuck.end()
                        && slot.start() < now + stuck.delay()
                        && stuck.nodes().intersects(slot.nodes()))
                .findFirst()
                .map(stuck -> misread(cluster.hostList(stuck.nodes().intersection(slot.nodes())), stuck.delay()));
    }

    static Blame misread(String nodes, long delay) {
        String offer = "it is offered no sooner than " + Durations.brief(delay) + " from now";
        return new Blame(Cause.NODE, nodes, "the state of " + nodes + " is misread, so " + offer);
    }

    /** For a job that the nodes which are up can no longer serve. */
    Blame nodesDown(Track track, long now) {
        return lostNodes(track.promise, now).orElse(new Blame(Cause.NODE, "", "too few of its nodes are up"));
    }

    /** The reservations that a job's slot is in the way of, and its next is not. */
    private Stream<AdvanceReservation> crossing(Plan.Slot slot, Plan.@Nullable Slot next) {
        Job job = jobs.get(slot.job());
        String partition = job.partitions().isEmpty() ? "" : job.partitions().get(0);
        return reservations.stream()
                .filter(one -> !one.name().equals(job.gates().reservation())
                        && !one.attracts(job.owner())
                        && !one.opensTo(job, partition)
                        && crosses(one, slot)
                        && (next == null || !crosses(one, next)));
    }

    private static Optional<Blame> reserved(Stream<AdvanceReservation> crossing, String evidence) {
        return crossing.findFirst()
                .map(one -> new Blame(Cause.RESERVATION, one.name(), evidence.replace("%s", one.name())));
    }

    private static boolean crosses(AdvanceReservation reservation, Plan.Slot slot) {
        return reservation.overlaps(slot.start(), slot.end())
                && (slot.nodes().isEmpty() || reservation.nodes().intersects(slot.nodes()));
    }

    /** An overrun explains most; then a job ahead, which need not respect the promise; then one behind, which should have. */
    private Optional<Verdict> intruder(Track track, long now) {
        ToIntFunction<Claim> weight = claim -> (claim.kind() == Claim.Kind.OVERRUN ? 8 : ahead(claim, track) ? 4 : 0)
                + (claim.intrudesOn(track.promise, 0) ? 2 : 0)
                + (claim.blame() == null || claim.blame().settled() ? 1 : 0);
        return claims.stream()
                .filter(claim -> claim.number() > track.confirmed
                        && claim.slot().job() != track.promise.job()
                        && claim.intrudesOn(track.promise, resolution > 1 ? resolution : 0))
                .max(Comparator.comparingInt(weight))
                .map(claim -> verdict(claim, track, now));
    }

    /** A promise that is already claimed was made earlier in the pass. */
    private static boolean ahead(Claim claim, Track track) {
        return claim.kind() == Claim.Kind.PROMISE
                || !claim.slot().backfilled()
                || claim.rank().compareTo(track.rank) > 0
                || wasAhead(claim, track);
    }

    private static boolean wasAhead(Claim claim, Track track) {
        return claim.wasConfirmed() >= 0 && claim.wasConfirmed() < track.confirmed;
    }

    private Verdict verdict(Claim claim, Track track, long now) {
        String id = id(claim.slot());
        if (claim.kind() == Claim.Kind.OVERRUN) {
            return new Verdict(
                    requireNonNullElse(claim.blame(), Blame.onJob(Cause.OVERRUN, id, "ran on past its limit")));
        }
        Blame pushed = claim.blame();
        if (pushed != null && wasAhead(claim, track)) {
            return new Verdict(pushed, pushed.by().equals(id) || !pushed.settled() ? "" : id);
        }
        if (ahead(claim, track)) {
            return earlyEnds.stream()
                    .filter(end -> end.slot().job() == claim.slot().job())
                    .flatMap(end -> lostNodes(end.slot(), now).stream())
                    .findFirst()
                    .map(failure -> new Verdict(failure, id))
                    .orElseGet(() -> new Verdict(overtaken(claim)));
        }
        Plan.Slot slot = claim.slot();
        if (PbsPro.overlooksTopJobs(jobs.get(slot.job()), policy)) {
            return new Verdict(
                    Blame.onJob(
                            Cause.UNSEEN,
                            id,
                            "asked for whole vnodes, and PBS took them from a placement set without seeing the top jobs there"));
        }
        if (Math.min(slot.end(), track.promise.end()) - Math.max(slot.start(), track.promise.start()) <= jitter) {
            return new Verdict(Blame.onJob(
                    Cause.RESOLUTION, id, "was backfilled, and the plan's rounding hid that it runs into the slot"));
        }
        return new Verdict(
                holeFilled(slot).orElse(Blame.unsettled("job " + id + " started on its nodes from behind it")));
    }

    private Blame overtaken(Claim claim) {
        return Blame.onJob(Cause.OVERTAKEN, id(claim.slot()), "went ahead of it");
    }

    private Optional<Blame> holeFilled(Plan.Slot filler) {
        return earlyEnds.stream()
                .filter(end -> end.slot().nodes().minus(cluster.up()).isEmpty())
                .min(Comparator.comparing(end -> !Claim.meet(end.slot(), filler)))
                .map(end ->
                        "job " + id(end.slot()) + " ended before its limit, and job " + id(filler) + " filled the hole")
                .map(evidence -> new Blame(Cause.HOLE_FILLED, id(filler), evidence));
    }

    /** With nothing in the old slot, the job was drawn elsewhere, or its start came late. */
    private Blame unexplained(Plan.Slot old, Plan.@Nullable Slot next) {
        if (next != null
                && next.end() - next.start() > old.end() - old.start()
                && jobs.get(old.job()).minLimit() == 0
                && jobs.get(old.job()).gates().reservation().isEmpty()) {
            return new Blame(Cause.CHANGED, id(old), "the limit of job " + id(old) + " was raised");
        }
        if (next != null && next.start() <= old.start()) {
            Blame elsewhere = Blame.unsettled("job " + id(old) + " was planned elsewhere");
            Blame drawn =
                    holeFilled(next).orElse(roots.size() == 1 ? roots.iterator().next() : elsewhere);
            if (drawn.settled() || old.start() - next.start() > jitter || jitter == 0) {
                return drawn;
            }
        }
        return next != null && Math.abs(next.start() - old.start()) <= jitter
                ? rounding(old, next)
                : Blame.unsettled("nothing new is in the old slot of job " + id(old)
                        + ", but the scheduler's search no longer finds it");
    }

    private Blame rounding(Plan.Slot old, Plan.Slot next) {
        String late = "the start of job " + id(old) + " was rounded, or waited for the next pass";
        return running.values().stream()
                .map(Claim::slot)
                .filter(slot -> slot.end() > old.start() && slot.end() <= next.start() && Claim.meet(slot, next))
                .max(Comparator.comparingLong(Plan.Slot::end).thenComparingInt(Plan.Slot::task))
                .map(slot ->
                        new Blame(Cause.RESOLUTION, id(slot), "the plan had rounded off the end of job " + id(slot)))
                .orElse(new Blame(Cause.RESOLUTION, id(old), late));
    }

    /** The first job of this pass to have a promise that it did not have ahead of this one before. */
    Optional<String> newcomer(Track track) {
        return claims.stream()
                .filter(claim -> claim.kind() == Claim.Kind.PROMISE && !wasAhead(claim, track))
                .map(claim -> id(claim.slot()))
                .findFirst();
    }

    /** Why a job that was without a promise for a while comes back later: the job that was let in, and ends last. */
    Blame regained(Track track, Blame loss, Plan.Slot next) {
        if (loss.cause() != Cause.DEPTH && loss.cause() != Cause.WINDOW) {
            return loss;
        }
        String meanwhile =
                "while it was " + loss.cause().label().toLowerCase(Locale.ROOT) + " and had no promise, job ";
        Predicate<Plan.Slot> letIn = slot -> slot.job() != next.job()
                && slot.start() < next.start()
                && slot.end() > track.promise.start()
                && (slot.end() <= next.start() || ended.contains(slot.task()));
        return Stream.concat(running.values().stream(), claims.stream())
                .filter(one -> one.number() > track.confirmed && letIn.test(one.slot()) && Claim.meet(one.slot(), next))
                .max(Comparator.<Claim>comparingLong(claim -> claim.slot().end())
                        .thenComparingLong(Claim::number))
                .map(claim -> ahead(claim, track)
                        ? overtaken(claim)
                        : new Blame(loss.cause(), id(claim.slot()), meanwhile + id(claim.slot()) + " was backfilled"))
                .orElse(loss);
    }
}
