package org.slipway.model.io.pbs;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.pbspro.FairShareSettings;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.RunLimits;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Completes the facts of the nodes and jobs of a queue that PBS's own scheduler runs. */
final class ProSite implements Assembler.Configuration {
    private final Evidence evidence;
    private final ProSettings settings;
    private final ProJobs jobs;
    private final PbsNodes nodes;
    private final ProMachine machine;
    private final ShareListing shares;
    private final DedicatedTimes dedicated;

    ProSite(
            Evidence evidence,
            ProSettings settings,
            ProJobs jobs,
            PbsNodes nodes,
            ShareListing shares,
            DedicatedTimes dedicated) {
        this.dedicated = dedicated;
        this.shares = shares;
        this.evidence = evidence;
        this.settings = settings;
        this.jobs = jobs;
        this.nodes = nodes;
        machine = new ProMachine(settings, nodes.records(), jobs.groupedBy());
    }

    @Override
    public Policy policy() {
        return Policy.of(PbsPro.PRESET);
    }

    @Override
    public Snapshot complete(Snapshot empty) {
        Cluster whole = machine.complete(empty.cluster());
        Cluster cluster = whole.with(
                whole.nodes(),
                whole.partitions().stream()
                        .map(queue -> queue.withUp(!evidence.stoppedQueues.contains(queue.name())))
                        .toList());
        Policy policy = machine.withSharing(settings.finish(cluster), jobs.anyPlaced("shared"), evidence.notModelled);
        machine.markSetsOfQueues(policy, evidence.notModelled);
        if (policy.get(PbsProSettings.LIMITS).entries().stream()
                        .anyMatch(limit -> limit.holder() == RunLimits.Holder.GROUP)
                && groupsAreHidden()) {
            evidence.notModelled.addForAll(
                    "The limits of groups, for want of egroup, which only operators see (no job waits for them)");
        }
        if (policy.get(PbsProSettings.NODE_KEYS).followLoad() && jobs.anyPlaced("excl")) {
            evidence.notModelled.addForAll(
                    "node_sort_key on the load of a vnode that one job has to itself (all of it counts as assigned)");
        }
        if (FairShareSettings.tracksUsage(policy)) {
            markFairShare(policy.get(FairShareSettings.ENTITY));
        }
        return dedicated
                .addedTo(withMaintenance(empty))
                .withCluster(cluster)
                .withPolicy(policy)
                .withAccounting(shares.accounting(policy.get(FairShareSettings.ENTITY)));
    }

    /** PBS gives the ids of maintenance reservations a letter of their own. */
    private static Snapshot withMaintenance(Snapshot site) {
        return site.withReservations(site.reservations().stream()
                .map(one -> new AdvanceReservation(
                        one.name(),
                        one.start(),
                        one.end(),
                        one.nodes(),
                        one.name().matches("M\\d+")))
                .toList());
    }

    private void markFairShare(FairShareSettings.Entity entity) {
        if (shares.isEmpty()) {
            evidence.notModelled.addForAll(
                    "The shares and the usage, for want of the output of pbsfs (all have equal shares, and have used nothing)");
        }
        if (entity == FairShareSettings.Entity.EGROUP && groupsAreHidden()) {
            evidence.notModelled.addForAll(
                    "Fair share, for want of egroup, which only operators see (such jobs are of the unknown group)");
        }
    }

    private boolean groupsAreHidden() {
        return evidence.jobs().stream()
                .anyMatch(job -> job.group.isEmpty() && !job.user.isEmpty() && job.state != JobFacts.State.ENDED);
    }

    @Override
    public Job complete(Job job, Cluster cluster) {
        // Nodes that are only inferred have no resources of the site's own.
        Predicate<String> checked =
                name -> machine.checks(name) && (!nodes.records().isEmpty() || name.matches("mem|ngpus"));
        return jobs.complete(
                job,
                new Select(
                        cluster,
                        checked,
                        host -> cluster.known(Stream.concat(Stream.of(host), nodes.vnodesOf(host).stream()))));
    }
}
