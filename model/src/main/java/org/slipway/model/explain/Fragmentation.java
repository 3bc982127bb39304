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
import org.slipway.model.workload.AdvanceReservation;

/**
 * How much of a torus is free at one time, and how much of that one job could have.
 *
 * @param free the midplanes that are up, sound, idle and in no advance reservation
 * @param largest the largest free block, for a job that asks for nothing but a size
 */
public record Fragmentation(long at, int free, Optional<BlockOption> largest) {
    /** Once a pass has started its jobs. Empty for an ordinary cluster. */
    public static Optional<Fragmentation> of(Run run, Plan plan) {
        return run.blocksAt(plan.at())
                .map(catalogue -> of(
                        run,
                        catalogue,
                        plan.at(),
                        plan.underWay().map(slot -> slot.allocation().block())));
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
        List<List<Block>> held =
                Stream.<List<Block>>generate(ArrayList::new).limit(samples).toList();
        for (int task = 0; task < run.tasks().count(); task++) {
            long first = run.start(task) == Times.NONE
                    ? samples
                    : Times.ceiling(Math.max(0, run.start(task) - run.begin()), step) / step;
            for (long sample = first; sample < samples && run.begin() + sample * step < run.end(task); sample++) {
                held.get((int) sample).add(run.allocation(task).block());
            }
        }
        return IntStream.range(0, samples)
                .boxed()
                .flatMap(sample -> {
                    long time = run.begin() + sample * step;
                    return run
                            .blocksAt(time)
                            .map(catalogue -> of(run, catalogue, time, held.get(sample).stream()))
                            .stream();
                })
                .toList();
    }

    private static Fragmentation of(Run run, BlockCatalogue catalogue, long time, Stream<Block> running) {
        List<Block> held = held(run, time, running);
        NodeSet idle =
                held.stream().map(Block::nodes).reduce(run.clusterAt(time).up(), NodeSet::minus);
        return new Fragmentation(
                time,
                (int) idle.stream()
                        .filter(node -> catalogue.failedParts(node) == 0)
                        .count(),
                catalogue.largestBeside(held, block -> true));
    }

    /** Some running jobs' blocks, and the advance reservations that are in force. */
    public static List<Block> held(Run run, long time, Stream<Block> running) {
        return Stream.concat(
                        running,
                        AdvanceReservation.seenAt(
                                        time, run.begin(), run.snapshot().occurrences())
                                .stream()
                                .filter(one -> one.overlaps(time, time + 1))
                                .map(one -> new Block(one.nodes(), Wiring.NONE)))
                .toList();
    }

    /** The size of the largest block in midplanes, which is a fraction for a small one. */
    public double largestSize() {
        return largest.map(option -> (double) option.block().size() / Wiring.PARTS)
                .orElse(0.0);
    }
}
