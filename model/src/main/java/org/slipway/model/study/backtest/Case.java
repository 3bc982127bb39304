package org.slipway.model.study.backtest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Trials;

/** The question, at a time, of how much longer a job will wait. */
@SuppressWarnings("ArrayRecordComponent") // A learner takes its rows as arrays, and cases are never compared.
record Case(Visit visit, long at, float[] features) {

    private static final int BATCH = 500;

    /** Not to be looked at before the job has started. */
    double answer() {
        return LogError.logOf((double) (visit.start() - at));
    }

    double rehearsed() {
        return LogError.logOf(features[features.length - 1]);
    }

    /** Collects questions as a record goes by. */
    static final class Collector {
        private final Trials trials;
        private final List<Case> cases = new ArrayList<>();
        private final List<Rehearsal> unrun = new ArrayList<>();
        private final Map<Integer, Cluster> pools = new ConcurrentHashMap<>();

        Collector(Trials trials) {
            this.trials = trials;
        }

        void ask(Observer seen, Visit visit) {
            cases.add(new Case(visit, seen.now(), Features.of(seen, visit)));
            unrun.add(Rehearsal.of(seen, visit));
            if (unrun.size() == BATCH) {
                rehearse();
            }
        }

        private void rehearse() {
            List<Long> waits = trials.map(unrun, rehearsal -> rehearsal.waited(pools));
            for (int i = 0; i < waits.size(); i++) {
                float[] features = cases.get(cases.size() - waits.size() + i).features();
                features[features.length - 1] = waits.get(i);
            }
            unrun.clear();
        }

        List<Case> cases() {
            rehearse();
            return cases;
        }
    }
}
