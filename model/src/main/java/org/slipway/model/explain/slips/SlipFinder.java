package org.slipway.model.explain.slips;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.LimitWords;
import org.slipway.model.explain.slips.SlipCauseClassifier.Verdict;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Hears what a scheduler does, a round at a time, and compares each job's promise with the one before. */
final class SlipFinder {
    /** What one job got in the round: a start, or what the last planning pass gave it. */
    private static final class Outcome {
        final int job;
        final Rank rank;
        final boolean start;
        final List<Plan.Slot> slots = new ArrayList<>(1);
        Reason reason = Reason.NOT_TESTED;
        PendingDetail detail = PendingDetail.NONE;

        Outcome(int job, Rank rank, boolean start) {
            this.job = job;
            this.rank = rank;
            this.start = start;
        }
    }

    private final List<Job> jobs;
    private final SlipCauseClassifier classifier;
    private final boolean keepsStaircases;
    private final long from;

    /** By job. A series goes on meeting new ones. */
    private @Nullable Track[] tracks = {};

    private final List<Slip> slips = new ArrayList<>();
    private final Map<Integer, List<Promised>> staircases = new HashMap<>();
    private final List<Outcome> round = new ArrayList<>();
    private final Map<Integer, Outcome> heard = new HashMap<>();
    private boolean planned;
    private int holding;
    private int unheard;
    private long claims;
    private long treads;
    private long until;

    SlipFinder(Snapshot snapshot, List<Job> jobs, boolean keepsStaircases) {
        this.jobs = jobs;

        this.keepsStaircases = keepsStaircases;
        classifier = new SlipCauseClassifier(snapshot, jobs);
        from = snapshot.now();
        until = from;
    }

    /** Of several planning passes in a round, the last counts. */
    void passBegins() {
        round.removeIf(outcome -> !outcome.start);
        heard.clear();
        unheard = holding;
        planned = true;
    }

    /** Whether a job that had a promise is still to have its turn in this pass. */
    boolean awaitsAny() {
        return unheard > 0;
    }

    void started(Plan.Slot slot, Rank rank) {
        Outcome outcome = new Outcome(slot.job(), rank, true);
        outcome.slots.add(slot);
        round.add(outcome);
        unheard -= holds(slot.job()) && jobs.get(slot.job()).taskCount() == 1 ? 1 : 0;
    }

    void ended(Plan.Slot slot, long at) {
        classifier.ended(slot, at);
    }

    void overran(Plan.Slot slot) {
        classifier.add(new Claim(++claims, Claim.Kind.OVERRUN, slot, new Rank(0, 0), List.of(), -1, null));
    }

    /** A running job holds its nodes for longer, and has every right to. */
    void extended(Plan.Slot slot, String id) {
        Blame raised = Blame.onJob(Cause.CHANGED, id, "had its limit raised");
        classifier.add(new Claim(++claims, Claim.Kind.OVERRUN, slot, new Rank(0, 0), List.of(), -1, raised));
    }

    void promised(Plan.Slot slot, Rank rank) {
        outcome(slot.job(), rank).slots.add(slot);
    }

    void skipped(int job, Rank rank, Reason reason, Supplier<PendingDetail> detail) {
        if (holds(job)) {
            boolean first = !heard.containsKey(job);
            Outcome outcome = outcome(job, rank);
            if (first || reason.compareTo(outcome.reason) < 0) {
                outcome.reason = reason;
                outcome.detail = detail.get();
            }
        }
    }

    private boolean holds(int job) {
        Track track = job < tracks.length ? tracks[job] : null;
        return track != null && !track.held.isEmpty();
    }

    private Outcome outcome(int job, Rank rank) {
        return heard.computeIfAbsent(job, key -> {
            Outcome outcome = new Outcome(job, rank, false);
            round.add(outcome);
            unheard -= holds(job) && jobs.get(job).partitions().size() < 2 ? 1 : 0;
            return outcome;
        });
    }

    /** Everything in the round has been heard. */
    void settle(long now, Cluster cluster, List<AdvanceReservation> reservations) {
        classifier.look(cluster, reservations);
        tracks = tracks.length < jobs.size() ? Arrays.copyOf(tracks, jobs.size()) : tracks;
        for (Outcome outcome : round) {
            Track track = tracks[outcome.job];
            if (!outcome.slots.isEmpty()) {
                place(outcome, track, now, reservations);
            } else if (track != null && !track.held.isEmpty()) {
                lose(outcome, track, now);
            }
        }
        if (planned) {
            classifier.passEnded(claims);
        }
        round.clear();
        heard.clear();
        planned = false;
        until = now;
    }

