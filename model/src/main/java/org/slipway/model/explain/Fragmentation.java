package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.BlockOption;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/**
 * How much of a torus is free at one time, and how much of that one job could have.
 *
 * @param free the midplanes that are up, sound, idle and in no advance reservation
 * @param largest the largest free block, for a job that asks for nothing but a size
 */
public record Fragmentation(long at, int free, Optional<BlockOption> largest) {
    /** Once a pass has started its jobs. Empty for an ordinary cluster. */
    public static Optional<Fragmentation> of(Run run, Plan plan) {
        return run.blocksAt(plan.at()).map(catalogue -> of(run, catalogue, plan.at(), held(run, plan)));
    }

    /** At evenly spaced times over the run so far, up to its last start, after which it only drains; none for an ordinary cluster. */
    public static List<Fragmentation> overTime(Run run, int samples) {
        if (run.blocksAt(run.begin()).isEmpty()) {
            return List.of();
        }
        long lastStart = IntStream.range(0, run.tasks().count())
                .mapToLong(run::start)
                .max()
                .orElse(Times.NONE);
        long step = Math.max(
                1, (Math.min(lastStart > run.begin() ? lastStart : run.end(), run.reached()) - run.begin()) / samples);
        List<List<Block>> running =
                Stream.<List<Block>>generate(ArrayList::new).limit(samples).toList();
        for (int task = 0; task < run.tasks().count(); task++) {
            long first = run.start(task) == Times.NONE
                    ? samples
                    : Times.ceiling(Math.max(0, run.start(task) - run.begin()), step) / step;
            for (long sample = first; sample < samples && run.begin() + sample * step < run.end(task); sample++) {
                running.get((int) sample).add(run.allocation(task).block());
            }
        }
        List<Fragmentation> all = new ArrayList<>();
        for (int sample = 0; sample < samples; sample++) {
            long time = run.begin() + sample * step;
            all.add(of(run, run.blocksAt(time).orElseThrow(), time, held(run, time, running.get(sample).stream())));
        }
        return all;
    }

    private static Fragmentation of(Run run, BlockCatalogue catalogue, long time, List<Block> held) {
        NodeSet idle =
                run.clusterAt(time).up().minus(NodeSet.unionOf(held.stream().map(Block::nodes)));
        long free =
                idle.stream().filter(node -> catalogue.failedParts(node) == 0).count();
        return new Fragmentation(time, (int) free, catalogue.largestBeside(held, block -> true));
    }

    /** The blocks of the jobs under way, and the advance reservations that are in force. */
    public static List<Block> held(Run run, Plan plan) {
        return held(
                run, plan.at(), plan.underWay().map(slot -> slot.allocation().block()));
    }

    private static List<Block> held(Run run, long time, Stream<Block> running) {
        Stream<Block> reserved = run.reservationsAt(time).stream()
                .filter(one -> one.overlaps(time, time + 1))
                .map(one -> new Block(one.nodes(), Wiring.NONE));
        return Stream.concat(running, reserved).toList();
    }

    /** The size of the largest block in midplanes, which is a fraction for a small one. */
    public double largestSize() {
        return largest.map(option -> (double) option.block().size() / Wiring.PARTS)
                .orElse(0.0);
    }
}
