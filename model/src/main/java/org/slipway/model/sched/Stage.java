package org.slipway.model.sched;

import java.util.function.Supplier;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.availability.SearchResult;

/**
 * One walk through the queue.
 *
 * @param trigger when it runs
 * @param order which jobs it takes, and in what order
 * @param budget makes, for each pass, what says when it has done enough
 * @param search how it finds room for a job
 * @param onBlocked what it does with a job that has none now
 */
public record Stage(Trigger trigger, QueueWalk order, Supplier<PassBudget> budget, Search search, OnBlocked onBlocked) {
    /** Finds room for a job at its turn: now or, if it may have a promise, at its earliest. */
    public interface Search {
        SearchResult find(Pass pass, QueueEntry entry, boolean mayPromise);
    }

    /** At every event, takes the whole queue in order. */
    public static Stage of(OnBlocked onBlocked) {
        Supplier<PassBudget> unlimited = PassBudget.ofTests(Settings.UNLIMITED);
        return new Stage(Trigger.EVERY_EVENT, QueueWalk.IN_ORDER, unlimited, Pass::search, onBlocked);
    }

    public Stage when(Trigger changed) {
        return new Stage(changed, order, budget, search, onBlocked);
    }

    public Stage taking(QueueWalk changed) {
        return new Stage(trigger, changed, budget, search, onBlocked);
    }

    public Stage within(Supplier<PassBudget> changed) {
        return new Stage(trigger, order, changed, search, onBlocked);
    }

    public Stage searching(Search changed) {
        return new Stage(trigger, order, budget, changed, onBlocked);
    }

    /** A stage that goes on from this one, in the same pass. */
    public Stage then(QueueWalk next, OnBlocked action) {
        return new Stage(Trigger.THEN, next, budget, search, action);
    }

    public boolean backfills() {
        return onBlocked.passed();
    }
}
