package org.slipway.views.drawing.gantt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slipway.model.resource.Resource;
import org.slipway.model.sim.Run;
import org.slipway.views.drawing.Group;

/** A run's bars in one group, found by time. */
final class RunRows {
    /** What a row holds over time: tasks that started in order, and backfilled ones. */
    record RowUsage(UseCurve inOrder, UseCurve backfilled) {}

    private static final int MOST_ROWS_KEPT = 400;

    private final Run run;
    private final List<Bar> bars = new ArrayList<>();
    private final long[] starts;
    /** The latest end among the bars up to each one, which never falls. */
    private final long[] latestEnds;

    private final Map<Integer, RowUsage> rows = new HashMap<>();

    RunRows(Run run, int[] tasksByStart, Group group, Resource measure) {
        this.run = run;
        Lanes lanes = new Lanes(run.snapshot().cluster(), group, measure);
        for (int task : tasksByStart) {
            lanes.place(task, run.start(task), run.end(task), run.allocation(task), bars::add);
        }
        starts = new long[bars.size()];
        latestEnds = new long[bars.size()];
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < starts.length; i++) {
            Bar bar = bars.get(i);
            latest = Math.max(latest, bar.end());
            starts[i] = bar.start();
            latestEnds[i] = latest;
        }
    }

    /** Every bar that touches {@code [from, to]}, among some that ended earlier. */
    List<Bar> near(double from, double to) {
        int first = countBelow(latestEnds, from);
        return bars.subList(first, Math.max(first, countBelow(starts, Math.floor(to) + 1)));
    }

    int startingWithin(TimeSpan span) {
        return countBelow(starts, span.to()) - countBelow(starts, span.from());
    }

    private static int countBelow(long[] sorted, double value) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Of so many rows from a first. Those that are not known yet are summed in one walk over the bars. */
    List<RowUsage> usage(int first, int count) {
        if (rows.size() > MOST_ROWS_KEPT + count) {
            rows.clear();
        }
        IntSummaryStatistics unknown = IntStream.range(first, first + count)
                .filter(row -> !rows.containsKey(row))
                .summaryStatistics();
        if (unknown.getCount() > 0) {
            sum(unknown.getMin(), unknown.getMax() + 1);
        }
        return IntStream.range(first, first + count)
                .mapToObj(row -> requireNonNull(rows.get(row)))
                .toList();
    }

    private void sum(int from, int to) {
        UseCurve.Builder[] inOrder = new UseCurve.Builder[to - from];
        UseCurve.Builder[] backfilled = new UseCurve.Builder[to - from];
        Arrays.setAll(inOrder, row -> new UseCurve.Builder());
        Arrays.setAll(backfilled, row -> new UseCurve.Builder());
        for (Bar bar : bars) {
            UseCurve.Builder[] own = run.backfilled(bar.task()) ? backfilled : inOrder;
            for (int row = Math.max(from, (int) bar.top()); row < to && row < bar.bottom(); row++) {
                own[row - from].add(
                        bar.start(), bar.end(), Math.min(bar.bottom(), row + 1.0) - Math.max(bar.top(), row));
            }
        }
        for (int row = from; row < to; row++) {
            rows.put(row, new RowUsage(inOrder[row - from].build(), backfilled[row - from].build()));
        }
    }
}