    private void place(Outcome outcome, @Nullable Track track, long now, List<AdvanceReservation> known) {
        Plan.Slot first = outcome.slots.size() == 1
                ? outcome.slots.get(0)
                : Collections.min(outcome.slots, Comparator.comparingLong(Plan.Slot::start));
        List<Plan.Slot> earlier = track == null ? List.of() : track.held;
        Blame blame = null;
        Slip slip = null;
        if (track != null) {
            track.rank = outcome.rank;
            Blame loss = track.loss;
            if (loss != null
                    ? first.start() > track.promise.start()
                    : !same(first, track.promise) || !hadAll(earlier, outcome.slots)) {
                Verdict verdict = loss != null
                        ? new Verdict(classifier.regained(track, loss, first))
                        : classifier.displaced(track, first, now);
                blame = verdict.blame();
                slip = first.start() > track.promise.start() ? slip(track, now, first.start(), verdict) : null;
            }
        }
        if (track == null
                ? !outcome.start
                : outcome.start || earlier.isEmpty() || first.start() != track.promise.start()) {
            tread(outcome.job, new Promised(now, first.start(), first.end(), first.nodes(), slip));
        }
        Claim.Kind kind = outcome.start ? Claim.Kind.START : Claim.Kind.PROMISE;
        long confirmed = track == null || earlier.isEmpty() ? -1 : track.confirmed;
        for (Plan.Slot slot : outcome.slots) {
            if (outcome.start || !had(earlier, slot)) {
                classifier.add(new Claim(++claims, kind, slot, outcome.rank, earlier, confirmed, blame));
            }
        }
        holding += (outcome.start ? 0 : 1) - (earlier.isEmpty() ? 0 : 1);
        if (outcome.start) {
            // An array's next task begins a staircase of its own.
            tracks[outcome.job] = null;
        } else {
            Track kept = track != null ? track : new Track(first, outcome.rank);
            tracks[outcome.job] = kept;
            kept.promise = first;
            kept.held = outcome.slots;
            kept.confirmed = ++claims;
            kept.loss = null;
            kept.known = known;
        }
    }

    private static boolean hadAll(List<Plan.Slot> earlier, List<Plan.Slot> slots) {
        return slots.size() == 1 ? had(earlier, slots.get(0)) : slots.stream().allMatch(slot -> had(earlier, slot));
    }

    private static boolean had(List<Plan.Slot> earlier, Plan.Slot slot) {
        for (int i = 0; i < earlier.size(); i++) {
            if (same(earlier.get(i), slot)) {
                return true;
            }
        }
        return false;
    }

    private static boolean same(Plan.Slot one, Plan.Slot other) {
        return one.start() == other.start()
                && one.end() == other.end()
                && one.nodes().equals(other.nodes());
    }

    private void lose(Outcome outcome, Track track, long now) {
        track.rank = outcome.rank;
        String label = outcome.reason.label().toLowerCase(Locale.ROOT);
        Blame blame = switch (outcome.reason) {
            case DEPTH, NOT_TESTED, TOO_LOW, NO_RESERVE -> beyondDepth(track, outcome.reason);
            case BEYOND_WINDOW ->
                beyondWindow(classifier.displaced(track, null, now).blame());
            case QOS_LIMIT, ASSOCIATION_LIMIT, LICENCES, THROTTLE, THROTTLED, NOT_ALLOWED, PARTITION_LIMIT ->
                limited(outcome);
            case NODES_DOWN -> classifier.nodesDown(track, now);
            case REFUSED, DEFERRED -> new Blame(Cause.NODE, "", "its start was refused");
            case HELD, DEPENDENCY, OTHER_PARTS, DEADLINE, BEGIN_TIME, PARTITION_DOWN ->
                new Blame(Cause.CHANGED, "", "it is no longer considered (" + label + ")");
            case STARTS,
                    BACKFILLS,
                    PROMISED,
                    PREEMPTING,
                    DEVICES_HELD,
                    NO_SUSPENSION,
                    BLOCKED,
                    BEHIND,
                    NO_SLOT,
                    RESERVATION,
                    NEVER_FITS -> classifier.displaced(track, null, now).blame();
        };
        Slip slip = slip(track, now, Times.NONE, new Verdict(blame));
        tread(outcome.job, new Promised(now, Times.NONE, Times.NONE, NodeSet.EMPTY, slip));
        track.loss = blame;
        track.held = List.of();
        holding--;
    }

    private Blame beyondDepth(Track track, Reason reason) {
        String what = reason == Reason.NOT_TESTED
                ? "the pass ended before its turn"
                : reason == Reason.TOO_LOW
                        ? "its priority is too low for a promise"
                        : "the reservation depth was used up";
        return classifier
                .newcomer(track)
                .map(id -> Blame.onJob(Cause.DEPTH, id, "went ahead of it, and " + what))
                .orElse(new Blame(Cause.DEPTH, "", what));
    }

    private static Blame beyondWindow(Blame push) {
        String first = push.settled() ? push.evidence() + ", and " : "";
        return new Blame(Cause.WINDOW, push.by(), first + "its start fell beyond the backfill window");
    }

    private Blame limited(Outcome outcome) {
        PendingDetail detail = outcome.detail;
        LimitViolation violation = detail.violation();
        String what = violation != null
                ? LimitWords.limit(violation)
                : !detail.licence().isEmpty()
                        ? "the " + detail.licence() + " licences"
                        : "a limit (" + outcome.reason.label() + ")";
        List<Integer> users = detail.jobs();
        return users.isEmpty()
                ? new Blame(Cause.LIMIT, "", "it is held back by " + what)
                : Blame.onJob(Cause.LIMIT, jobs.get(users.get(users.size() - 1)).id(), "started, and used up " + what);
    }

    private Slip slip(Track track, long now, long to, Verdict verdict) {
        Slip slip = new Slip(track.promise.job(), now, track.promise.start(), to, verdict.blame(), verdict.through());
        slips.add(slip);
        return slip;
    }

    private void tread(int job, Promised promised) {
        if (keepsStaircases) {
            staircases.computeIfAbsent(job, key -> new ArrayList<>(2)).add(promised);
            treads++;
        }
    }

    long treads() {
        return treads;
    }

    /** What has been heard so far. Hearing more does not change it. */
    PromiseHistory history() {
        Map<Integer, List<Promised>> copies = new HashMap<>();
        staircases.forEach((job, own) -> copies.put(job, List.copyOf(own)));
        return new PromiseHistory(jobs, from, until, List.copyOf(slips), copies);
    }
}
