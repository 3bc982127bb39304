package org.slipway.model.sched;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.queue.Reason;

/** How much of one pass is left. This one counts the jobs that are tested; a scheduler may count more. */
public class PassBudget {
    private long testsLeft;

    protected PassBudget(long tests) {
        testsLeft = tests;
    }

    public static Supplier<PassBudget> ofTests(long tests) {
        return () -> new PassBudget(tests);
    }

    protected boolean exhausted() {
        return testsLeft <= 0;
    }

    /** Whether no number of tests could use it up. */
    protected boolean boundless() {
        return testsLeft > Settings.UNLIMITED / 2;
    }

    /** Asked before each search. A job that is turned away is not tested. */
    protected boolean admits(QueueEntry entry) {
        return true;
    }

    /** Why nothing may be kept for a job, whatever the stage does with others; or null. */
    protected @Nullable Reason withholdsPromise(QueueEntry entry, SchedulerState state) {
        return null;
    }

    protected void countTest() {
        testsLeft--;
    }

    /** Asked for the starts that come after the walk. */
    protected boolean allowsStart() {
        return true;
    }

    protected void countStart() {}

    protected void countPromise(QueueEntry entry) {}

    /** Notes time that the scheduler has spent. */
    public void spend(long micros) {}

    public void end() {
        testsLeft = 0;
    }
}
