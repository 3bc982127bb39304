package org.slipway.model.io;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.SeriesSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.Times;

/**
 * A capture that has just been taken of a cluster that is being watched.
 *
 * @param input its snapshot, with the latest of the earlier ones beside it
 * @param slips a sentence for each promise that has slipped by more than was allowed, the worst first
 */
public record Arrival(Input input, List<String> slips) {
    public static final long USUAL_SLIP = 30 * Times.MINUTE;
    /** The older snapshots stay on the disk. */
    private static final int MOST_HELD = 100;

    /** The first of a series. */
    public static Arrival first(Path folder) {
        return new Arrival(Inputs.open(folder.toString()), List.of());
    }

    /** It begins a new series unless {@code known} has earlier snapshots of the same cluster. */
    public static Arrival after(Input known, Path folder, long allowed) {
        Input fresh = Inputs.open(folder.toString());
        List<Input> earlier = known.series().stream()
                .filter(one -> one.snapshot().now() < fresh.snapshot().now() && sameCluster(one, fresh))
                .toList();
        if (earlier.isEmpty()) {
            return new Arrival(fresh, List.of());
        }
        List<Input> held = earlier.subList(Math.max(0, earlier.size() - MOST_HELD), earlier.size());
        PromiseHistory history = SeriesSlips.of(List.of(held.get(held.size() - 1), fresh));
        List<String> slips = history.slips().stream()
                .filter(slip -> slip.delay() > allowed || slip.to() == Times.NONE)
                .sorted(Comparator.comparingLong(Slip::delay).reversed())
                .map(slip -> "Job " + history.jobs().get(slip.job()).id() + " was promised "
                        + fresh.snapshot().timeBase().brief(slip.from()) + ". " + slip.sentence())
                .toList();
        return new Arrival(fresh.withTitle(known.title()).withOthers(held), slips);
    }

    private static boolean sameCluster(Input one, Input other) {
        Cluster cluster = other.snapshot().cluster();
        // Without its configuration, a cluster goes by the name of its folder.
        boolean named = cluster.name().equals(one.snapshot().cluster().name())
                || cluster.name().equals(other.title());
        return named
                && !one.snapshot().replays()
                && !one.title().startsWith(Sample.PREFIX)
                && one.snapshot().cluster().nodes().stream().anyMatch(node -> cluster.find(node.name()) >= 0);
    }
}
