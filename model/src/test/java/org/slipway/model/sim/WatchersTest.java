package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.AdvanceReservation;

class WatchersTest {
    /** Writes down all that it hears. It wants so many jobs of each pass, and is full after so many seconds. */
    static class Log implements Watcher {
        final List<Object> heard = new ArrayList<>();
        private final int depth;
        private int secondsLeft;
        private int jobs;

        Log(int depth, int seconds) {
            this.depth = depth;
            secondsLeft = seconds;
        }

        @Override
        public boolean wantsMore() {
            return jobs < depth;
        }

        @Override
        public boolean full() {
            return secondsLeft == 0;
        }

        @Override
        public void passBegins(boolean planning) {
            jobs = 0;
            heard.add(planning);
        }

        @Override
        public void started(Place place, Plan.Slot slot) {
            heard.add(List.of("started", slot));
        }

        @Override
        public void ended(Plan.Slot slot, long at) {
            heard.add(List.of("ended", slot, at));
        }

        @Override
        public void promised(Place place, Plan.Slot slot) {
            heard.add(List.of("promised", slot));
        }

        @Override
        public void skipped(Place place, Reason reason, Supplier<PendingDetail> detail) {
            jobs++;
            heard.add(List.of(place.job(), reason, detail.get()));
        }

        @Override
        public void settled(long now, long next, Cluster cluster, List<AdvanceReservation> occurrences) {
            secondsLeft--;
            heard.add(List.of(now, next));
        }

        static List<Log> assorted() {
            return List.of(new Log(0, -1), new Log(2, -1), new Log(Integer.MAX_VALUE, -1), new Log(4, 3));
        }
    }

    private static Run watch(Scenario scenario, List<Log> logs) {
        return new Simulator(
                        scenario,
                        logs.stream().<Watcher.Maker>map(log -> subject -> log).toList())
                .finish();
    }

    @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
    void eachOfSeveralWatchersHearsWhatItWouldAlone(@ForAll long seed) {
        Scenario scenario = RandomSites.eccentric(seed);
        List<Log> together = Log.assorted();
        List<Log> alone = Log.assorted();
        watch(scenario, together);
        alone.forEach(log -> watch(scenario, List.of(log)));
        for (int i = 0; i < alone.size(); i++) {
            assertThat(together.get(i).heard).isNotEmpty().isEqualTo(alone.get(i).heard);
        }
        assertThat(together.get(3).secondsLeft).isNotNegative();
    }

    @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
    void watchingDoesNotChangeTheRun(@ForAll long seed) {
        Scenario scenario = RandomSites.eccentric(seed);
        Run plain = new Simulator(scenario).finish();
        Run watched = watch(scenario, Log.assorted());
        assertThat(watched.refusals()).isEqualTo(plain.refusals());
        for (int task = 0; task < plain.tasks().count(); task++) {
            assertThat(watched.start(task)).isEqualTo(plain.start(task));
            assertThat(watched.end(task)).isEqualTo(plain.end(task));
            assertThat(watched.allocation(task)).isEqualTo(plain.allocation(task));
        }
        for (long time : List.of(plain.begin(), (plain.begin() + plain.end()) / 2)) {
            assertThat(watched.planAt(time)).isEqualTo(plain.planAt(time));
        }
    }
}
