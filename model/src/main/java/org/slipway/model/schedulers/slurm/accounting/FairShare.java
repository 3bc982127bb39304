package org.slipway.model.schedulers.slurm.accounting;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.limits.Budget;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.workload.Owner;

/** Usage as a run goes on: it decays, grows with what runs, and gives new factors every few minutes. */
final class FairShare implements Usage {
    /** Charges are added up in thousandths, so that the order of adding makes no difference. */
    private static final double FINE = 1000;

    private final ShareTree tree;
    private final Policy policy;
    private final Recalculations recalculations;
    private final @Nullable ClassicShares classic;
    private final double[] usage;
    private final long[] charges;
    private double[] factors;

    /** The usage at the last recalculation. */
    private double[] reckoned;

    /** With {@code asSeen}, the accounts begin with the effective usage that the snapshot gives them. */
    FairShare(ShareTree tree, Policy policy, @Nullable Saved saved, boolean asSeen) {
        this.tree = tree;
        this.policy = policy;
        recalculations = Recalculations.of(policy);
        int size = tree.size();
        classic = MultifactorSettings.classic(policy) ? new ClassicShares(tree, policy) : null;
        usage = saved == null ? tree.observedUsage() : Arrays.copyOf(saved.usage(), size);
        reckoned = saved == null ? usage.clone() : Arrays.copyOfRange(saved.usage(), size, 2 * size);
        charges = new long[size];
        factors = saved != null
                ? saved.factors()
                : compute(place -> asSeen ? tree.association(place).effective() : Accounting.Association.NOT_SEEN);
    }

    private double[] compute(IntToDoubleFunction behind) {
        return classic == null ? tree.ranks(usage) : classic.factors(classic.effective(usage, each(behind)));
    }

    private double[] each(IntToDoubleFunction value) {
        return IntStream.range(0, usage.length).mapToDouble(value).toArray();
    }

    @Override
    public Saved save() {
        return new Saved(
                DoubleStream.concat(Arrays.stream(usage), Arrays.stream(reckoned))
                        .toArray(),
                factors);
    }

    double factor(int place) {
        return place < 0 ? 0 : factors[place];
    }

    /** What Slurm holds against a QOS's threshold: the weighted factor or, if that is 0, one by the classic formula. */
    double againstThreshold(Owner owner, String partition) {
        int place = tree.placeOf(owner, partition);
        if (place < 0) {
            return Double.POSITIVE_INFINITY;
        }
        double weighted = policy.get(MultifactorSettings.SHARE_WEIGHT) * factors[place];
        return weighted > 0
                ? weighted
                : classic != null
                        ? factors[place]
                        : StrictMath.pow(2, -tree.overuse(place, reckoned) / policy.get(MultifactorSettings.DAMPENING));
    }

    @Override
    public void hold(Owner owner, String partition, double rate) {
        long fine = (long) Math.rint(rate * FINE);
        tree.lineage(tree.placeOf(owner, partition)).forEach(place -> charges[place] += fine);
    }

    @Override
    public void advance(long from, long to) {
        long last = recalculations.lastBy(to);
        if (last <= from) {
            charge(from, to);
            return;
        }
        // Only the last two recalculations show.
        long before = Math.max(from, last - recalculations.period());
        if (before > from) {
            charge(from, before);
            reckoned = usage.clone();
        }
        charge(before, last);
        double[] behind = classic == null
                ? reckoned
                : classic.effective(reckoned, each(place -> Accounting.Association.NOT_SEEN));
        factors = compute(place -> behind[place]);
        reckoned = usage.clone();
        charge(last, to);
    }

    private void charge(long from, long to) {
        Budget all =
                new Budget(0, policy.get(MultifactorSettings.HALF_LIFE), policy.get(MultifactorSettings.RESET)::after);
        double kept = all.after(1, 0, from, to);
        double seconds = all.after(0, 1, from, to);
        Arrays.setAll(usage, place -> usage[place] * kept + charges[place] / FINE * seconds);
    }
}
