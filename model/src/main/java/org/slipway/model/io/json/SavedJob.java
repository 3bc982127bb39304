package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;
import static org.slipway.model.io.json.SavedFabric.torus;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.text.RunningBlocks;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;
import org.slipway.model.workload.Terms;

/** A job. With {@code nodes} and no count of cores it takes its nodes whole; with cores alone, any number of nodes. */
record SavedJob(
        @Nullable String id,
        @Nullable String name,
        @Nullable String user,
        @Nullable String account,
        @Nullable String partition,
        @Nullable String submit,
        @Nullable Long priority,
        @Nullable Integer nodes,
        @Nullable Integer maxNodes,
        @Nullable Integer cores,
        @Nullable Integer coresPerNode,
        @Nullable Integer maxCoresPerNode,
        @Nullable Integer coresPerTask,
        @Nullable String memory,
        @Nullable String memoryPerCore,
        @Nullable Integer gpus,
        @Nullable String gpuType,
        @Nullable Boolean exclusive,
        @Nullable String constraint,
        @Nullable String require,
        @Nullable String exclude,
        @Nullable String limit,
        @Nullable String runTime,
        @Nullable Boolean held,
        @Nullable String begin,
        @Nullable String dependency,
        @Nullable Map<String, Integer> licences,
        @Nullable String reservation,
        @Nullable String array,
        @Nullable String arrayOf,
        @Nullable List<String> runTimes,
        @Nullable SavedRunning running,
        @Nullable String qos,
        @Nullable String minLimit,
        @Nullable Integer gpusPerTask,
        @Nullable String disk,
        @Nullable Boolean grows,
        @Nullable Integer computeNodes,
        @Nullable String geometry,
        @Nullable Boolean rotate,
        @Nullable String connection,
        @Nullable Integer segment,
        @Nullable String group,
        @Nullable String deferredUntil,
        @Nullable Map<String, Long> resources,
        @Nullable SavedPlacing placing,
        @Nullable String accrues,
        @Nullable String deadline,
        @Nullable String partOf,
        @Nullable Boolean requeues,
        @Nullable String cancelledAfter) {
    private static final String ALL_MEMORY = "all";
    private static final String NOT_YET = "not yet";

    static SavedJob of(Job job, Snapshot context) {
        Request request = job.request();
        NodeNeed need = request.need();
        Arrangement arrangement = request.arrangement();
        Gates gates = job.gates();
        JobArray array = job.array();
        List<Long> taskTimes = array == null ? List.of() : array.runTimes();
        Job.Running running = job.running();
        boolean anyNodes = request.minNodes() == 1 && request.maxNodes() == request.cores() && running == null;
        return new SavedJob(
                job.id(),
                job.name(),
                job.owner().user(),
                job.owner().account(),
                String.join(",", job.partitions()),
                context.timeBase().format(job.submit()),
                Saved.unless(Job.NO_PRIORITY, job.priority()),
                anyNodes ? null : request.minNodes(),
                anyNodes ? null : Saved.unless(request.minNodes(), request.maxNodes()),
                request.cores(),
                Saved.unless(1, need.minCores()),
                Saved.unless(Integer.MAX_VALUE, need.maxCores()),
                Saved.unless(1, need.coresPerTask()),
                need.memoryMb() == NodeNeed.ALL_MEMORY ? ALL_MEMORY : Saved.memory(need.memoryMb()),
                Saved.memory(need.perCore().memoryMb()),
                Saved.unless(0, need.perNode().gpus()),
                need.gpuType(),
                Saved.unless(false, need.exclusive()),
                request.constraint().toString(),
                context.cluster().hostList(request.required()),
                context.cluster().hostList(request.excluded()),
                Durations.exact(job.limit()),
                job.runTime() == Times.NONE ? null : Durations.exact(job.runTime()),
                Saved.unless(false, gates.held()),
                context.timeBase().format(gates.begin()),
                gates.dependency().text(),
                gates.licences(),
                gates.reservation(),
                array == null ? null : array.text(),
                array == null ? null : Saved.unless(job.id(), array.parent()),
                taskTimes.stream().map(Durations::exact).toList(),
                running == null ? null : SavedRunning.of(job, running, context),
                job.owner().qos(),
                job.minLimit() == 0 ? null : Durations.exact(job.minLimit()),
                Saved.unless(0, need.perTask().gpus()),
                Saved.memory(need.diskMb()),
                Saved.unless(false, request.grows()),
                null,
                Cuboid.format(arrangement.geometry()),
                Saved.unless(true, arrangement.rotates()),
                arrangement.meshAxes() == Arrangement.UNSTATED
                        ? null
                        : torus(context.cluster(), "connection").connection(arrangement.meshAxes()),
                Saved.unless(0, arrangement.segment()),
                job.owner().group(),
                context.timeBase().format(gates.deferredUntil()),
                Saved.generic(need.perNode()),
                SavedPlacing.of(request, context),
                gates.accrues() == Times.FOREVER ? NOT_YET : context.timeBase().format(gates.accrues()),
                gates.terms().deadline() == Times.FOREVER
                        ? null
                        : context.timeBase().format(gates.terms().deadline()),
                gates.terms().partOf(),
                Saved.unless(true, gates.terms().requeues()),
                job.cancelledAt() == Times.FOREVER
                        ? null
                        : Durations.exact(gates.terms().cancelledAfter()));
    }

    /** On a torus, a running job gets its block from {@code blocks}. */
    Job toJob(Snapshot context, @Nullable RunningBlocks blocks) {
        String known = Saved.needed(id, "id");
        Request request = placing == null ? request(context) : placing.onto(request(context), context);
        long seconds = Saved.duration(Saved.needed(limit, "limit"));
        Gates gates = new Gates(
                Saved.flag(held),
                Saved.time(begin, context, Times.NONE),
                Dependency.parse(Saved.text(dependency)),
                requireNonNullElse(licences, Map.of()),
                Saved.text(reservation),
                Saved.time(deferredUntil, context, Times.NONE),
                false,
                NOT_YET.equals(accrues) ? Times.FOREVER : Saved.time(accrues, context, Times.NONE),
                new Terms(
                        Saved.time(deadline, context, Times.FOREVER),
                        Saved.text(partOf),
                        requireNonNullElse(requeues, true),
                        cancelledAfter == null ? Times.FOREVER : Saved.duration(cancelledAfter)));
        List<Long> taskTimes =
                Saved.list(runTimes).stream().map(Saved::duration).toList();
        return new Job(
                known,
                Saved.text(name),
                new Owner(Saved.text(user), Saved.text(account), Saved.text(qos), Saved.text(group)),
                partition == null || partition.isEmpty() ? List.of() : List.of(partition.split("\\s*,\\s*", -1)),
                Saved.time(submit, context, running == null ? context.now() : running.start(context)),
                requireNonNullElse(priority, Job.NO_PRIORITY),
                request,
                seconds,
                runTime == null ? Times.NONE : Saved.duration(runTime),
                gates.equals(Gates.OPEN) ? Gates.OPEN : gates,
                array == null ? null : JobArray.parse(requireNonNullElse(arrayOf, known), array, taskTimes),
                running == null ? null : running.toRunning(known, request, seconds, context, blocks),
                minLimit == null ? 0 : Saved.duration(minLimit));
    }

    private Request request(Snapshot context) {
        int count = nodes != null ? nodes : running == null ? 0 : running.nodeCount(context);
        boolean countGiven = nodes != null || count > 0;
        int perNode = requireNonNullElse(coresPerNode, 1);
        if (computeNodes != null) {
            torus(context.cluster(), "computeNodes");
        }
        long total = cores != null ? cores : (long) Math.max(1, count) * perNode;
        if (cores == null && computeNodes != null) {
            long each = context.cluster().node(0).size().cores();
            total = Times.ceiling(computeNodes * each, Wiring.MIDPLANE_NODES) / Wiring.MIDPLANE_NODES;
        }
        if (total > Integer.MAX_VALUE) {
            throw new BadInputException(total + " cores are too many");
        }
        boolean inNodes =
                (countGiven || geometry != null) && cores == null && coresPerNode == null && computeNodes == null;
        NodeNeed need = new NodeNeed(
                perNode,
                requireNonNullElse(maxCoresPerNode, Integer.MAX_VALUE),
                requireNonNullElse(coresPerTask, 1),
                ALL_MEMORY.equals(memory) ? NodeNeed.ALL_MEMORY : Saved.memory(memory),
                Saved.memory(memoryPerCore),
                requireNonNullElse(gpus, 0),
                Saved.text(gpuType),
                requireNonNullElse(exclusive, inNodes),
                requireNonNullElse(gpusPerTask, 0),
                Saved.memory(disk));
        return new Request(
                (int) total,
                countGiven ? count : 1,
                requireNonNullElse(maxNodes, countGiven ? count : (int) total),
                need.with(Saved.withGeneric(need.perNode(), resources), need.perCore(), need.allMemory()),
                Constraint.parse(Saved.text(constraint)),
                context.cluster().named(Saved.text(require)),
                context.cluster().named(Saved.text(exclude)),
                Saved.flag(grows),
                arrangement(context.cluster()));
    }

    private Arrangement arrangement(Cluster cluster) {
        List<Integer> box =
                geometry == null ? List.of() : torus(cluster, "geometry").geometry(geometry);
        int meshAxes = connection == null
                ? Arrangement.UNSTATED
                : torus(cluster, "connection").meshAxes(connection);
        return new Arrangement(box, requireNonNullElse(rotate, true), meshAxes, requireNonNullElse(segment, 0));
    }
}
