package org.slipway.model.schedulers.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PassBudget;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.accounting.QosRules;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;

/** The {@code SchedulerParameters} that end a pass early, or keep a job from being tested or promised. */
final class SlurmBudget {
    private static final long MICROS = 1_000_000;

    /** The most jobs of each group. */
    private record Cap(long most, Function<QueueEntry, Object> group) {}

    private final List<Cap> testCaps = new ArrayList<>();
    private final List<Cap> promiseCaps = new ArrayList<>();
    private final List<Cap> mainCaps = new ArrayList<>();
    private final QosRules qos;
    private final long mostTests;
    private final long mostMicros;
    private final long mostStarts;
    private final long mostMainStarts;
    private final long leastAge;
    private final long leastPriority;

    SlurmBudget(Snapshot site) {
        Policy policy = site.actingPolicy();
        qos = new QosRules(site);
        ToLongFunction<Setting<Long>> inForce = setting -> setting.applies().test(policy) ? policy.get(setting) : 0;
        Function<QueueEntry, Object> user = entry -> entry.record.owner().user();
        Function<QueueEntry, Object> partition = entry -> entry.request.demand().partition();
        testCaps.add(new Cap(inForce.applyAsLong(SlurmSettings.TESTS_PER_USER), user));
        testCaps.add(new Cap(inForce.applyAsLong(SlurmSettings.TESTS_PER_PARTITION), partition));
        testCaps.add(new Cap(
                inForce.applyAsLong(SlurmSettings.TESTS_PER_USER_PARTITION),
                entry -> List.of(user.apply(entry), partition.apply(entry))));
        testCaps.add(new Cap(
                inForce.applyAsLong(SlurmSettings.TESTS_PER_ASSOCIATION),
                entry -> List.of(user.apply(entry), entry.record.owner().account())));
        promiseCaps.add(
                new Cap(inForce.applyAsLong(SlurmSettings.PROMISES_PER_PARTITION), entry -> entry.partition.name()));
        if (SlurmSettings.usesSlurmTable(policy) && policy.get(SlurmSettings.ONE_PROMISE)) {
            promiseCaps.add(new Cap(1, entry -> entry.record.taskCount() > 1 ? new Object() : entry.job));
        }
        mainCaps.add(new Cap(inForce.applyAsLong(PassSettings.MAIN_PER_PARTITION), partition));
        mainCaps.removeIf(cap -> cap.most() == 0);
        testCaps.removeIf(cap -> cap.most() == 0);
        promiseCaps.removeIf(cap -> cap.most() == 0);
        long seconds = policy.get(SlurmSettings.PASS_TIME) > 0
                ? policy.get(SlurmSettings.PASS_TIME)
                : policy.get(SlurmSettings.INTERVAL);
        long cost = inForce.applyAsLong(SlurmSettings.TEST_COST);
        long starts = inForce.applyAsLong(SlurmSettings.STARTS);
        mostMicros = seconds > 0 ? seconds * MICROS : Settings.UNLIMITED;
        mostTests = Math.min(
                policy.get(Settings.JOBS_TESTED),
                cost > 0 && seconds > 0 ? Math.max(1, mostMicros / cost) : Settings.UNLIMITED);
        mostStarts = starts > 0 ? starts : Settings.UNLIMITED;
        long mainStarts = inForce.applyAsLong(PassSettings.MAIN_STARTS);
        mostMainStarts = mainStarts > 0 ? mainStarts : Settings.UNLIMITED;
        leastAge = inForce.applyAsLong(SlurmSettings.LEAST_AGE);
        leastPriority = inForce.applyAsLong(SlurmSettings.LEAST_PRIORITY);
    }

    PassBudget ofMain(long tests) {
        return new Main(tests, mostMainStarts, mainCaps);
    }

    PassBudget ofBackfill() {
        return new Backfill();
    }

    private class Main extends PassBudget {
        private final List<Cap> tested;
        private final Map<List<Object>, Long> counts = new HashMap<>();
        private long startsLeft;

        Main(long tests, long starts, List<Cap> tested) {
            super(tests);
            startsLeft = starts;
            this.tested = tested;
        }

        @Override
        protected boolean exhausted() {
            return super.exhausted() || !allowsStart();
        }

        @Override
        protected boolean boundless() {
            return super.boundless() && tested.isEmpty();
        }

        /** Takes one test from the job's user, partition and association, unless one of them has none left. */
        @Override
        protected boolean admits(QueueEntry entry) {
            boolean admitted = !reached(tested, entry);
            if (admitted) {
                count(tested, entry);
            }
            return admitted;
        }

        /** A job that is too young or too low holds no nodes for itself, in the main scheduler as in backfill. */
        @Override
        protected @Nullable Reason withholdsPromise(QueueEntry entry, SchedulerState state) {
            long eligible = Math.max(entry.record.submit(), entry.record.gates().begin());
            boolean young = leastAge > 0 && state.now() - eligible < leastAge;
            long own = qos.leastPriority(entry.record, entry.partition);
            long least = own > 0 ? own : leastPriority;
            return young || (least > 0 && state.priority(entry) < least) ? Reason.TOO_LOW : null;
        }

        @Override
        protected boolean allowsStart() {
            return startsLeft > 0;
        }

        @Override
        protected void countStart() {
            startsLeft--;
        }

        boolean reached(List<Cap> caps, QueueEntry entry) {
            return !caps.isEmpty()
                    && caps.stream().anyMatch(cap -> counts.getOrDefault(key(cap, entry), 0L) >= cap.most());
        }

        void count(List<Cap> caps, QueueEntry entry) {
            for (Cap cap : caps) {
                counts.merge(key(cap, entry), 1L, Long::sum);
            }
        }

        private List<Object> key(Cap cap, QueueEntry entry) {
            return List.of(cap, cap.group().apply(entry));
        }
    }

    private final class Backfill extends Main {
        private long micros;

        /** The last job taken, if it prefers some nodes and has not started. It is queued twice: with those, and without. */
        private @Nullable QueueEntry queuedTwice;

        Backfill() {
            super(mostTests, mostStarts, testCaps);
        }

        @Override
        protected boolean exhausted() {
            return super.exhausted() || micros >= mostMicros;
        }

        @Override
        protected boolean admits(QueueEntry entry) {
            if (queuedTwice != null && super.admits(queuedTwice)) {
                countTest();
            }
            boolean admitted = super.admits(entry);
            queuedTwice = admitted && entry.request.preference() != null ? entry : null;
            return admitted;
        }

        @Override
        protected void countStart() {
            super.countStart();
            queuedTwice = null;
        }

        @Override
        protected @Nullable Reason withholdsPromise(QueueEntry entry, SchedulerState state) {
            if (queuedTwice != null && reached(testCaps, entry)) {
                return Reason.NOT_TESTED;
            }
            Reason low = super.withholdsPromise(entry, state);
            return low == null && reached(promiseCaps, entry) ? Reason.DEPTH : low;
        }

        @Override
        protected void countPromise(QueueEntry entry) {
            count(promiseCaps, entry);
        }

        @Override
        public void spend(long more) {
            micros += more;
        }
    }
}
