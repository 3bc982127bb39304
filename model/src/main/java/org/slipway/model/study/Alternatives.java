package org.slipway.model.study;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Vocabulary;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Other requests with which a waiting job would be promised an earlier start. Each is tried in a pass of its own. */
public final class Alternatives {
    /** With more jobs than this, a pass takes too long to make several for a hint. */
    static final int MOST_JOBS = 5_000;

    private static final int MOST_PARTITIONS = 4;

    private static final Set<Reason> SURE = EnumSet.of(Reason.STARTS, Reason.BACKFILLS, Reason.PROMISED);

    private record Change(String request, Edit edit, String caveat) {}

    private Alternatives() {}

    /** As sentences. None for a later plan than the snapshot's, or for a job that waits for something besides nodes. */
    public static List<String> of(Run run, Plan plan, int job) {
        Optional<Plan.Entry> entry = plan.entry(job)
                .filter(one -> one.reason().wantsNodes()
                        || one.reason() == Reason.PARTITION_LIMIT
                        || one.reason() == Reason.PARTITION_DOWN
                        || one.reason() == Reason.NEVER_FITS
                        || one.reason() == Reason.NODES_DOWN);
        if (entry.isEmpty() || plan.at() != run.begin() || run.snapshot().jobs().size() > MOST_JOBS) {
            return List.of();
        }
        long promised =
                entry.get().start() == Times.NONE ? Times.FOREVER : entry.get().start();
        Job record = run.tasks().job(job);
        return Stream.concat(halved(run.snapshot(), record).stream(), moves(run.snapshot(), record))
                .flatMap(change -> attempt(run, record, change, promised).stream())
                .toList();
    }

    private static Optional<Change> halved(Snapshot snapshot, Job job) {
        Request request = job.request();
        int half = request.minNodes() / 2;
        if (half == 0
                || request.minNodes() != request.maxNodes()
                || snapshot.cluster().torus() != null) {
            return Optional.empty();
        }
        int cores = Math.max(half, (int) ((long) request.cores() * half / request.minNodes()));
        return Optional.of(new Change(
                "On " + snapshot.describeNodes(half) + " in place of " + request.minNodes(),
                new JobEdit.Resize(job.id(), half, cores),
                "if it can finish within the same limit"));
    }

    private static Stream<Change> moves(Snapshot snapshot, Job job) {
        List<Partition> own = snapshot.partitionsOf(job);
        return snapshot.cluster().partitions().stream()
                .filter(one -> one.up() && !own.contains(one) && job.shortestLimit() <= one.maxTime())
                // A job without GPUs would only strand those of a partition that is there for them.
                .filter(one -> job.request().total(Resource.GPUS) > 0
                        || one.nodes().stream()
                                .anyMatch(node ->
                                        snapshot.cluster().node(node).size().gpus() == 0))
                .limit(MOST_PARTITIONS)
                .map(one -> new Change(
                        "In " + Vocabulary.of(snapshot.policy()).partition() + " " + one.name(),
                        new JobEdit.Move(job.id(), List.of(one.name())),
                        "if its user may submit there"));
    }

    private static Optional<String> attempt(Run run, Job job, Change change, long promised) {
        Run tried;
        try {
            tried = new Simulator(run.scenario().with(change.edit())).run();
        } catch (BadInputException e) {
            // The job cannot ask for that, so it is no alternative.
            return Optional.empty();
        }
        long now = tried.begin();
        return tried.planAt(now).waiting().stream()
                .filter(entry -> tried.tasks().job(entry.job()).id().equals(job.id()))
                .filter(entry -> !entry.slots().isEmpty()
                        && SURE.contains(entry.reason())
                        && entry.start() + Times.MINUTE <= promised)
                .findFirst()
                .map(entry -> change.request() + " it would "
                        + (entry.start() <= now
                                ? "start now"
                                : "be promised " + new Words(run).time(entry.start(), now))
                        + ", " + change.caveat() + ".");
    }
}
