package org.slipway.model.sched;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slipway.model.time.Times;

/**
 * Keeps out of the queue the jobs that wait for the end of one that has not even started. Every pass would only skip
 * them, so that a long chain would cost the square of its length. Each comes back when its predecessor starts.
 */
public final class Chains {
    private record Link(int job, long unaged, boolean ages) {}

    private final SchedulerState state;
    private final Map<Integer, List<Link>> byPredecessor = new TreeMap<>();
    private final List<Link> due = new ArrayList<>();
    private long since;

    public Chains(SchedulerState state) {
        this.state = state;
    }

    /** Between two seconds, with none out yet. It does nothing under a scheduler to which such jobs matter. */
    public void takeOut() {
        List<QueueEntry> waiting = state.queue();
        if (waiting.stream().allMatch(entry -> state.links().predecessor(entry.job) < 0) || !onlySkipsThem()) {
            return;
        }
        since = state.now();
        BitSet queued = new BitSet();
        BitSet staying = new BitSet();
        for (QueueEntry entry : waiting) {
            queued.set(entry.job);
            if (!isPlain(entry)) {
                staying.set(entry.job);
            }
        }
        state.save().queue().stream().filter(one -> !one.requeued().isEmpty()).forEach(one -> staying.set(one.job()));
        Ageing ageing = state.setup.scheduler.ageing;
        Set<Integer> paused = ageing == null ? Set.of() : new HashSet<>(ageing.paused(state));
        for (QueueEntry entry : List.copyOf(waiting)) {
            int predecessor = state.links().predecessor(entry.job);
            // Taking only those behind an earlier job leaves the head of every chain, and of every cycle, in the queue.
            boolean behind = predecessor >= 0 && predecessor < entry.job && queued.get(predecessor);
            if (behind && entry.option == 0 && !staying.get(entry.job)) {
                Link link = new Link(entry.job, state.setbacks.of(entry.job).unaged(), !paused.contains(entry.job));
                byPredecessor
                        .computeIfAbsent(predecessor, first -> new ArrayList<>(1))
                        .add(link);
                state.dequeue(entry.job);
            }
        }
    }

    private boolean onlySkipsThem() {
        Scheduler scheduler = state.setup.scheduler;
        return scheduler.intake.equals(Setbacks.Intake.ALL)
                && scheduler.rearrangement == null
                && scheduler.passes().stream()
                        .flatMap(List::stream)
                        .allMatch(stage -> stage.order().equals(QueueWalk.IN_ORDER))
                && state.setup.snapshot.faults().isEmpty()
                && !state.links().anyTimed()
                && !state.limits.anyBudget();
    }

    /** Whether its dependency is all that there is to say of it. */
    private boolean isPlain(QueueEntry entry) {
        Setbacks.Setback setback = state.setbacks.of(entry.job);
        return entry.barred == null
                && entry.overlooked == null
                && !entry.isPart
                && !entry.record.gates().forced()
                && entry.record.running() == null
                && entry.record.cancelledAt() == Times.FOREVER
                && entry.record.gates().begin() <= state.now()
                && setback.until() == Times.NONE
                && setback.refusals() == 0;
    }

    /** Hears of a start, which may be in the middle of a pass. */
    public void started(int job) {
        if (!byPredecessor.isEmpty()) {
            due.addAll(requireNonNullElse(byPredecessor.remove(job), List.of()));
        }
    }

    /** At the end of a second, puts back those whose predecessors started in it. */
    public void putBackDue() {
        for (int i = 0; i < due.size(); i++) {
            Link link = due.get(i);
            if (unaged(link) != 0) {
                state.setbacks.unage(link.job(), unaged(link));
            }
            state.enqueue(link.job());
        }
        due.clear();
    }

    public void putBackAll() {
        byPredecessor.values().forEach(due::addAll);
        byPredecessor.clear();
        putBackDue();
    }

    private long unaged(Link link) {
        return link.unaged() + (link.ages() ? 0 : state.now() - since);
    }

    /** The state as it would be with all of them in the queue. */
    public SavedState save() {
        SavedState saved = state.save();
        if (byPredecessor.isEmpty()) {
            return saved;
        }
        List<SavedState.Queued> queue = new ArrayList<>(saved.queue());
        Map<Integer, Setbacks.Setback> setbacks = new HashMap<>(saved.setbacks());
        byPredecessor.values().stream().flatMap(List::stream).forEach(link -> {
            queue.add(new SavedState.Queued(link.job(), state.waitingTasks(link.job()), List.of()));
            if (unaged(link) != 0) {
                setbacks.put(link.job(), new Setbacks.Setback(Times.NONE, 0, unaged(link)));
            }
        });
        return new SavedState(
                saved.now(),
                queue,
                saved.running(),
                saved.promises(),
                saved.nextBeat(),
                saved.recheck(),
                saved.usage(),
                setbacks,
                saved.history(),
                saved.clock(),
                saved.spent(),
                saved.eases(),
                saved.sleepers(),
                saved.notes());
    }
}
