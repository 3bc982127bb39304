package org.slipway.model.study.tune;

import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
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
    /** The number of a draw that is the first one with only the arrivals of its first hours. */
    private static final int OPENING = -1;

    private static final long OPENING_LENGTH = 6 * Times.HOUR;

    /** With fewer tasks than this, a whole draw is quick enough to screen on. */
    private static final int MANY_TASKS = 5000;

    private static final long WEEK = 7 * Times.DAY;

    private final Scenario site;
    private final AssumedFuture future;

    /** The weeks with jobs of a replayed history that is long enough to be split into them; else none. */
    private final List<Integer> weeks;

    private final boolean costly;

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
        Snapshot first = draw(site, searched().get(0)).edited();
        costly = weeks.isEmpty()
                && !site.base().replays()
                && first.policy().get(Settings.LOAD) == 0
                && first.jobs().stream().mapToLong(Job::taskCount).sum() > MANY_TASKS;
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
        return costly
                ? List.of(OPENING)
                : searched().subList(0, Math.max(1, searched().size() / 4));
    }

    /** Those that the few get, before any gets them all. */
    List<Integer> heats() {
        return searched().subList(0, searched().size() / 2);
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
        if (draw == OPENING) {
            Scenario whole = future.draw(scenario, 0);
            long until = site.base().now() + OPENING_LENGTH;
            return whole.realised(whole.edited().jobs().stream()
                    .filter(job -> job.submit() <= until)
                    .toList());
        }
        if (weeks.isEmpty()) {
            return future.draw(scenario, draw);
        }
        return scenario.realised(scenario.edited().jobs().stream()
                        .filter(job -> week(job) == draw)
                        .toList())
                .earlierBy(draw * WEEK);
    }

    String basis() {
        return weeks.isEmpty()
                ? future.sentence() + " The search saw " + SEARCHED + " futures, and the figures are means over "
                        + UNSEEN + " others. In each, " + future.basis(site) + "."
                : "The search saw every other week of the history, and the figures are means over the "
                        + unseen().size() + " weeks between. Each week after the first starts on an empty machine.";
    }
}
