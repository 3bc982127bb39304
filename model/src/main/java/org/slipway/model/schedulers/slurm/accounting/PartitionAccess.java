package org.slipway.model.schedulers.slurm.accounting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Gate;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** Keeps out the jobs that a partition does not admit, and those that their owners may no longer run. */
public final class PartitionAccess implements Gate {
    private final Accounting accounting;
    private final boolean testedAtStart;
    private final Map<String, String> parents = new HashMap<>();

    public PartitionAccess(Snapshot site) {
        accounting = site.accounting();
        testedAtStart = SlurmSettings.usesSlurmTable(site.actingPolicy())
                && !site.policy().get(PassSettings.ENFORCE_PARTITION);
        accounting.associations().stream()
                .filter(one -> one.user().isEmpty())
                .forEach(one -> parents.put(one.account(), one.parent()));
    }

    static boolean any(Snapshot site) {
        return site.cluster().partitions().stream()
                .anyMatch(one -> !one.terms().admission().equals(Admission.OPEN));
    }

    @Override
    public boolean concerns(Job job, SearchRequest request, Setup setup) {
        return refusal(job, setup.partition(request)).isPresent();
    }

    @Override
    public Reason beforeSearch(QueueEntry entry, SchedulerState state) {
        return Reason.NOT_ALLOWED;
    }

    /** Without {@code EnforcePartLimits}, a partition's accounts and groups are looked at only when a job is to start. */
    @Override
    public boolean overlooked(Job job, Partition partition) {
        Admission admission = partition.terms().admission();
        List<Admission.Refusal> personal = admission.refusals().stream()
                .filter(refusal -> refusal.ground() != Admission.Ground.GROUP)
                .toList();
        Admission earlier = new Admission(
                Admission.Guests.ALL,
                admission.qualities(),
                personal,
                admission.minNodes(),
                admission.needsReservation());
        return testedAtStart && refusal(job, partition.name(), earlier).isEmpty();
    }

    /** Why the partition never starts the job, as a sentence. A job that names no account or QOS is let in. */
    public Optional<String> refusal(Job job, Partition partition) {
        return refusal(job, partition.name(), partition.terms().admission());
    }

    private Optional<String> refusal(Job job, String partition, Admission admission) {
        Owner owner = job.owner();
        String subject = "Partition " + partition;
        if (!owner.account().isEmpty() && !admission.accounts().admit(lineage(owner.account()))) {
            return Optional.of(
                    subject + rule(admission.accounts(), "account") + ", and its own is " + owner.account() + ".");
        }
        if (!owner.qos().isEmpty() && !admission.qualities().admit(List.of(owner.qos()))) {
            return Optional.of(subject + rule(admission.qualities(), "QOS") + ", and its own is " + owner.qos() + ".");
        }
        if (admission.needsReservation() && job.gates().reservation().isEmpty()) {
            return Optional.of(subject + " starts only jobs that name a reservation.");
        }
        if (job.request().minNodes() < admission.minNodes()
                && !accounting.qosOf(owner).has(Flag.PARTITION_MIN_NODES)) {
            return Optional.of(subject + " starts only jobs of " + admission.minNodes() + " nodes or more.");
        }
        return admission.refusals().stream()
                .filter(refusal -> refusal.user().equals(owner.user()))
                .map(refusal -> seen(refusal, owner, subject))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static String rule(Admission.Guests guests, String kind) {
        return guests.allowed().isEmpty()
                ? " refuses the " + kind + " " + String.join(", ", guests.denied())
                : " admits only the " + kind + " " + String.join(", ", guests.allowed());
    }

    private static Optional<String> seen(Admission.Refusal refusal, Owner owner, String subject) {
        String name = refusal.name();
        return switch (refusal.ground()) {
            case GROUP ->
                Optional.of(subject + " admits only some groups, and Slurm has found " + owner.user()
                        + " in none of them.");
            case ACCOUNT ->
                Optional.of("Slurm has found that its account is gone, or no longer open to " + owner.user() + ".")
                        .filter(any -> name.equals(owner.account()));
            case QOS ->
                Optional.of("Slurm has found that its QOS is gone, or no longer open to " + owner.user() + ".")
                        .filter(any -> name.equals(owner.qos()));
        };
    }

    /** An account that is listed stands for those below it too. */
    private List<String> lineage(String account) {
        List<String> names = new ArrayList<>();
        for (String at = account; at != null && !names.contains(at); at = parents.get(at)) {
            names.add(at);
        }
        return names;
    }
}
