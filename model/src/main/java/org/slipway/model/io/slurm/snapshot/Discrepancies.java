package org.slipway.model.io.slurm.snapshot;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Holds the parts of a capture against each other, and marks the jobs that their differences concern. */
public record Discrepancies(Listings listings, Snapshot snapshot, Notes notes) {
    private static final Set<String> RESERVED = Set.of("RESERVED", "MAINT", "MAINTENANCE");

    public void report() {
        List<Job> unseen = snapshot.jobs().stream()
                .filter(job -> job.id().startsWith(Job.UNSEEN))
                .toList();
        unseen.forEach(job -> notes.addForJob(
                "When cores that no listed job holds come free (at their partition's longest limit)", job.id()));
        hiddenQueue(!unseen.isEmpty());
        jobsOnIdleNodes();
        reservedNodes();
        if (snapshot.policy().get(Settings.SHARE_NODES) && snapshot.policy().get(Settings.TRACK_MEMORY)) {
            memory();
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

    /** The listings are made one after the other, so a job that has only just started is let off. */
    private void jobsOnIdleNodes() {
        NodeSet idle = snapshot.cluster()
                .known(listings.of(Stanza.Kind.NODE)
                        .filter(node -> node.text("CPUAlloc").equals("0")
                                && node.text("State").startsWith("IDLE"))
                        .map(node -> node.text("NodeName")));
        for (Job job : snapshot.jobs()) {
            Job.Running running = job.running();
            boolean settled = running != null
                    && running.start() < snapshot.now() - Times.MINUTE
                    && !running.tenure().suspended();
            if (running != null
                    && settled
                    && running.allocation().total(Resource.CORES) > 0
                    && running.allocation().nodes().intersects(idle)) {
                notes.addForJob("A running job whose nodes are listed as idle (it is taken to hold them)", job.id());
            }
        }
    }

    private void reservedNodes() {
        NodeSet reserved = NodeSet.unionOf(snapshot.reservations().stream().map(AdvanceReservation::nodes));
        listings.of(Stanza.Kind.NODE).forEach(fields -> {
            int node = snapshot.cluster().find(fields.text("NodeName"));
            boolean said = !Collections.disjoint(RESERVED, SlurmValues.stateWords(fields.text("State")));
            if (said && !reserved.contains(node)) {
                onNode("A reservation that holds nodes and is not listed (they are taken to be free)", node);
            }
        });
    }

    private void memory() {
        Cluster cluster = snapshot.cluster();
        long[] left = listings.of(Stanza.Kind.NODE)
                .mapToLong(node -> node.read("AllocMem", Memory::parse, 0L))
                .toArray();
        Arrays.setAll(
                left, node -> Math.min(left[node], cluster.node(node).size().memoryMb()));
        snapshot.jobs().stream()
                .flatMap(job -> Stream.ofNullable(job.running()))
                .flatMap(running -> running.allocation().shares().stream())
                .forEach(share ->
                        share.nodes().forEach(node -> left[node] -= share.each().memoryMb()));
        UnseenJobs.justLeft(listings, cluster, snapshot.now()).forEach(node -> left[node] = 0);
        // Where a job's share of each node is only estimated, what one node lacks another has too much of.
        if (LongStream.of(left).sum() != 0) {
            IntStream.range(0, left.length)
                    .filter(node -> left[node] > 0)
                    .forEach(node -> onNode(
                            "Memory that is allocated and that no job is listed with (it is taken to be free)", node));
        }
    }

    private void onNode(String remark, int index) {
        Node node = snapshot.cluster().node(index);
        if (node.state() == Node.State.UP) {
            notes.add(remark, Notes.Reach.NODE, node.name());
        }
    }

    private void licences() {
        if (!listings.has(Stanza.Kind.LICENCE)) {
            return;
        }
        Map<String, Integer> held = new HashMap<>();
        listings.startedJobs()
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
