package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/**
 * A cluster, its jobs, its advance reservations and its policy at one instant. Jobs may arrive after it.
 *
 * @param warmStart whether its running jobs are those with which a history begins, and not those of a live queue
 */
public record Snapshot(
        Cluster cluster,
        List<Job> jobs,
        List<AdvanceReservation> reservations,
        Policy policy,
        long now,
        TimeBase timeBase,
        Accounting accounting,
        List<Outage> outages,
        List<Fault> faults,
        boolean warmStart) {

    public Snapshot {
        outages = List.copyOf(outages);
        faults = List.copyOf(faults);
        jobs = List.copyOf(jobs);
        reservations = List.copyOf(reservations);
    }

    /** A machine with nothing on it. */
    public static Snapshot of(Cluster cluster, Policy policy, long now, TimeBase clock) {
        return new Snapshot(
                cluster, List.of(), List.of(), policy, now, clock, Accounting.NONE, List.of(), List.of(), false);
    }

    public Snapshot withWarmStart(boolean changed) {
        return new Snapshot(cluster, jobs, reservations, policy, now, timeBase, accounting, outages, faults, changed);
    }

    public Snapshot withNow(long time) {
        return new Snapshot(
                cluster, jobs, reservations, policy, time, timeBase, accounting, outages, faults, warmStart);
    }

    public Snapshot withOutages(List<Outage> changed) {
        return new Snapshot(cluster, jobs, reservations, policy, now, timeBase, accounting, changed, faults, warmStart);
    }

    public Snapshot withFaults(List<Fault> changed) {
        return new Snapshot(
                cluster, jobs, reservations, policy, now, timeBase, accounting, outages, changed, warmStart);
    }

    /** The first record that answers to an id. */
    public Job job(String id) {
        Stream<Job> named = jobs.stream().filter(job -> job.answersTo(id));
        return named.findFirst().orElseThrow(() -> new BadInputException("there is no job " + id));
    }

    /** What this machine calls a node. */
    public String nodeWord(long count) {
        return (cluster.torus() != null
                        ? "midplane"
                        : timeBase.trace() && cluster.node(0).size().cores() == 1 ? "processor" : "node")
                + (count == 1 ? "" : "s");
    }

    public String describeNodes(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, nodeWord(count));
    }

    /** The advance reservations with their repeats spelled out. */
    public List<AdvanceReservation> occurrences() {
        return reservations.stream()
                .flatMap(reservation -> reservation.occurrences(timeBase))
                .toList();
    }

    public Snapshot withCluster(Cluster changed) {
        return new Snapshot(changed, jobs, reservations, policy, now, timeBase, accounting, outages, faults, warmStart);
    }

    /** With more nodes, which reservations of the whole machine take in. */
    Snapshot grownTo(Cluster larger) {
        UnaryOperator<AdvanceReservation> grown = one -> one.nodes().equals(cluster.all()) ? one.on(larger.all()) : one;
        return withCluster(larger)
                .withReservations(reservations.stream().map(grown).toList());
    }

    public Snapshot withJobs(List<Job> changed) {
        return new Snapshot(
                cluster, changed, reservations, policy, now, timeBase, accounting, outages, faults, warmStart);
    }

    public Snapshot withReservations(List<AdvanceReservation> changed) {
        return new Snapshot(cluster, jobs, changed, policy, now, timeBase, accounting, outages, faults, warmStart);
    }

    public Snapshot withPolicy(Policy changed) {
        return new Snapshot(
                cluster, jobs, reservations, changed, now, timeBase, accounting, outages, faults, warmStart);
    }

    /** The partitions that a job may run in; those that the cluster lacks are left out. */
    public List<Partition> partitionsOf(Job job) {
        if (job.partitions().isEmpty()) {
            return cluster.partitions().subList(0, 1);
        }
        if (job.partitions().size() == 1) {
            return cluster.partition(job.partitions().get(0)).map(List::of).orElse(List.of());
        }
        List<Partition> known = new ArrayList<>();
        job.partitions().forEach(name -> cluster.partition(name).ifPresent(known::add));
        return known;
    }

    /** The policy as it acts here. With a fault no promise is kept, as that would start on what is really free. */
    public Policy actingPolicy() {
        return faults.isEmpty() ? policy.on(cluster) : policy.on(cluster).with(Settings.KEEP_PROMISES.is(false));
    }

    /** Whether every job takes its nodes whole. */
    public boolean wholeNodes() {
        return policy.wholeNodes(cluster);
    }

    public String unusedReservationName(String stem) {
        Set<String> taken = reservations.stream().map(AdvanceReservation::name).collect(Collectors.toSet());
        Stream<String> numbered = IntStream.iterate(1, n -> n + 1).mapToObj(n -> stem + "-" + n);
        return numbered.filter(name -> !taken.contains(name)).findFirst().orElseThrow();
    }

    public Snapshot withAccounting(Accounting changed) {
        return new Snapshot(cluster, jobs, reservations, policy, now, timeBase, changed, outages, faults, warmStart);
    }

    /** Without the faults about jobs that no longer run. */
    Snapshot withoutStaleFaults() {
        return withFaults(faults.stream()
                .filter(fault -> fault.job().isEmpty()
                        || jobs.stream().anyMatch(job -> job.running() != null && job.answersTo(fault.job())))
                .toList());
    }

    public AdvanceReservation reservation(String name) {
        Stream<AdvanceReservation> named =
                reservations.stream().filter(one -> one.name().equals(name));
        return named.findFirst().orElseThrow(() -> new BadInputException("there is no reservation " + name));
    }

    /** Whether it is a history that is played again: it begins empty or warm, and most jobs are still to come. */
    public boolean replays() {
        Predicate<Job> toCome = job -> job.submit() > now && job.runTime() != Times.NONE;
        long running = jobs.stream().filter(job -> job.running() != null).count();
        return (warmStart || running == 0) && 2 * jobs.stream().filter(toCome).count() > jobs.size() - running;
    }

    /** The site's own or, where those are unknown, the ones that its jobs name. */
    List<Accounting.Qos> qualities() {
        return accounting
                .impliedBy(jobs.stream().map(Job::owner).distinct().toList())
                .qualities();
    }

    Accounting.Qos qosNamed(String name) {
        return qualities().stream()
                .filter(qos -> qos.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "there is no QOS " + name + "; 'sacctmgr add qos " + name + "' makes one"));
    }

    Snapshot withQualities(Stream<Accounting.Qos> changed) {
        return withAccounting(new Accounting(accounting.associations(), changed.toList(), accounting.credentials()));
    }
}
