package org.slipway.model.schedulers.slurm.accounting;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Owner;

/** The limits of QOS and associations. The first definition wins: the partition's QOS, then the job's, then its association and those above it. */
public final class AccountingLimits implements LimitSource {
    /** Jobs that count together: those of a QOS or an association, perhaps of one user or account in it. */
    private record Pool(Object of, Scope scope, String member) {}

    private final Accounting accounting;
    private final ShareTree tree;

    public AccountingLimits(Accounting accounting) {
        this.accounting = accounting;
        tree = new ShareTree(accounting.associations());
    }

    public static boolean any(Accounting accounting) {
        return accounting.associations().stream().anyMatch(one -> !one.limits().isEmpty())
                || accounting.qualities().stream().anyMatch(one -> !one.limits().isEmpty());
    }

    @Override
    public List<Rule> rules(Owner owner, Partition partition) {
        List<Rule> rules = new ArrayList<>();
        Set<List<Object>> defined = new HashSet<>();
        for (String name : Stream.of(partition.qos(), owner.qos()).distinct().toList()) {
            for (Limit limit :
                    accounting.qos(name).orElse(Accounting.Qos.UNKNOWN).limits()) {
                String member = limit.scope() == Scope.USER
                        ? owner.user()
                        : limit.scope() == Scope.ACCOUNT ? owner.account() : "";
                Pool pool = new Pool(name, limit.scope(), member);
                rules.add(new Rule(limit, limit, pool, Reason.QOS_LIMIT, "QOS " + name, defined.add(kind(limit))));
            }
        }
        int own = tree.placeOf(owner);
        Set<List<Object>> byQos = Set.copyOf(defined);
        for (int place : tree.lineage(own)) {
            Accounting.Association association = tree.association(place);
            for (Limit limit : association.limits()) {
                // Group limits hold at every level; the others are handed down until an association sets its own.
                boolean group = limit.scope() == Scope.GROUP;
                boolean binds = group ? !byQos.contains(kind(limit)) : defined.add(kind(limit));
                Pool pool = new Pool(group ? place : own, limit.scope(), "");
                rules.add(new Rule(limit, limit, pool, Reason.ASSOCIATION_LIMIT, association.describe(), binds));
            }
        }
        return rules;
    }

    private static List<Object> kind(Limit limit) {
        return List.of(limit.scope(), limit.measure());
    }
}
