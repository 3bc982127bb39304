package org.slipway.model.explain.why;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.Words;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * What is free on a node, whom it is kept for, and so the largest job that would start on it now.
 *
 * @param free on a torus, in the largest free block that has this midplane
 * @param part the kind into which the node divides its GPUs, or null
 * @param keptFor the job with the next promise there, or the one that the queue stands behind; or -1
 * @param reservation the advance reservation that comes before any such promise, or empty
 * @param limit the longest that would start now, in whole minutes; 0 if none would, or {@link Times#FOREVER}
 */
public record Vacancy(
        int node, Resources free, @Nullable Resource part, int keptFor, String reservation, long keptFrom, long limit) {
    /** A vacancy in words. */
    public record Told(int node, int keptFor, String kept, String terms, String largest) {}

    public Told told(Run run, Plan plan) {
        return new Told(
                node, keptFor, keptSentence(new Words(run), plan.at()), termsSentence(run, plan), largestSentence());
    }

    /** Empty for a node that is not up, is in no partition or has no core free. */
    public static Optional<Vacancy> of(Run run, Plan plan, int node) {
        Cluster cluster = run.clusterAt(plan.at());
        Resources onNode = free(run, plan, node);
        List<Partition> partitions = cluster.partitions().stream()
                .filter(one -> one.up() && one.nodes().contains(node))
                .toList();
        if (!cluster.up().contains(node) || onNode.cores() == 0 || partitions.isEmpty()) {
            return Optional.empty();
        }
        Predicate<Block> through = one -> one.nodes().contains(node);
        Optional<Allocation> block = run.blocksAt(plan.at())
                .map(catalogue -> catalogue.largestBeside(Fragmentation.held(run, plan), through))
                .map(found -> found.map(option -> Allocation.of(option.block(), cluster))
                        .orElse(Allocation.NONE));
        Allocation place =
                block.filter(one -> !one.nodes().isEmpty()).orElse(Allocation.whole(NodeSet.of(node), cluster));
        Resources free = block.map(one -> new Resources((int) one.total(Resource.CORES), one.total(Resource.MEMORY), 0))
                .orElse(onNode);
        Resource part = cluster.node(node).layout().part();
        long allowed = partitions.stream().mapToLong(Partition::maxTime).max().orElseThrow();
        long resolution = run.snapshot().policy().get(Settings.RESOLUTION);
        Stream<Vacancy> behind = plan.waiting().stream()
                .filter(entry -> entry.reason() == Reason.BLOCKED
                        && run.snapshot().partitionsOf(run.tasks().job(entry.job())).stream()
                                .anyMatch(partitions::contains))
                .map(entry -> new Vacancy(node, free, part, entry.job(), "", plan.at(), 0));
        Stream<Vacancy> promised = plan.promises()
                .filter(slot -> slot.allocation().meets(place))
                .map(slot -> {
                    if (plan.entry(slot.job())
                            .filter(entry -> Words.keptFromNow(entry.reason()))
                            .isPresent()) {
                        return new Vacancy(node, free, part, slot.job(), "", plan.at(), 0);
                    }
                    // Slurm also refuses a job that would end just as the promise's slice begins.
                    long until = Times.floor(slot.start(), resolution) - (plan.wholeNodes() ? 1 : 0);
                    return new Vacancy(node, free, part, slot.job(), "", slot.start(), longest(plan, until, allowed));
                });
        Stream<Vacancy> reserved = run.reservationsAt(plan.at()).stream()
                .filter(one -> one.end() > plan.at() && one.nodes().intersects(place.nodes()))
                .map(one -> {
                    long until = plan.wholeNodes() ? one.start() : Times.floor(one.start(), resolution);
                    return new Vacancy(node, free, part, -1, one.name(), one.start(), longest(plan, until, allowed));
                });
        return Stream.of(behind, promised, reserved)
                .flatMap(all -> all)
                .min(Comparator.comparingLong(Vacancy::keptFrom))
                .or(() -> Optional.of(new Vacancy(node, free, part, -1, "", Times.NONE, allowed)));
    }

    private static long longest(Plan plan, long until, long allowed) {
        return Math.min(allowed, Times.floor(Math.max(0, until - plan.at()), Times.MINUTE));
    }

    /** GPUs whose parts are in use are not free, and one job can have the parts of only one GPU. */
    private static Resources free(Run run, Plan plan, int node) {
        NodeUse use = NodeUse.of(run.clusterAt(plan.at()), node, plan.underWay());
        Resources size = use.node().size();
        Resources free = Resources.of(size.kinds(), kind -> Math.max(0, size.get(kind) - use.held(kind)));
        if (use.node().layout().part() != null) {
            free = use.space().usable().with(Resource.CORES, free.cores());
        }
        return run.snapshot().policy().get(Settings.TRACK_MEMORY) ? free : free.with(Resource.MEMORY, size.memoryMb());
    }

    public String keptSentence(Words words, long now) {
        if (keptFrom == Times.NONE) {
            return "It is kept for no one: no waiting job has a promise on it.";
        }
        String whom = reservation.isEmpty() ? "job " + words.id(keptFor) : "the reservation " + reservation;
        return "It is kept for " + whom
                + (keptFrom > now
                        ? ", from " + words.time(keptFrom, now) + "."
                        : reservation.isEmpty()
                                ? ", which "
                                        + (words.tasks()
                                                        .job(keptFor)
                                                        .gates()
                                                        .terms()
                                                        .partOf()
                                                        .isEmpty()
                                                ? "does not fit yet"
                                                : "cannot start yet")
                                        + " and may not be passed."
                                : ".");
    }

    /** Who alone may use the node while its jobs run, and what is divided; or empty. */
    public String termsSentence(Run run, Plan plan) {
        Cluster cluster = run.clusterAt(plan.at());
        String tenant = plan.underWay()
                .filter(slot -> slot.nodes().contains(node))
                .map(slot -> run.tasks().job(slot.job()))
                .map(job -> Tenancy.of(
                        job,
                        run.snapshot().partitionsOf(job).stream()
                                .filter(one -> one.nodes().contains(node))
                                .findFirst()
                                .orElse(cluster.partitions().get(0))))
                .filter(Tenancy::restricts)
                .findFirst()
                .map(one -> "Until its jobs end, it serves only "
                        + (one.ownUser() ? "user " + one.user() : "jobs with the MCS label " + one.label()) + ". ")
                .orElse("");
        long divided = NodeUse.of(cluster, node, plan.underWay()).divided(Resource.GPUS);
        String parts = divided == 0
                ? ""
                : divided + " of its GPUs cannot be had whole, since jobs hold parts of "
                        + (divided == 1 ? "it." : "them.");
        return (tenant + parts).strip();
    }

    public String largestSentence() {
        if (limit == 0 || free.cores() == 0) {
            return "No other job would start on it now.";
        }
        return "The largest job that would start on it now: " + largest()
                + (limit == Times.FOREVER ? ", with any limit." : ", for at most " + Durations.exact(limit) + ".");
    }

    /** Whole GPUs and the parts of one are the same devices, so a job has one or the other. */
    private String largest() {
        if (part == null || free.gpus() == 0 || free.get(part) == 0) {
            return free.toString();
        }
        Resources whole = Resources.of(free.kinds(), kind -> kind.family() == part ? 0 : free.get(kind));
        return whole + " (or " + part.describe(free.get(part)) + " in place of GPUs)";
    }
}
