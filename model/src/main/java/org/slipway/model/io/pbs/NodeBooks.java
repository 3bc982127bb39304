package org.slipway.model.io.pbs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Holds what each node says is given out against the jobs that are listed, so that none of it is planned as free. */
final class NodeBooks {
    private final Evidence evidence;
    private final Map<String, List<JobFacts>> jobsByNode = new HashMap<>();
    private final Map<String, Resources> unseen = new LinkedHashMap<>();

    private NodeBooks(Evidence evidence) {
        this.evidence = evidence;
    }

    static void reconcile(Evidence evidence, Map<String, PbsNodes.Use> uses, Set<String> listed) {
        NodeBooks books = new NodeBooks(evidence);
        uses.forEach((node, use) -> books.addJobs(node, use, listed));
        for (JobFacts job : evidence.jobs()) {
            job.real
                    .keySet()
                    .forEach(node -> books.jobsByNode
                            .computeIfAbsent(node, any -> new ArrayList<>())
                            .add(job));
        }
        uses.forEach(books::balance);
        books.addUnseen();
    }

    /** A job's own record says best what it holds. */
    private void addJobs(String node, PbsNodes.Use use, Set<String> listed) {
        List<JobFacts> unsized = new ArrayList<>();
        Resources left = use.assigned();
        for (Map.Entry<String, Integer> slots : use.slots().entrySet()) {
            JobFacts job = evidence.job(slots.getKey());
            if (listed.contains(job.id) && job.state.compareTo(JobFacts.State.RUNNING) < 0) {
                String text = "Job " + job.id + " is waiting in qstat, and on " + node + " in pbsnodes";
                evidence.events.add(new Event(0, Event.Kind.CONTRADICTION, job.id, "", 0, text));
            }
            job.is(JobFacts.State.RUNNING);
            if (!job.real.containsKey(node) && slots.getValue() == 0) {
                unsized.add(job);
            } else {
                job.real.putIfAbsent(node, slots.getValue());
                left = less(left, new Resources(job.real.getOrDefault(node, 0), 0, 0));
            }
        }
        for (JobFacts job : unsized) {
            int cores = Math.max(1, left.cores() / (unsized.size() - unsized.indexOf(job)));
            job.real.put(node, cores);
            left = less(left, new Resources(cores, 0, 0));
            if (unsized.size() > 1) {
                evidence.warnings.add(
                        "For want of 'qstat -f', the jobs share equally what is given out of nodes", node);
            }
        }
    }

    private void balance(String node, PbsNodes.Use use) {
        // A reservation that is under way counts all that it holds as given out.
        if (use.reserved() || isReservedNow(node)) {
            return;
        }
        Node known = requireNonNull(evidence.nodes.get(node));
        Resources size = known.size();
        List<JobFacts> jobs = jobsByNode.getOrDefault(node, List.of());
        Resources held = jobs.stream().map(job -> job.share(node)).reduce(Resources.NONE, Placements::sum);
        List<JobFacts> running =
                jobs.stream().filter(job -> job.state == JobFacts.State.RUNNING).toList();
        Resources left = less(use.assigned(), held);
        List<JobFacts> vague =
                running.stream().filter(job -> !job.held.containsKey(node)).toList();
        if (use.closed() && !running.isEmpty() && held.cores() < size.cores()) {
            give(last(running), node, new Resources(size.cores() - held.cores(), left.memoryMb(), left.gpus()));
        } else if (left.cores() > 0 || (use.closed() && jobs.isEmpty() && known.state() == Node.State.UP)) {
            int cores = use.closed() ? size.cores() - held.cores() : left.cores();
            unseen.put(node, new Resources(Math.max(1, cores), left.memoryMb(), left.gpus()));
        } else if (!vague.isEmpty() && !left.equals(Resources.NONE)) {
            give(last(vague), node, left);
        }
    }

    private boolean isReservedNow(String node) {
        return evidence.reservations.values().stream()
                .anyMatch(one -> one.start() <= evidence.now()
                        && one.end() > evidence.now()
                        && one.hosts().contains(node));
    }

    /** Whoever holds what is left over, it is free once they have all ended. */
    private static JobFacts last(List<JobFacts> jobs) {
        return Collections.max(
                jobs, Comparator.comparingLong(job -> job.start == Times.NONE ? Times.FOREVER : job.start + job.limit));
    }

    private static void give(JobFacts job, String node, Resources more) {
        job.held.put(node, Placements.sum(job.share(node), more));
    }

    private static Resources less(Resources whole, Resources part) {
        return new Resources(
                Math.max(0, whole.cores() - part.cores()),
                Math.max(0, whole.memoryMb() - part.memoryMb()),
                Math.max(0, whole.gpus() - part.gpus()));
    }

    private void addUnseen() {
        unseen.forEach((node, share) -> {
            JobFacts job = evidence.job(Job.UNSEEN + 1);
            job.name = "unseen jobs";
            job.limit = Times.DAY;
            job.is(JobFacts.State.RUNNING);
            job.real.put(node, share.cores());
            job.held.put(node, share);
            evidence.notModelled.add(
                    "Processors that are given out and that no listed job holds (they are drawn as unseen jobs, for a day)",
                    Notes.Reach.NODE,
                    node);
        });
    }
}
