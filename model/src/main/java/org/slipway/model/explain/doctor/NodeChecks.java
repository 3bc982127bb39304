package org.slipway.model.explain.doctor;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Request;

/** Findings about nodes that stand idle, or that lie wrongly. */
record NodeChecks(Run run, Plan plan, Words words) implements Checks {
    /** The share of the nodes that are up from which it is worth a finding. */
    private static final double MANY = 0.25;

    Stream<Finding> idleBehind() {
        Cluster cluster = run.clusterAt(plan.at());
        NodeMask idle = NodeMask.of(cluster.up(), cluster.size());
        plan.underWay().forEach(slot -> idle.remove(slot.nodes()));
        Map<Integer, NodeSet> kept = new LinkedHashMap<>();
        for (int job : waiting(Reason.BLOCKED::equals)) {
            partitions(job).forEach(partition -> keep(kept, job, partition.nodes(), idle));
        }
        plan.promises()
                .sorted(Comparator.comparingLong(Plan.Slot::start))
                .forEach(slot -> keep(kept, slot.job(), slot.nodes(), idle));
        double fewest = Math.max(2, MANY * cluster.up().size());
        kept.values().removeIf(nodes -> nodes.size() < fewest);
        return kept.entrySet().stream().flatMap(entry -> idleBehind(entry.getKey(), entry.getValue()).stream());
    }

    private static void keep(Map<Integer, NodeSet> kept, int job, NodeSet nodes, NodeMask idle) {
        if (idle.count(nodes) > 0) {
            kept.merge(job, idle.copy().remove(idle.copy().remove(nodes)).toSet(), NodeSet::union);
            idle.remove(nodes);
        }
    }

    /** Only a finding if others wait that are small enough for those nodes. */
    private Optional<Finding> idleBehind(int head, NodeSet nodes) {
        Cluster cluster = run.snapshot().cluster();
        Predicate<Request> small = request -> request.minNodes() <= nodes.size()
                && Kinds.cores(request) <= cluster.total(Resource.CORES, nodes)
                && Kinds.devices(request).stream().allMatch(kind -> request.total(kind) <= cluster.total(kind, nodes));
        List<Integer> behind = plan.waiting().stream()
                .dropWhile(entry -> entry.job() != head)
                .skip(1)
                .filter(entry -> entry.reason().wantsNodes())
                .map(Plan.Entry::job)
                .filter(other -> small.test(job(other).request()) && mayUse(other, nodes))
                .toList();
        if (behind.isEmpty()) {
            return Optional.empty();
        }
        // With a depth of 0, PBS lets nothing pass a blocked job.
        boolean noDepth =
                words.ofPbs() && policy().get(PbsProSettings.STRICT) && PbsProSettings.mostTopJobs(policy()) == 0;
        boolean backfills = policy().get(Settings.BACKFILL) && !noDepth;
        String until = plan.promises()
                .filter(slot -> slot.job() == head)
                .findFirst()
                .map(slot -> " until " + time(slot.start()))
                .orElse("");
        String evidence = Phrases.capitalised(run.snapshot().describeNodes(nodes.size())) + " stand idle" + until
                + " for job " + words.id(head) + ", which needs "
                + words.size(job(head).request()) + ". " + Phrases.capitalised(words.jobs(behind))
                + " would have room there, but " + (backfills ? "would not end in time." : "may not pass it.");
        List<Integer> jobs = Stream.concat(Stream.of(head), behind.stream()).toList();
        String advice = backfills
                ? "That is the price of starting a large job. Holding it shows what the others would gain."
                : noDepth ? "Set backfill_depth to 1 or more." : "Switch backfill on.";
        List<Edit> remedy = backfills
                ? hold(head)
                : List.of(new PolicyEdit.Change(noDepth ? Settings.DEPTH.is(1L) : Settings.BACKFILL.is(true)));
        return Optional.of(new Finding(Kind.IDLE_BEHIND, evidence, jobs, nodes, advice, remedy));
    }

    /** Each segment must lie within one block of the smallest size that can hold it. */
    Optional<Finding> brokenSegments() {
        Network network = run.snapshot().cluster().network();
        List<Plan.Slot> broken = plan.running().stream()
                .filter(slot -> network.ofBlocks() && segment(slot) > 1)
                .filter(slot -> spread(slot, network).stream().anyMatch(count -> count % segment(slot) != 0))
                .toList();
        List<Integer> jobs = broken.stream().map(Plan.Slot::job).distinct().toList();
        return broken.stream().findFirst().map(first -> {
            String evidence = "Job " + words.id(first.job()) + " asked for segments of " + segment(first)
                    + " nodes, each within a block, and its blocks have "
                    + Phrases.list(
                            spread(first, network).stream().map(String::valueOf).toList()) + " of its nodes."
                    + (jobs.size() > 1 ? " The same befalls " + words.jobs(jobs.subList(1, jobs.size())) + "." : "");
            String advice =
                    "Tell the owner, since its traffic crosses blocks. Check whether topology.conf has changed, or the job has lost a node, since it started.";
            return new Finding(
                    Kind.BROKEN_SEGMENT,
                    evidence,
                    jobs,
                    NodeSet.unionOf(broken.stream().map(Plan.Slot::nodes)),
                    advice,
                    List.of());
        });
    }

    private int segment(Plan.Slot slot) {
        return job(slot.job()).request().arrangement().segment();
    }

    /** How many of a job's nodes each block has that has any. */
    private List<Integer> spread(Plan.Slot slot, Network network) {
        List<Integer> sizes = network.blockSizes();
        int joined = sizes.stream()
                .filter(size -> size >= segment(slot))
                .findFirst()
                .map(size -> size / sizes.get(0))
                .orElse(Integer.MAX_VALUE);
        Map<Integer, Integer> counts = new TreeMap<>();
        for (int base = 0; base < network.units().size(); base++) {
            counts.merge(
                    base / joined,
                    network.units().get(base).nodes().intersection(slot.nodes()).size(),
                    Integer::sum);
        }
        return counts.values().stream().filter(count -> count > 0).toList();
    }
}
