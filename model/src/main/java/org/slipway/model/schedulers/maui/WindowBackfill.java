package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.QueueEntry;

/** Backfill by windows, the shortest first, and under the hard limits alone ({@code MQueueBackFill}). */
record WindowBackfill(boolean largestFirst, long candidates) {
    static WindowBackfill of(Policy policy) {
        long candidates = policy.get(MauiSettings.CANDIDATES);
        return new WindowBackfill(
                policy.get(MauiSettings.FIT) == MauiSettings.Fit.BESTFIT,
                candidates > 0 ? candidates : Settings.UNLIMITED);
    }

    void run(Iteration turns) {
        turns.state.limits.applySoft(false);
        List<QueueEntry> waiting = turns.state.queue().stream()
                .filter(entry -> entry.record.request().cores() <= turns.availability.idleCores() && turns.open(entry))
                .toList();
        Optional<Window> window = waiting.isEmpty() ? Optional.empty() : turns.availability.windowAfter(0);
        while (window.isPresent()) {
            fill(window.get(), waiting, turns);
            window = turns.availability.windowAfter(window.get().seconds());
        }
        // A job that names a reservation is in no window, since those hold only what is open to all.
        waiting.stream()
                .filter(entry -> entry.request.reservation() != null && turns.open(entry))
                .forEach(entry -> turns.consider(entry, MauiAvailability.Terms.USUAL));
    }

    private void fill(Window window, List<QueueEntry> waiting, Iteration turns) {
        List<QueueEntry> tried = waiting.stream()
                .filter(entry -> window.holds(entry) && turns.open(entry) && entry.obstacle(turns.state) == null)
                .limit(candidates)
                .collect(Collectors.toCollection(ArrayList::new));
        if (largestFirst) {
            tried.sort(Comparator.comparingInt(entry -> -entry.record.request().cores()));
        }
        MauiAvailability.Terms terms = new MauiAvailability.Terms(window.nodes(), false, false);
        for (QueueEntry entry : tried) {
            if (turns.open(entry) && turns.couldStart(entry, terms)) {
                turns.consider(entry, terms);
            }
        }
    }
}
