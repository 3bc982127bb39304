package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Preemption;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.PreemptionRule.Clearing;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Tenure;

/** Lets a job look past the running jobs that it may preempt, picks those that must go for it, and tells them so. */
final class Preemptor {

    private final Setup setup;
    private final SchedulerState state;
    private final Finder finder;
    private final Starter starter;
    private final PreemptionRule rule;
    private final boolean preempts;

    /** The jobs that have given notice in this pass, which try no other partition in it. */
    private final Set<Integer> busy = new HashSet<>();

    /** What the last search came to, if that was a start now. */
    private @Nullable Clearing chosen;

    Preemptor(SchedulerState state, Finder finder, Starter starter) {
        setup = state.setup;
        rule = setup.scheduler.preemption;
        preempts = !rule.equals(PreemptionRule.NONE);
        this.state = state;
        this.finder = finder;
        this.starter = starter;
    }

    void begin() {
        busy.clear();
        chosen = null;
    }

    boolean mayPreempt(QueueEntry entry) {
        return preempts && rule.mayPreemptAny(entry.record, entry.partition);
    }

    boolean hasGivenNotice(QueueEntry entry) {
        return preempts && busy.contains(entry.job);
    }

    boolean preempts() {
        return preempts;
    }

    private Job jobOf(RunningTask task) {
        return setup.tasks.job(task.job());
    }

    private Preemption mode(RunningTask task) {
        return rule.mode(jobOf(task), task.partition());
    }

    /** Those that the job may preempt now, and that have something it can use. A heterogeneous job goes whole or not at all. */
    List<RunningTask> candidates(QueueEntry entry) {
        if (!mayPreempt(entry)) {
            return List.of();
        }
        Predicate<RunningTask> yields =
                task -> rule.mayPreempt(entry, task, state) && rule.exemptUntil(jobOf(task), task) <= state.now();
        return state.running().stream()
                .filter(task -> task.booking().allocation().nodes().intersects(entry.partition.nodes())
                        || sharesLicence(entry, task))
                .filter(task -> withParts(task).allMatch(yields))
                .toList();
    }

    private Stream<RunningTask> withParts(RunningTask task) {
        String whole = jobOf(task).gates().terms().partOf();
        return whole.isEmpty()
                ? Stream.of(task)
                : state.running().stream()
                        .filter(other -> jobOf(other).gates().terms().partOf().equals(whole));
    }

    private boolean sharesLicence(QueueEntry entry, RunningTask task) {
        Set<String> wanted = entry.record.gates().licences().keySet();
        return !wanted.isEmpty()
                && rule.reclaimsLicences()
                && !Collections.disjoint(wanted, jobOf(task).gates().licences().keySet());
    }

    /** Whether the job can start now by preempting those that have its licences. */
    boolean reclaimsLicences(QueueEntry entry) {
        return rule.reclaimsLicences()
                && state.licences.lacking(entry.record) != null
                && trial(entry, candidates(entry)) != null;
    }

    boolean mustPreempt(QueueEntry entry) {
        return mayPreempt(entry) && (state.availability.startNow(entry.request) == null || reclaimsLicences(entry));
    }

    /**
     * Searches as if every job that this one may preempt were gone. For a start now, the nodes are then picked again so
     * that few must go. If those have time of grace, the first pick is what the job holds meanwhile.
     */
    SearchResult lookingPast(QueueEntry entry, boolean mayPromise, Supplier<SearchResult> search) {
        List<RunningTask> candidates = candidates(entry);
        SearchResult result = without(entry, candidates, search);
        Booking found = result.booking();
        if ((found == null ? result.estimate() : found.start()) >= Booking.NEVER) {
            chosen = null;
            return new SearchResult(null, Times.NONE, result.tested());
        }
        chosen = found == null || found.start() > state.now() || candidates.isEmpty() || entry.isPart
                ? null
                : choose(entry, candidates);
        if (found != null
                && chosen == null
                && found.start() == state.now()
                && !unsuspendable(entry, found).isEmpty()) {
            Booking next = found.from(state.now() + 1).until(found.end() + 1);
            return mayPromise
                    ? new SearchResult(next, Times.NONE, result.tested(), SearchResult.Stall.NO_SUSPENSION)
                    : SearchResult.of(null);
        }
        if (found == null || chosen == null) {
            return result;
        }
        chosen = anyLingers(chosen.victims()) ? new Clearing(chosen.victims(), found) : chosen;
        return new SearchResult(chosen.booking(), result.estimate(), result.tested());
    }

