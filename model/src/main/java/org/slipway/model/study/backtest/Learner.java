package org.slipway.model.study.backtest;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.slipway.model.message.BadInputException;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Spread;
import org.slipway.model.time.Times;

/** Boosted trees that learn, from the cases whose jobs have started, how the real waits differ from what could be seen. */
final class Learner {
    /** With fewer answers than this, the rehearsal stands as it is. */
    private static final int FEWEST = 50;

    private static final int MOST = 10_000;
    private static final int TREES_OF_MEDIAN = 80;
    private static final int TREES_OF_EDGE = 25;

    /** A job that has waited for this long teaches something before it starts. */
    private static final long LONG_ENOUGH = 2 * Times.HOUR;

    private Learner() {}

    /** The logarithms of P10, P50 and P90 for some cases, from what was known of the earlier ones when the first was asked. */
    static List<Spread> foretell(List<Case> earlier, List<Case> asked) {
        long now = asked.get(0).at();
        List<Case> lessons = earlier.subList(Math.max(0, earlier.size() - MOST), earlier.size()).stream()
                .filter(one -> one.visit().start() < now || now - one.at() > LONG_ENOUGH)
                .toList();
        float[] answers = new float[lessons.size()];
        for (int i = 0; i < answers.length; i++) {
            Case one = lessons.get(i);
            // Leaving out those that still wait would teach that waits are short. As a rule they are halfway.
            answers[i] = (float)
                    (one.visit().start() < now ? one.answer() : LogError.logOf(2.0 * (double) (now - one.at())));
        }
        if (lessons.size() < FEWEST) {
            return asked.stream()
                    .map(one -> new Spread(LogError.logOf(0), one.rehearsed(), one.rehearsed() + 1))
                    .toList();
        }
        try {
            return fitted(lessons, answers, asked);
        } catch (XGBoostError e) {
            throw new IllegalStateException(e);
        } catch (LinkageError e) {
            throw new BadInputException(
                    "learning from a history needs the OpenMP library, which did not load; install libgomp1 on Linux, or libomp on macOS");
        }
    }

    private static List<Spread> fitted(List<Case> lessons, float[] answers, List<Case> asked) throws XGBoostError {
        DMatrix known = matrix(lessons);
        DMatrix wanted = matrix(asked);
        try {
            known.setLabel(answers);
            float[][] low = quantile(known, wanted, 0.1, TREES_OF_EDGE);
            float[][] middle = quantile(known, wanted, 0.5, TREES_OF_MEDIAN);
            float[][] high = quantile(known, wanted, 0.9, TREES_OF_EDGE);
            return IntStream.range(0, asked.size())
                    .mapToObj(i -> new Spread(low[i][0], middle[i][0], high[i][0]))
                    .toList();
        } finally {
            known.dispose();
            wanted.dispose();
        }
    }

    private static DMatrix matrix(List<Case> cases) throws XGBoostError {
        int width = cases.get(0).features().length;
        FloatBuffer cells = FloatBuffer.allocate(cases.size() * width);
        cases.forEach(one -> cells.put(one.features()));
        return new DMatrix(cells.array(), cases.size(), width, Float.NaN);
    }

    private static float[][] quantile(DMatrix known, DMatrix wanted, double share, int trees) throws XGBoostError {
        // One thread each keeps the result the same on every machine.
        Map<String, Object> settings = Map.of(
                "objective",
                "reg:quantileerror",
                "quantile_alpha",
                share,
                "nthread",
                1,
                "verbosity",
                0,
                "eta",
                6.0 / trees,
                "max_depth",
                6,
                "max_bin",
                64,
                "min_child_weight",
                10,
                "colsample_bytree",
                0.5);
        Booster booster = XGBoost.train(known, settings, trees, Map.of(), null, null);
        try {
            return booster.predict(wanted);
        } finally {
            booster.dispose();
        }
    }
}
