package org.slipway.model.schedulers.pbspro;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.sched.queue.Usage.Saved;
import org.slipway.model.schedulers.pbspro.FairShareTree.Member;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Owner;

/** What each member of the tree has used, with those below it. All of it decays in one step, every so often. */
final class FairShareUsage implements Usage {
    /** PBS lets no usage fall below this. */
    private static final double LEAST = 1;

    private final FairShareTree tree;
    private final Policy policy;
    private final double[] used;
    private final double[] rates;

    FairShareUsage(FairShareTree tree, Policy policy, @Nullable Saved saved) {
        this.tree = tree;
        this.policy = policy;
        used = saved != null
                ? saved.usage().clone()
                : tree.members().stream()
                        .mapToDouble(one -> Math.max(LEAST, one.usage))
                        .toArray();
        rates = new double[used.length];
    }

    /** For one cycle, which charges what it starts and plans in advance. */
    FairShareUsage copy() {
        return new FairShareUsage(tree, policy, save());
    }

    @Override
    public Saved save() {
        return new Saved(used.clone(), new double[0]);
    }

    @Override
    public void hold(Owner owner, String partition, double rate) {
        addUpwards(rates, owner, rate);
    }

    void charge(Owner owner, double amount) {
        addUpwards(used, owner, amount);
    }

    private void addUpwards(double[] sums, Owner owner, double amount) {
        for (Member member = tree.of(owner); member != null; member = member.parent) {
            sums[member.index] += amount;
        }
    }

    /** No command tells when the last decay was, so they are taken to fall on the multiples of their period. */
    @Override
    public void advance(long from, long to) {
        long period = policy.get(FairShareSettings.DECAY_TIME);
        for (long time = from; time < to; ) {
            long until = Math.min(to, Times.floor(time, period) + period);
            double kept = until % period == 0 ? policy.get(FairShareSettings.DECAY_FACTOR) : 1;
            for (int i = 0; i < used.length; i++) {
                used[i] = Math.max(LEAST, kept * (used[i] + rates[i] * (until - time)));
            }
            time = until;
        }
    }

    /** Usage over share, for each level from the top down. Lower comes first, and members without a share all tie. */
    double[] standing(Owner owner) {
        Deque<Double> levels = new ArrayDeque<>();
        for (Member member = tree.of(owner); member.parent != null; member = member.parent) {
            if (member.partOfAll() == 0) {
                levels.clear();
            }
            levels.addFirst(used[member.index] / member.partOfAll());
        }
        return levels.stream().mapToDouble(level -> level).toArray();
    }

    /** One of {@link FairShareSettings#VARIABLES}. */
    double variable(String name, Owner owner) {
        Member member = tree.of(owner);
        return switch (name) {
            case "fairshare_tree_usage" -> treeUsage(member);
            case "fairshare_factor" ->
                member.partOfAll() == 0 ? 0 : Math.pow(2, -treeUsage(member) / member.partOfAll());
            default -> member.partOfAll();
        };
    }

    /** Its own part of all usage, and its share of what the rest of its group has used. */
    private double treeUsage(Member member) {
        double own = used[member.index] / used[0];
        Member group = member.parent;
        return group == null || group.parent == null ? own : own + (treeUsage(group) - own) * member.partOfGroup();
    }
}
