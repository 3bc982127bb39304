package org.slipway.model.study;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.Probe;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * When each waiting task may start, over sampled futures.
 *
 * @param learning what was learned from a history and how well that did, or why nothing was; empty where there is none
 */
public record Forecast(int runs, String basis, List<Entry> entries, String learning) {
    public static final int USUAL_RUNS = 21;

    /** A time is {@link Times#NONE} where the task never starts in that many of the runs. */
    public record Entry(String id, Job job, long p10, long p50, long p90, boolean learned) {}

    /** At the snapshot's time or, in a history that is replayed, as things then stand at {@code at}, knowing nothing later. */
    public static Forecast of(Scenario scenario, Past past, long at, int runs, Trials trials) {
        if (runs < 1) {
            throw new BadInputException("at least one run is needed");
        }
        if (!scenario.base().replays()) {
            return of(scenario, new Futures(scenario.base(), past), runs, trials);
        }
        if (scenario.periods().size() > 1) {
            throw new BadInputException("a forecast from a point in a history cannot take edits that have a time");
        }
        return of(trials.one(() -> HistoryCut.at(Trials.until(scenario, at), at)), runs, trials);
    }

    public static Forecast of(HistoryCut cut, int runs, Trials trials) {
        return of(Scenario.of(cut.snapshot()), new Futures(cut.snapshot(), cut.past()), runs, trials);
    }

    private static Forecast of(Scenario scenario, Futures futures, int runs, Trials trials) {
        Tasks tasks = new Tasks(scenario.edited().jobs());
        int[] waiting = IntStream.range(0, tasks.count())
                .filter(task -> tasks.recordOf(task).running() == null
                        && !tasks.recordOf(task).gates().held())
                .toArray();
        List<long[]> starts = trials.map(IntStream.range(0, runs).boxed().toList(), seed -> {
            Probe run = Trials.untilStarted(futures.draw(scenario, seed), waiting);
            return IntStream.of(waiting).mapToLong(run::start).toArray();
        });
        List<Entry> entries = new ArrayList<>();
        for (int task : waiting) {
            int place = entries.size();
            Spread spread = Spread.of(starts.stream()
                    .mapToDouble(run -> run[place] == Times.NONE ? Double.POSITIVE_INFINITY : (double) run[place]));
            entries.add(new Entry(
                    tasks.id(task),
                    tasks.recordOf(task),
                    time(spread.p10()),
                    time(spread.p50()),
                    time(spread.p90()),
                    false));
        }
        return new Forecast(runs, futures.basis(scenario), List.copyOf(entries), "");
    }

    private static long time(double value) {
        return Double.isInfinite(value) ? Times.NONE : (long) value;
    }

    public String sentence() {
        String sampled = runs + " runs in which " + basis + ".";
        if (entries.stream().noneMatch(Entry::learned)) {
            return ("Over " + sampled + " " + learning).strip();
        }
        long others = entries.stream().filter(entry -> !entry.learned()).count();
        return others == 0
                ? learning
                : learning + " For " + Phrases.count(others, "job")
                        + " whose lot the history cannot know, they are over " + sampled;
    }
}
