package org.slipway.model.sched.availability;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Outage;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Unready;
import org.slipway.model.time.Times;

/** Which nodes are switched off as a run goes, and when those that a job has woken are up. */
public final class Sleepers {
    /** For each node that can sleep: when it does, and when it has last booted. */
    public record Saved(Map<Integer, Long> asleepFrom, Map<Integer, Long> upAt) {
        public static final Saved UNCHANGED = new Saved(Map.of(), Map.of());
    }

    private final Cluster cluster;
    private final long bootTime;
    private final Map<Integer, Long> asleepFrom = new HashMap<>();
    private final Map<Integer, Long> upAt;
    private final Map<Integer, Integer> jobs = new HashMap<>();
    private final NodeMask asleep;
    private final List<Outage> reboots;
    private final NodeMask rebooting;

    public Sleepers(SearchContext context, long bootTime, Saved from, long now) {
        Hardware hardware = context.hardware();
        cluster = hardware.cluster();
        reboots = context.reboots();
        rebooting = new NodeMask(hardware.nodes());
        this.bootTime = bootTime;
        hardware.powerSaving()
                .forEach(node -> asleepFrom.put(
                        node,
                        from.asleepFrom()
                                .getOrDefault(node, cluster.node(node).power().asleepFrom())));
        upAt = new HashMap<>(from.upAt());
        asleep = new NodeMask(hardware.nodes());
        advance(now);
    }

    public Saved save() {
        return asleepFrom.isEmpty() ? Saved.UNCHANGED : new Saved(Map.copyOf(asleepFrom), Map.copyOf(upAt));
    }

    /** It is kept up to date, and is null if no node can sleep or reboots. */
    public @Nullable Unready unready() {
        return asleepFrom.isEmpty() && reboots.isEmpty() ? null : new Unready(asleep, rebooting);
    }

    public void advance(long now) {
        if (!reboots.isEmpty()) {
            rebooting.clear();
            reboots.stream().filter(reboot -> reboot.end() > now).forEach(reboot -> rebooting.add(reboot.nodes()));
        }
        if (!asleepFrom.isEmpty()) {
            asleepFrom.forEach((node, time) -> asleep.set(node, time <= now));
        }
    }

    /** Wakes the nodes of a job that starts now, and returns how long it must wait for the last of them. */
    public long wake(NodeSet nodes, long now) {
        if (asleepFrom.isEmpty()) {
            return 0;
        }
        nodes.stream().filter(asleep::has).forEach(node -> upAt.put(node, now + bootTime));
        return nodes.stream()
                .mapToLong(node -> upAt.getOrDefault(node, now) - now)
                .reduce(0, Math::max);
    }

    /** Counts a job onto its nodes ({@code sign} 1), or off them (-1). */
    public void count(NodeSet nodes, int sign, long now) {
        if (!asleepFrom.isEmpty()) {
            nodes.stream().filter(asleepFrom::containsKey).forEach(node -> {
                long idleFor = cluster.node(node).power().sleepsAfter();
                boolean stays = jobs.merge(node, sign, Integer::sum) > 0 || idleFor == Times.FOREVER;
                asleepFrom.put(node, stays ? Times.FOREVER : now + Math.max(1, idleFor));
                asleep.set(node, false);
            });
        }
    }
}
