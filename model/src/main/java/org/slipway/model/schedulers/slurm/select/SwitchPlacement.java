package org.slipway.model.schedulers.slurm.select;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;

/** As Slurm's {@code topology/tree}: leaf switches are filled one by one, each the best fit among the nearest. */
final class SwitchPlacement implements Placement {
    private static final int UNREACHABLE = 1 << 16;

    private final Hardware hardware;
    private final List<Network.Unit> switches;
    private final boolean byCores;
    private final int[] levels;

    /** -1 for a root. Of several parents, the last counts. */
    private final int[] parents;

    private final List<List<Integer>> neighbours = new ArrayList<>();
    private final Map<Integer, int[]> hops = new ConcurrentHashMap<>();

    SwitchPlacement(Hardware hardware, Network network, SlurmVersion version) {
        byCores = version.has(SlurmVersion.Rule.SWITCHES_FIT_BY_CORES);
        this.hardware = hardware;
        switches = network.units();
        levels = new int[switches.size()];
        parents = new int[switches.size()];
        Arrays.fill(parents, -1);
        Map<String, Integer> numbers = new HashMap<>();
        for (Network.Unit unit : switches) {
            numbers.put(unit.name(), neighbours.size());
            neighbours.add(new ArrayList<>());
        }
        for (int above = 0; above < switches.size(); above++) {
            for (String name : switches.get(above).children()) {
                int child = Objects.requireNonNull(numbers.get(name));
                parents[child] = above;
                neighbours.get(above).add(child);
                neighbours.get(child).add(above);
            }
        }
        Arrays.setAll(levels, number -> level(number, numbers));
    }

    private int level(int number, Map<String, Integer> numbers) {
        return switches.get(number).children().stream()
                .mapToInt(child -> 1 + level(Objects.requireNonNull(numbers.get(child)), numbers))
                .max()
                .orElse(0);
    }

    private int[] hopsFrom(int origin) {
        int[] counts = new int[switches.size()];
        Arrays.fill(counts, UNREACHABLE);
        counts[origin] = 0;
        for (Deque<Integer> queue = new ArrayDeque<>(List.of(origin)); !queue.isEmpty(); ) {
            int from = queue.remove();
            for (int to : neighbours.get(from)) {
                if (counts[to] == UNREACHABLE) {
                    counts[to] = counts[from] + 1;
                    queue.add(to);
                }
            }
        }
        return counts;
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        return new Pick(demand, offer).pick();
    }

    /** Whether a pick is on no more leaves than its job is still waiting for. */
    boolean onFewEnough(Demand demand, NodeSet nodes) {
        int most = demand.request().locality().switches();
        return most == 0
                || switches.stream()
                                .filter(unit -> unit.children().isEmpty()
                                        && unit.nodes().intersects(nodes))
                                .count()
                        <= most;
    }

    private final class Pick {
        private final Tally tally;
        private final NodeSet offered;
        private final boolean countsGpus;
        private final long[] rooms = new long[switches.size()];
        private final int[] counts = new int[switches.size()];

        /** From each switch to all those that the job is on, added up. */
        private final long[] distances = new long[switches.size()];

        Pick(Demand demand, Offer offer) {
            tally = new Tally(hardware, demand, offer, true);
            offered = offer.nodes().toSet();
            countsGpus = demand.allocator().countsGpus();
        }

        private NodeSet under(int number, NodeSet nodes) {
            return switches.get(number).nodes().intersection(nodes);
        }

        @Nullable
        NodeSet pick() {
            NodeSet required = tally.picked.toSet();
            int top = top(required);
            if (top < 0 || !required.minus(switches.get(top).nodes()).isEmpty()) {
                return null;
            }
            NodeSet open = tally.takeLightest(under(top, offered));
            NodeSet taken = tally.picked.toSet();
            Arrays.setAll(counts, number -> under(number, open.union(taken)).size());
            for (int number = 0; !taken.isEmpty() && number < switches.size(); number++) {
                if (switches.get(number).nodes().intersects(taken)) {
                    fill(number, levels[number] == 0 ? open : NodeSet.EMPTY);
                }
            }
            while (tally.wantsMore()) {
                int leaf = bestLeaf();
                if (leaf < 0 || tally.allowedNodes <= 0) {
                    return null;
                }
                fill(leaf, open);
            }
            return tally.result();
        }

        /** The highest switch with a required node, or else with enough below it and nothing heavier than need be. */
        private int top(NodeSet required) {
            int top = -1;
            long lightest = Long.MAX_VALUE;
            for (int number = 0; number < switches.size(); number++) {
                NodeSet nodes = under(number, offered);
                // Switches are weighed by their CPUs, of which a job that is sized by its GPUs needs next to none.
                rooms[number] = countsGpus ? Long.MAX_VALUE : tally.room(nodes);
                if (!required.isEmpty()) {
                    top = nodes.intersects(required) && (top < 0 || levels[number] > levels[top]) ? number : top;
                } else if (nodes.size() >= tally.missingNodes
                        && rooms[number] >= tally.missingCores
                        && (top < 0 || (levels[number] >= levels[top] && tally.weights.lightest(nodes) <= lightest))) {
                    top = number;
                    lightest = tally.weights.lightest(nodes);
                }
            }
            return top;
        }

        private void fill(int number, NodeSet open) {
            int[] away = hops.computeIfAbsent(number, SwitchPlacement.this::hopsFrom);
            Arrays.setAll(distances, other -> distances[other] + away[other]);
            int taken = tally.takeFrom(under(number, open));
            for (int above = parents[number]; byCores && above >= 0; above = parents[above]) {
                counts[above] = Math.max(0, counts[above] - taken);
            }
            counts[number] = levels[number] == 0 ? 0 : counts[number];
        }

        /** Each leaf in turn challenges the best so far. A nearer one wins only if it, or a switch above it, has enough. */
        private int bestLeaf() {
            int best = -1;
            for (int leaf = 0; leaf < switches.size(); leaf++) {
                if (levels[leaf] == 0 && counts[leaf] > 0 && distances[leaf] < UNREACHABLE) {
                    best = best < 0 || beats(leaf, best) ? leaf : best;
                }
            }
            return best;
        }

        private boolean beats(int challenger, int best) {
            int mine = challenger;
            int theirs = best;
            while (!suffices(mine)
                    && !suffices(theirs)
                    && parents[mine] != parents[theirs]
                    && Math.min(parents[mine], parents[theirs]) >= 0) {
                mine = parents[mine];
                theirs = parents[theirs];
            }
            int order = suffices(mine) != suffices(theirs)
                    ? Boolean.compare(suffices(mine), suffices(theirs))
                    : counts[mine] == counts[theirs]
                            ? levels[theirs] - levels[mine]
                            : (suffices(mine) ? -1 : 1) * (counts[mine] - counts[theirs]);
            return distances[challenger] == distances[best]
                    ? order > 0
                    : distances[challenger] < distances[best] && (byCores ? suffices(mine) : order >= 0);
        }

        private boolean suffices(int number) {
            return counts[number] >= tally.missingNodes && (!byCores || rooms[number] >= tally.missingCores);
        }
    }
}
