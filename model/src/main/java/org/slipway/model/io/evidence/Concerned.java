package org.slipway.model.io.evidence;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.UsableNodes;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Accounting;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Finds the waiting jobs that a remark on a partition, a node, a QOS or the like concerns. */
final class Concerned {
    private final Snapshot snapshot;
    private final UsableNodes usable;

    private Concerned(Snapshot snapshot) {
        this.snapshot = snapshot;
        usable = new UsableNodes(snapshot);
    }

    /** Those made of single jobs come first. */
    static Map<String, List<String>> remarksByJob(Notes notes, Snapshot snapshot) {
        Map<String, Set<String>> found = new LinkedHashMap<>();
        notes.byJob().forEach((job, remarks) -> found.put(job, new LinkedHashSet<>(remarks)));
        Concerned concerned = new Concerned(snapshot);
        notes.byScope().forEach((scope, names) -> {
            Predicate<Job> concerns = concerned.test(scope.reach(), names);
            if (scope.reach() == Notes.Reach.CLUSTER) {
                found.computeIfAbsent(Observations.ANY_JOB, id -> new LinkedHashSet<>())
                        .add(scope.remark());
            }
            for (Job job : snapshot.jobs()) {
                if (job.running() == null && concerns.test(job)) {
                    found.computeIfAbsent(job.id(), id -> new LinkedHashSet<>()).add(scope.remark());
                }
            }
        });
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        found.forEach((job, its) -> remarks.put(job, List.copyOf(its)));
        return remarks;
    }

    private Predicate<Job> test(Notes.Reach reach, Set<String> names) {
        return switch (reach) {
            case CLUSTER -> job -> true;
            case JOB -> job -> names.contains(job.id());
            case PARTITION -> inPartition(partition -> names.contains(partition.name()));
            case NODE -> mayUse(snapshot.cluster().where(node -> names.contains(node.name())));
            case RESERVATION ->
                mayUse(reserved(names)).or(job -> names.contains(job.gates().reservation()));
            case QOS ->
                inPartition(partition -> names.contains(partition.qos()))
                        .or(job -> names.contains(job.owner().qos()));
            case ACCOUNT -> chargedTo(withSubAccounts(names));
            case LICENCE ->
                job -> !Collections.disjoint(names, job.gates().licences().keySet());
            case USER -> job -> names.contains(job.owner().user());
        };
    }

    private Predicate<Job> inPartition(Predicate<Partition> test) {
        return job -> snapshot.partitionsOf(job).stream().anyMatch(test);
    }

    private Predicate<Job> mayUse(NodeSet nodes) {
        return job -> usable.of(job).intersects(nodes);
    }

    private static Predicate<Job> chargedTo(Set<String> accounts) {
        return job -> accounts.contains(job.owner().account());
    }

    private NodeSet reserved(Set<String> names) {
        return NodeSet.unionOf(snapshot.reservations().stream()
                .filter(reservation -> names.contains(reservation.name()))
                .map(AdvanceReservation::nodes));
    }

    private Set<String> withSubAccounts(Set<String> names) {
        Set<String> accounts = new HashSet<>(names);
        boolean grew = true;
        while (grew) {
            grew = accounts.addAll(snapshot.accounting().associations().stream()
                    .filter(one -> one.user().isEmpty() && accounts.contains(one.parent()))
                    .map(Accounting.Association::account)
                    .toList());
        }
        return accounts;
    }
}
