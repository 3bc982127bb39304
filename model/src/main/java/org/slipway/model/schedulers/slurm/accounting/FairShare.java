package org.slipway.model.schedulers.slurm.accounting;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Owner;

/** Usage as a run goes on: it decays, grows with what runs, and gives new factors every few minutes. */
final class FairShare implements Usage {

    private final ShareTree tree;
    private final Policy policy;
    private final double[] usage;
    private final long[] coresHeld;
    private double[] factors;

    FairShare(ShareTree tree, Policy policy, @Nullable Saved saved) {
        this.tree = tree;
        this.policy = policy;
        usage = saved == null ? tree.observedUsage() : saved.usage().clone();
        coresHeld = new long[tree.size()];
        factors = saved == null ? compute() : saved.factors();
    }

    private double[] compute() {
        return tree.factors(
                usage, policy.get(MultifactorSettings.SHARE_ALGORITHM), policy.get(MultifactorSettings.DAMPENING));
    }

    @Override
    public Saved save() {
        return new Saved(usage.clone(), factors);
    }

    double factor(int place) {
        return place < 0 ? 0 : factors[place];
    }

    @Override
    public void hold(Owner owner, String partition, long cores) {
        tree.lineage(tree.placeOf(owner)).forEach(place -> coresHeld[place] += cores);
    }

    @Override
    public void advance(long from, long to) {
        long halfLife = policy.get(MultifactorSettings.HALF_LIFE);
        double kept = halfLife == 0 ? 1 : StrictMath.pow(0.5, (double) (to - from) / halfLife);
        double seconds = halfLife == 0 ? (double) (to - from) : (1 - kept) * halfLife / StrictMath.log(2);
        Arrays.setAll(usage, place -> usage[place] * kept + coresHeld[place] * seconds);
        if (Times.floor(to, policy.get(MultifactorSettings.PERIOD)) > from) {
            factors = compute();
        }
    }
}
