package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Request;

/** The phrases that the explanations of one run share. */
public record Words(Snapshot snapshot, Tasks tasks) {
    public Words(Run run) {
        this(run.snapshot(), run.tasks());
    }

    public String time(long time) {
        return snapshot.timeBase().brief(time);
    }

    /** Without the date, if that is the same as at another time. */
    public String time(long time, long seenFrom) {
        String text = time(time);
        TimeBase base = snapshot.timeBase();
        boolean sameDay =
                base.local(time).toLocalDate().equals(base.local(seenFrom).toLocalDate());
        return sameDay ? text.substring(text.lastIndexOf(' ') + 1) : text;
    }

    public String id(int job) {
        return tasks.job(job).id();
    }

    /** Such as {@code jobs 4, 7, 9 and 12 more}. */
    public String jobs(List<Integer> jobs) {
        return (jobs.size() == 1 ? "job " : "jobs ")
                + Phrases.list(jobs.stream().map(this::id).toList());
    }

    /** The same, followed by the words that suit their number. */
    public String jobs(List<Integer> jobs, String afterOne, String afterSeveral) {
        return jobs(jobs) + " " + (jobs.size() == 1 ? afterOne : afterSeveral);
    }

    public Vocabulary vocabulary() {
        return Vocabulary.of(snapshot.policy());
    }

    public boolean ofPbs() {
        return vocabulary() == Vocabulary.PBS;
    }

    /** What the scheduler calls one. */
    public String partition() {
        return vocabulary().partition();
    }

    /** What a reason means, in the scheduler's own terms. */
    public String sentence(Reason reason) {
        if (!ofPbs()) {
            return reason.sentence();
        }
        boolean strict = snapshot.policy().get(PbsProSettings.STRICT);
        return switch (reason) {
            case DEPTH ->
                strict
                        ? "It is no top job, since those ahead of it use up backfill_depth, or another subjob has its array's place."
                        : "There are no top jobs, since strict_ordering is off.";
            case BLOCKED -> "It does not fit yet, and with strict_ordering and no backfill nothing passes it.";
            case RESERVATION -> "Its queue is that of a reservation, which has not begun or is over.";
            case PARTITION_DOWN -> "Its queue is not started, or does not exist.";
            default -> reason.sentence();
        };
    }

    public boolean onTorus() {
        return snapshot.cluster().torus() != null;
    }

    /** A host list or, if that is long, a count. */
    public String nodes(NodeSet nodes) {
        String hosts = snapshot.cluster().hostList(nodes);
        return hosts.length() > 40 ? snapshot.describeNodes(nodes.size()) : hosts;
    }

    /** Whether it is the nodes of a request that count, and not its cores. */
    public boolean byNodes(Request request) {
        return onTorus()
                || (request.minNodes() == request.maxNodes() && (request.need().exclusive() || snapshot.wholeNodes()));
    }

    /** Such as {@code 4 nodes, 128 cores, 2 GPUs}. */
    public String size(Request request) {
        Torus torus = snapshot.cluster().torus();
        if (torus != null) {
            return size(request, torus);
        }
        List<String> parts = new ArrayList<>();
        if (request.minNodes() == request.maxNodes() && (byNodes(request) || request.minNodes() > 1)) {
            parts.add(snapshot.describeNodes(request.minNodes()));
        }
        if (!byNodes(request)) {
            parts.add(Resource.CORES.describe(Kinds.cores(request)));
        }
        Resources all = Kinds.totals(request);
        Kinds.devices(request).forEach(kind -> parts.add(kind.describe(all.untyped(kind))));
        return String.join(", ", parts);
    }

    private String size(Request request, Torus torus) {
        Arrangement asked = request.arrangement();
        return parts(request.parts(snapshot.cluster().node(0).size()))
                + (asked.geometry().isEmpty()
                        ? ""
                        : " as " + Cuboid.format(asked.geometry()) + (asked.rotates() ? "" : " unrotated"))
                + (asked.meshAxes() > 0 ? " (" + torus.connection(asked.meshAxes()) + ")" : "");
    }

    /** So many parts of midplanes, as midplanes if they are whole and as compute nodes if not. */
    public String parts(int parts) {
        return parts % Wiring.PARTS == 0
                ? snapshot.describeNodes(parts / Wiring.PARTS)
                : Phrases.count((long) parts * Wiring.PART_NODES, "compute node");
    }

    /** Such as {@code 2x1x4 torus, 12 cables, passing through 4 midplanes}. */
    public String block(Block block, Torus torus) {
        Wiring wiring = block.wiring();
        if (wiring.small()) {
            return parts(block.size()) + ", numbers " + wiring.range();
        }
        int cables = wiring.cables().size();
        int passed = torus.passedBy(block).size();
        String mixed = " (" + torus.connection(wiring.meshAxes()) + ")";
        return Cuboid.of(torus, block.nodes())
                .map(box -> Cuboid.format(box.shape())
                        + (wiring.meshAxes() == 0 ? " torus" : box.wired(-1).equals(block) ? " mesh" : mixed)
                        + (cables == 0 ? "" : ", " + Phrases.count(cables, "cable"))
                        + (passed == 0 ? "" : ", passing through " + snapshot.describeNodes(passed)))
                .orElse("not a box");
    }

    /** Whether a job has its nodes kept from now on, though it cannot take them yet. */
    public static boolean keptFromNow(Reason reason) {
        return reason == Reason.PREEMPTING || reason.stalls() || reason == Reason.OTHER_PARTS;
    }

    public String need(Job job) {
        return size(job.request()) + " for " + Durations.brief(job.shortestLimit());
    }

    /** What is free for a request, in the unit that falls short: {@code 3 nodes}, {@code 40 cores} or {@code 2 GPUs}. */
    public String freeFor(Request request, int nodes, long room) {
        return byNodes(request) || (nodes < request.minNodes() && request.minNodes() > 1)
                ? snapshot.describeNodes(nodes)
                : roomIn(request).describe(room);
    }

    /** The kind in which a search counts a request's room. */
    private static Resource roomIn(Request request) {
        NodeNeed need = request.need();
        return need.gpus().inAll() > 0 ? Resource.GPUS.ofType(need.gpuType()) : Resource.CORES;
    }

    /** Why nodes that are enough in number will not do, such as {@code they are not neighbours}. */
    public String wrongShape(Request request, long time) {
        Locality locality = request.locality();
        if (locality.switches() > 0 && time < locality.switchesUntil()) {
            return "they are on more than the " + locality.switches()
                    + (locality.switches() == 1 ? " leaf switch" : " leaf switches") + " that it asks for";
        }
        if (locality.contiguous()) {
            return "they are not neighbours, as --contiguous asks";
        }
        if (ofPbs()) {
            return "its chunks do not fit on them within one placement set, or as its place asks";
        }
        return snapshot.policy().placesByTopology(snapshot.cluster())
                ? "they are spread too widely over the network"
                : "they are not in a shape or mix that it can use";
    }

    public static String cost(TestCost cost) {
        return String.format(
                Locale.ROOT,
                "Each backfill test of it costs Slurm about %.1f s: %,d node selections, %s after each of the %,d jobs that end before it can start. Only %,d of those could matter to it.",
                cost.micros() / 1e6,
                cost.selections(),
                cost.tests() == 1 ? "one" : "two",
                cost.ended(),
                cost.relevant());
    }
}
