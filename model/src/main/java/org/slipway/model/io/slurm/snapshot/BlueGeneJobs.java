package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.RunningBlocks;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** What is different about a job of {@code select/bluegene}: it counts compute nodes, and lists midplanes under other keys. */
final class BlueGeneJobs {
    /** A small block's I/O nodes, as in {@code bgp012[0-3]}, or its compute nodes, as in {@code bgq0123[00000x11111]}. */
    private static final Pattern INSIDE = Pattern.compile("([a-z]+[0-9A-Z]{3,4})\\[[^]]*]");

    private final Cluster cluster;
    private final Torus torus;
    private final RunningBlocks running;

    BlueGeneJobs(Cluster cluster, Torus torus, Notes warnings) {
        this.cluster = cluster;
        this.torus = torus;
        running = new RunningBlocks(cluster, torus, warnings);
    }

    Request request(Fields job, boolean pending) {
        long computeNodes = job.required("NumNodes", text -> Math.max(1, SlurmValues.count(text.split("-", -1)[0])));
        int each = cluster.node(0).size().cores();
        int cores = (int) Math.min(Integer.MAX_VALUE, Math.max(1, computeNodes * each / Wiring.MIDPLANE_NODES));
        int midplanes = (cores - 1) / each + 1;
        Constraint features = job.read("Features", Constraint::parse);
        NodeSet required = pending ? midplanes(job, "ReqMidplaneList", "ReqBP_List", "ReqNodeList") : NodeSet.EMPTY;
        NodeSet excluded = pending ? midplanes(job, "ExcMidplaneList", "ExcBP_List", "ExcNodeList") : NodeSet.EMPTY;
        List<Integer> geometry = job.read("Geometry", text -> text.matches("[0x]*") ? List.of() : torus.geometry(text));
        boolean unstated = job.text("Connection").matches("(?i)(s|small|n|nav|htc\\w*)?(,(s|n))*");
        int meshAxes = unstated ? Arrangement.UNSTATED : job.read("Connection", torus::meshAxes);
        Arrangement shape = new Arrangement(geometry, !job.text("Rotate").equalsIgnoreCase("no"), meshAxes, 0);
        return new Request(cores, midplanes, midplanes, NodeNeed.ANY, features, required, excluded, false, shape);
    }

    private NodeSet midplanes(Fields job, String... keys) {
        return job.read(job.key(keys), this::midplanes);
    }

    NodeSet nodes(Fields job) {
        return job.required(job.key("MidplaneList", "BP_List", "NodeList"), this::midplanes);
    }

    private NodeSet midplanes(String text) {
        return cluster.named(INSIDE.matcher(text).replaceAll("$1"));
    }

    /** Small blocks must come from the largest down, so that each finds an aligned place. */
    Allocation allocation(Job job, NodeSet nodes) {
        int parts = job.request().parts(cluster.node(nodes.first()).size());
        return running.unplaced(
                job.id(), nodes, parts, Math.max(0, job.request().arrangement().meshAxes()));
    }
}
