package org.slipway.model.schedulers.maui;

import java.util.List;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Owner;

/** {@code MAXJOB}, {@code MAXPROC} and the other throttles on running jobs. Every credential's must pass. */
record ActiveJobLimits(Accounting accounting) implements LimitSource {
    @Override
    public List<Rule> rules(Owner owner, Partition partition) {
        return accounting.throttles(owner, partition.name()).stream()
                .filter(binding -> !binding.throttle().kind().idle())
                .map(binding -> {
                    Limit hard = binding.throttle().limit(false);
                    Object pool = List.of(
                            binding.holder(), hard.scope(), hard.scope() == Limit.Scope.USER ? owner.user() : "");
                    return new Rule(
                            hard, binding.throttle().limit(true), pool, Reason.THROTTLED, binding.holder(), true);
                })
                .toList();
    }

    @Override
    public boolean testsRequest() {
        return true;
    }
}
