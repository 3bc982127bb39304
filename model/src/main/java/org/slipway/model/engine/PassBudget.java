package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.SlurmSettings;

/** How much of a pass is left: in all, and for each user, partition and association. */
final class PassBudget {
    private static final long MICROS = 1_000_000;

    /** A count for each group of jobs, with the most that one may reach. */
    private record Cap(long most, Function<QueueEntry, Object> group, Map<Object, Long> counts) {
        boolean reached(QueueEntry entry) {
            return counts.getOrDefault(group.apply(entry), 0L) >= most;
        }

        void count(QueueEntry entry) {
            counts.merge(group.apply(entry), 1L, Long::sum);
        }
    }

    private final List<Cap> testCaps = new ArrayList<>();
    private final List<Cap> promiseCaps = new ArrayList<>();
    private final long testsInTime;
    private final long mostMicros;
    private final long mostStarts;
    private final long leastAge;
    private final long leastPriority;
    private Stage stage;
    private long tested;
    private long promised;
    private long started;
    private long micros;
    private boolean over;

    PassBudget(Policy policy) {
        boolean slurm = SlurmSettings.usesSlurmTable(policy);
        cap(
                testCaps,
                slurm,
                policy.get(SlurmSettings.TESTS_PER_USER),
                entry -> entry.record.owner().user());
        cap(
                testCaps,
                slurm,
                policy.get(SlurmSettings.TESTS_PER_PARTITION),
                entry -> entry.ask.demand().partition());
        cap(
                testCaps,
                slurm,
                policy.get(SlurmSettings.TESTS_PER_USER_PARTITION),
                entry -> List.of(entry.record.owner().user(), entry.ask.demand().partition()));
        cap(
                testCaps,
                slurm,
                policy.get(SlurmSettings.TESTS_PER_ASSOCIATION),
                entry -> List.of(
                        entry.record.owner().user(), entry.record.owner().account()));
        cap(
                promiseCaps,
                slurm,
                policy.get(SlurmSettings.PROMISES_PER_PARTITION),
                entry -> entry.ask.demand().partition());
        cap(
                promiseCaps,
                slurm && policy.get(SlurmSettings.ONE_PROMISE),
                1,
                entry -> entry.record.taskCount() > 1 ? new Object() : entry.job);
        long seconds = policy.get(SlurmSettings.PASS_TIME) > 0
                ? policy.get(SlurmSettings.PASS_TIME)
                : policy.get(SlurmSettings.INTERVAL);
        mostMicros = seconds > 0 ? seconds * MICROS : Settings.UNLIMITED;
        long cost = policy.get(SlurmSettings.TEST_COST);
        testsInTime = slurm && cost > 0 && seconds > 0 ? Math.max(1, seconds * MICROS / cost) : Settings.UNLIMITED;
        mostStarts =
                slurm && policy.get(SlurmSettings.STARTS) > 0 ? policy.get(SlurmSettings.STARTS) : Settings.UNLIMITED;
        leastAge = slurm ? policy.get(SlurmSettings.LEAST_AGE) : 0;
        leastPriority = slurm ? policy.get(SlurmSettings.LEAST_PRIORITY) : 0;
        stage = Stage.planning(policy);
    }

    private static void cap(List<Cap> caps, boolean applies, long most, Function<QueueEntry, Object> group) {
        if (applies && most > 0) {
            caps.add(new Cap(most, group, new HashMap<>()));
        }
    }

    void begin(Stage next, long alreadyPromised) {
        stage = next;
        tested = 0;
        started = 0;
        micros = 0;
        over = false;
        promised = alreadyPromised;
        for (int i = 0; i < testCaps.size() + promiseCaps.size(); i++) {
            (i < testCaps.size() ? testCaps.get(i) : promiseCaps.get(i - testCaps.size()))
                    .counts()
                    .clear();
        }
    }

    boolean exhausted() {
        return over
                || tested >= stage.tests()
                || (stage.backfills() && (tested >= testsInTime || started >= mostStarts || micros >= mostMicros));
    }

    /** Takes one test from the job's user, partition and association, unless one of them has none left. */
    boolean takeTest(QueueEntry entry) {
        if (testCaps.isEmpty() || !stage.backfills()) {
            return true;
        }
        if (testCaps.stream().anyMatch(cap -> cap.reached(entry))) {
            return false;
        }
        testCaps.forEach(cap -> cap.count(entry));
        return true;
    }

    /** Whether a job is too young or too low to hold nodes for itself, in backfill or in the main scheduler. */
    boolean tooLowToReserve(QueueEntry entry, SchedulerState state) {
        return (leastAge > 0
                        && state.now()
                                        - Math.max(
                                                entry.record.submit(),
                                                entry.record.gates().begin())
                                < leastAge)
                || (leastPriority > 0 && state.priority(entry) < leastPriority);
    }

    boolean promisesLeft() {
        return promised < stage.depth();
    }

    boolean mayPromise(QueueEntry entry) {
        return promisesLeft() && (promiseCaps.isEmpty() || promiseCaps.stream().noneMatch(cap -> cap.reached(entry)));
    }

    void end() {
        over = true;
    }

    void spend(long more) {
        micros += more;
    }

    /** From here on, a job gets a start now or nothing. */
    void stopPromising() {
        promised = stage.depth();
    }

    void countTest() {
        tested++;
    }

    void countStart() {
        started++;
    }

    void countPromise(QueueEntry entry) {
        promised++;
        promiseCaps.forEach(cap -> cap.count(entry));
    }
}