    /** Where nodes are shared, a job that has them whole keeps others off them even while it is suspended. */
    private boolean keepsNodes(RunningTask task) {
        return mode(task) == Preemption.SUSPEND && task.booking().exclusive() && !setup.snapshot.wholeNodes();
    }

    /** Such jobs on the nodes of a booking, which the search has looked past. */
    List<RunningTask> unsuspendable(QueueEntry entry, Booking booking) {
        return !rule.suspends()
                ? List.of()
                : candidates(entry).stream()
                        .filter(task ->
                                keepsNodes(task) && task.booking().allocation().meets(booking.allocation()))
                        .toList();
    }

    /** Suspending comes before ending. Who stands still is settled once the job runs. */
    private @Nullable Clearing choose(QueueEntry entry, List<RunningTask> candidates) {
        Map<Boolean, List<RunningTask>> suspendable =
                candidates.stream().collect(Collectors.partitioningBy(task -> mode(task) == Preemption.SUSPEND));
        List<RunningTask> pausing = suspendable.getOrDefault(true, List.of()).stream()
                .filter(task -> !keepsNodes(task))
                .toList();
        return without(entry, pausing, () -> {
            Clearing gentle = pausing.isEmpty() ? null : trial(entry, List.of());
            return gentle != null
                    ? gentle
                    : rule.choose(suspendable.getOrDefault(false, List.of()), setup.tasks, gone -> trial(entry, gone));
        });
    }

    private @Nullable Clearing trial(QueueEntry entry, List<RunningTask> gone) {
        Map<String, Integer> lacking = new HashMap<>();
        if (rule.reclaimsLicences()) {
            entry.record
                    .gates()
                    .licences()
                    .forEach((name, count) -> lacking.put(name, count - state.licences.free(name)));
            lacking.values().removeIf(count -> count <= 0);
        }
        Set<String> sought = Set.copyOf(lacking.keySet());
        gone.stream()
                .filter(task -> mode(task) != Preemption.SUSPEND)
                .forEach(task -> jobOf(task)
                        .gates()
                        .licences()
                        .forEach((name, count) ->
                                lacking.computeIfPresent(name, (same, left) -> left > count ? left - count : null)));
        Booking booking =
                lacking.isEmpty() ? without(entry, gone, () -> finder.startNow(entry.record, entry.request)) : null;
        if (booking == null) {
            return null;
        }
        Predicate<RunningTask> inTheWay = task -> task.booking().allocation().meets(booking.allocation())
                || !Collections.disjoint(sought, jobOf(task).gates().licences().keySet());
        return new Clearing(gone.stream().filter(inTheWay).toList(), booking);
    }

    /** Those that would be suspended give up only their cores. A job that takes whole nodes cannot have one on which they keep a device. */
    private <T> T without(QueueEntry entry, List<RunningTask> tasks, Supplier<T> look) {
        if (!rule.suspends() || setup.snapshot.wholeNodes()) {
            return state.hidden.without(tasks, look);
        }
        boolean whole = entry.record.request().need().exclusive();
        List<Booking> kept = tasks.stream()
                .filter(task -> mode(task) == Preemption.SUSPEND)
                .map(task -> keptWhileSuspended(task, whole && hasDevices(task)))
                .toList();
        return state.hidden.without(tasks, () -> {
            kept.forEach(state.availability::occupy);
            T seen = look.get();
            kept.forEach(state.availability::release);
            return seen;
        });
    }

    private boolean hasDevices(RunningTask task) {
        return setup.snapshot.cluster().resources().kinds().stream()
                .anyMatch(kind -> kind != Resource.CORES
                        && kind != Resource.MEMORY
                        && task.booking().total(kind) > 0);
    }

    /** A job that is suspended does not end in its time, so only one that may well run on is waited for. */
    private Booking keptWhileSuspended(RunningTask task, boolean all) {
        Booking held = task.booking();
        boolean last = rule.yieldsLast(jobOf(task), task, state.now());
        Booking kept = all
                ? held
                : new Booking(
                        held.start(),
                        held.end(),
                        0,
                        Tenure.keptOf(held.allocation(), jobOf(task).request()),
                        last ? Tenancy.lending(held.allocation()) : Tenancy.SHARED);
        return last ? kept : kept.unawaited();
    }

