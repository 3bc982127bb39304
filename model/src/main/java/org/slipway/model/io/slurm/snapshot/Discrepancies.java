package org.slipway.model.io.slurm.snapshot;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Holds the parts of a capture against each other, and marks the jobs that their differences concern. */
public record Discrepancies(Listings listings, Snapshot snapshot, Notes notes) {
    public void report() {
        List<Job> unseen = snapshot.jobs().stream()
                .filter(job -> job.id().startsWith(Job.UNSEEN))
                .toList();
        unseen.forEach(job -> notes.addForJob(
                "When cores that no listed job holds come free (at their partition's longest limit)", job.id()));
        hiddenQueue(!unseen.isEmpty());
        if (snapshot.cluster().torus() == null) {
            nodes();
        }
        licences();
    }

    /** An operator sees every job, and is known by a listing that has several users' and accounts for the nodes. */
    private void hiddenQueue(boolean unseenJobs) {
        Listings.ConfigLine line = listings.config().get("PrivateData");
        if (line == null || !line.value().toLowerCase(Locale.ROOT).contains("jobs")) {
            return;
        }
        long users = listings.of(Stanza.Kind.JOB)
                .map(job -> job.text("UserId"))
                .distinct()
                .limit(2)
                .count();
        if (users < 2 || unseenJobs) {
            notes.addForAll(
                    "The jobs of other users, which PrivateData hides from this capture (none is taken to wait)");
        }
    }

    private void nodes() {
        Cluster cluster = snapshot.cluster();
        long[] memory = new long[cluster.size()];
        snapshot.jobs().stream()
                .flatMap(job -> Stream.ofNullable(job.running()))
                .flatMap(running -> running.allocation().shares().stream())
                .forEach(share -> share.nodes()
                        .forEach(node -> memory[node] += share.each().memoryMb()));
        NodeSet unsettled = UnseenJobs.justLeft(listings, cluster, snapshot.now());
        NodeSet reserved = NodeSet.unionOf(snapshot.reservations().stream().map(AdvanceReservation::nodes));
        boolean countsMemory =
                snapshot.policy().get(Settings.SHARE_NODES) && snapshot.policy().get(Settings.TRACK_MEMORY);
        listings.of(Stanza.Kind.NODE).forEach(fields -> {
            String name = fields.text("NodeName");
            int node = cluster.find(name);
            if (cluster.node(node).state() != Node.State.UP) {
                return;
            }
            long allocated = Math.min(cluster.node(node).size().memoryMb(), fields.read("AllocMem", Memory::parse, 0L));
            if (countsMemory && allocated > memory[node] && !unsettled.contains(node)) {
                notes.add(
                        "Memory that is allocated and that no job is listed with (it is taken to be free)",
                        Notes.Reach.NODE,
                        name);
            }
            List<String> states = SlurmValues.stateWords(fields.text("State"));
            if (!reserved.contains(node)
                    && Stream.of("RESERVED", "MAINT", "MAINTENANCE").anyMatch(states::contains)) {
                notes.add(
                        "A reservation that holds nodes and is not listed (they are taken to be free)",
                        Notes.Reach.NODE,
                        name);
            }
        });
    }

    private void licences() {
        if (!listings.has(Stanza.Kind.LICENCE)) {
            return;
        }
        Map<String, Integer> held = new HashMap<>();
        listings.of(Stanza.Kind.JOB)
                .filter(job -> JobPhase.of(job) == JobPhase.RUNNING || UnseenJobs.justEnded(job, snapshot.now()))
                .forEach(job -> job.read(job.key("LicensesAlloc", "Licenses"), SlurmValues::licences)
                        .forEach((name, count) -> held.merge(name, count, Integer::sum)));
        listings.of(Stanza.Kind.LICENCE)
                .filter(licence -> licence.count("Used", 0) > held.getOrDefault(licence.text("LicenseName"), 0))
                .forEach(licence -> notes.add(
                        "Licences that are in use and that no listed job holds (they are taken to be free)",
                        Notes.Reach.LICENCE,
                        licence.text("LicenseName")));
    }
}
