package org.slipway.model.study.tune;

import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Score;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The futures that a policy is tried on. The search sees some of them, and its winner is confirmed on the others. */
final class Draws {
    private static final int SEARCHED = 5;
    private static final int UNSEEN = 8;
    private static final int FEWEST_WEEKS = 8;
    private static final long WEEK = 7 * Times.DAY;

    private final Scenario site;
    private final AssumedFuture future;

    /** The weeks with jobs of a replayed history that is long enough to be split into them; else none. */
    private final List<Integer> weeks;

    Draws(Scenario site, Past past) {
        this.site = site;
        future = AssumedFuture.busy(List.of(site), past);
        List<Integer> busy = site.base().replays() && site.periods().size() == 1
                ? site.edited().jobs().stream()
                        .map(this::week)
                        .distinct()
                        .sorted()
                        .toList()
                : List.of();
        weeks = busy.size() < FEWEST_WEEKS ? List.of() : busy;
    }

    private int week(Job job) {
        return (int) (Math.max(0, job.submit() - site.edited().now()) / WEEK);
    }

    List<Integer> searched() {
        return weeks.isEmpty() ? IntStream.range(0, SEARCHED).boxed().toList() : everyOtherWeek(0);
    }

    List<Integer> unseen() {
        return weeks.isEmpty()
                ? IntStream.range(SEARCHED, SEARCHED + UNSEEN).boxed().toList()
                : everyOtherWeek(1);
    }

    /** Those that every candidate gets, to find the few that deserve the rest. */
    List<Integer> screening() {
        return searched().subList(0, Math.max(1, searched().size() / 4));
    }

    private List<Integer> everyOtherWeek(int first) {
        return IntStream.iterate(first, i -> i < weeks.size(), i -> i + 2)
                .mapToObj(weeks::get)
                .toList();
    }

    Score score(Scenario scenario, int draw) {
        return Score.of(Trials.finish(draw(scenario, draw)), future);
    }

    Scenario draw(Scenario scenario, int draw) {
        if (weeks.isEmpty()) {
            return future.draw(scenario, draw);
        }
        return scenario.realised(scenario.edited().jobs().stream()
                .filter(job -> week(job) == draw)
                .map(job -> job.submittedAt(job.submit() - draw * WEEK))
                .toList());
    }

    String basis() {
        return weeks.isEmpty()
                ? future.sentence() + " The search saw " + SEARCHED + " futures, and the figures are means over "
                        + UNSEEN + " others. In each, " + future.basis(site) + "."
                : "The search saw every other week of the history, and the figures are means over the "
                        + unseen().size() + " weeks between. Each week starts on an empty machine.";
    }
}