    /** The tasks that must go for a booking that was found for now. */
    List<RunningTask> victims(QueueEntry entry, Booking booking) {
        if (!mayPreempt(entry)) {
            return List.of();
        }
        List<RunningTask> victims =
                chosen != null && chosen.booking().equals(booking) ? chosen.victims() : inTheWay(entry, booking);
        chosen = null;
        return victims.stream().flatMap(this::withParts).distinct().toList();
    }

    /** Where the nodes are given, those that still fit beside the booking stay. */
    private List<RunningTask> inTheWay(QueueEntry entry, Booking booking) {
        List<RunningTask> inTheWay = new ArrayList<>(candidates(entry));
        inTheWay.removeIf(task -> !task.booking().allocation().meets(booking.allocation()));
        List<RunningTask> staying = state.running();
        staying.removeAll(inTheWay);
        inTheWay.removeIf(task -> mode(task) == Preemption.SUSPEND);
        for (RunningTask task : List.copyOf(inTheWay)) {
            staying.add(task);
            if (setup.context.blocks() == null && setup.fitsBeside(booking, staying)) {
                inTheWay.remove(task);
            } else {
                staying.remove(staying.size() - 1);
            }
        }
        return inTheWay;
    }

    /** Gives notice to those in the way of some parts that have time of grace. Returns whether none has. */
    boolean clearsAtOnce(List<JointStarts.Ready> parts, PassListener listener) {
        boolean clear = true;
        for (JointStarts.Ready part : parts) {
            List<RunningTask> victims = victims(part.entry(), part.booking());
            if (anyLingers(victims)) {
                giveNotice(part.entry(), victims, listener);
                clear = false;
            }
        }
        return clear;
    }

    boolean anyLingers(List<RunningTask> victims) {
        return !victims.isEmpty() && victims.stream().anyMatch(this::lingers);
    }

    private boolean lingers(RunningTask task) {
        return task.tenure().underNotice() || rule.grace(jobOf(task), task.partition()) > 0;
    }

    void stop(RunningTask victim, PassListener listener) {
        starter.stop(victim, mode(victim) != Preemption.CANCEL, listener);
    }

    /** Gives notice to those that have none, unless the job did so to others a moment ago. Returns when all will be gone. */
    long giveNotice(QueueEntry entry, List<RunningTask> victims, PassListener listener) {
        long now = state.now();
        List<RunningTask> fresh =
                victims.stream().filter(task -> !task.tenure().underNotice()).toList();
        // A snapshot does not say who gave the notices in it, or when it last did.
        if (state.history.of(entry.job).preempted() == Times.NONE
                && !fresh.isEmpty()
                && fresh.size() < victims.size()
                && now == setup.snapshot.now()) {
            state.history.preempted(entry.job, now);
        }
        long from = entry.record.taskCount() > 1 ? now : Math.max(now, nextNotice(entry.job));
        long gone = now + 1;
        for (RunningTask victim : victims) {
            long end = victim.booking().end();
            gone = Math.max(
                    gone,
                    victim.tenure().underNotice()
                            ? end
                            : Math.min(end, from + rule.grace(jobOf(victim), victim.partition())));
        }
        if (from == now && !fresh.isEmpty()) {
            fresh.forEach(victim -> giveNotice(victim, listener));
            state.history.preempted(entry.job, now);
            busy.add(entry.job);
        }
        return gone;
    }

    private void giveNotice(RunningTask victim, PassListener listener) {
        if (lingers(victim)) {
            starter.giveNotice(victim, state.now() + rule.grace(jobOf(victim), victim.partition()), listener);
        } else {
            stop(victim, listener);
            state.availability.preempted(victim.booking());
        }
    }

    private long nextNotice(int job) {
        long last = state.history.of(job).preempted();
        return last == Times.NONE ? Times.NONE : last + rule.patience();
    }

    /** The next time at which a job may preempt one that it may not now, or a requeued one may start again. */
    long nextChange() {
        if (!preempts) {
            return Times.FOREVER;
        }
        LongStream exemptions = state.running().stream()
                .filter(task -> mode(task) != Preemption.OFF)
                .mapToLong(task -> rule.exemptUntil(jobOf(task), task));
        LongStream waits = state.queue().stream()
                .flatMapToLong(entry -> LongStream.of(nextNotice(entry.job), state.restart(entry.job)));
        return LongStream.concat(exemptions, waits)
                .filter(time -> time > state.now())
                .reduce(Times.FOREVER, Math::min);
    }
}
