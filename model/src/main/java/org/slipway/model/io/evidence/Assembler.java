package org.slipway.model.io.evidence;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resources;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.NodeNeed;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Makes a snapshot of the evidence. What the resource manager says is taken to be so, and what the scheduler says otherwise is a fault. */
public final class Assembler {
    /** For a job whose limit no report gives. */
    private static final long ASSUMED_LIMIT = Times.DAY;

    private final Evidence evidence;
    private final Cluster cluster;
    private final String title;
    private final long now;

    public Assembler(Evidence evidence, String title) {
        this.evidence = evidence;
        this.title = title;
        Machine machine = new Machine(evidence);
        machine.placeTheRest();
        cluster = machine.cluster(title);
        now = evidence.now() != Times.NONE ? evidence.now() : TimeBase.DEFAULT_NOW;
        if (evidence.stated == Times.NONE) {
            evidence.warnings.add(
                    "The time of the capture is not given, and is taken to be " + TimeBase.CALENDAR.format(now));
        }
        evidence.dates.caveat().filter(any -> evidence.now() != Times.NONE).ifPresent(evidence.warnings::add);
    }

    /** The machine with nothing on it, for a configuration to complete. */
    public Snapshot empty(Policy policy) {
        return new Snapshot(
                cluster,
                List.of(),
                evidence.reservations.entrySet().stream()
                        .filter(one -> one.getValue().end() > now)
                        .map(one -> new AdvanceReservation(
                                one.getKey(),
                                one.getValue().start(),
                                one.getValue().end(),
                                nodes(one.getValue().hosts()),
                                false))
                        .toList(),
                policy,
                now,
                TimeBase.CALENDAR);
    }

    /** Without {@code exactNodes}, the groups of processors of {@code nodes=4:ppn=2} may share a node. */
    public Input input(Snapshot configured, boolean exactNodes) {
        List<Job> jobs = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        Map<String, Long> estimates = new LinkedHashMap<>();
        Map<String, String> reasons = new LinkedHashMap<>();
        for (JobFacts facts : evidence.jobs().stream()
                .filter(one -> one.state != JobFacts.State.ENDED)
                .toList()) {
            Job job = BadInputException.at(title, 1, () -> job(facts, configured.policy(), exactNodes));
            jobs.add(job);
            if (job.running() != null
                    && !facts.books().isEmpty()
                    && !facts.books().equals(facts.hosts())
                    && !onlyCountsDiffer(facts)) {
                faults.add(Fault.WrongBooks.of(job, allocation(facts.books(), job.request())));
            }
            if (!facts.believed.isEmpty() && !facts.reserved.isEmpty() && !facts.believed.equals(facts.reserved)) {
                evidence.warnings.add("The scheduler's reports of job " + job.id() + " differ: checkjob has "
                        + size(facts.believed) + ", and showres " + size(facts.reserved));
            }
            if (job.running() == null && facts.estimate != Times.NONE) {
                estimates.put(job.id(), facts.estimate);
            }
            if (!facts.reason.isEmpty()) {
                reasons.put(job.id(), facts.reason);
            }
        }
        return new Input(
                title,
                Scenario.of(configured.withJobs(jobs).withFaults(faults)),
                evidence.jobs().size() - jobs.size(),
                new Observations(
                        "",
                        estimates,
                        evidence.notModelled.byJob(),
                        Map.of(),
                        reasons,
                        Map.of(),
                        evidence.events.stream()
                                .map(event -> event.kind() == Event.Kind.CONTRADICTION ? event.madeAt(now) : event)
                                .toList(),
                        Observations.Focus.NONE),
                evidence.warnings.list(),
                evidence.notModelled.list());
    }

    /** A list of reservations counts tasks, which may each be several processors. */
    private static boolean onlyCountsDiffer(JobFacts job) {
        return job.believed.isEmpty() && job.reserved.keySet().equals(job.real.keySet());
    }

    private static String size(Map<String, Integer> hosts) {
        return Phrases.count(hosts.size(), "host") + " with " + Phrases.count(total(hosts), "task");
    }

    private static int total(Map<String, Integer> hosts) {
        return hosts.values().stream().mapToInt(cores -> cores).sum();
    }

    private NodeSet nodes(Collection<String> hosts) {
        return NodeSet.of(hosts.stream().mapToInt(cluster::find).toArray());
    }

    private Allocation allocation(Map<String, Integer> hosts, Request request) {
        return Allocation.of(nodes(hosts.keySet()), node -> {
            int cores = hosts.getOrDefault(cluster.node(node).name(), 1);
            return new Resources(
                    cores,
                    request.perNode().memoryFor(cores, cluster.node(node).size()),
                    request.perNode().gpus());
        });
    }

    private Job job(JobFacts facts, Policy policy, boolean exactNodes) {
        boolean running = facts.state == JobFacts.State.RUNNING;
        long start = facts.start != Times.NONE ? facts.start : now - Math.max(0, facts.elapsed);
        long limit = facts.limit > 0
                ? facts.limit
                : facts.remaining != Times.NONE ? Math.max(1, now + facts.remaining - start) : ASSUMED_LIMIT;
        if (facts.limit == 0 && facts.remaining == Times.NONE) {
            evidence.assume(
                    "'qstat -f' or 'showq'",
                    "a limit of " + Durations.brief(ASSUMED_LIMIT) + " is assumed for jobs",
                    facts.id);
        }
        long deferral = policy.get(MauiSettings.DEFER_TIME);
        long deferredAt =
                facts.refusedAt != Times.NONE ? facts.refusedAt : facts.submit != Times.NONE ? facts.submit : now;
        Gates gates = running
                ? Gates.OPEN
                : new Gates(
                        facts.state == JobFacts.State.HELD,
                        facts.begin > now ? facts.begin : Times.NONE,
                        Dependency.parse(facts.dependency),
                        Map.of(),
                        "",
                        facts.state != JobFacts.State.DEFERRED || deferral == 0
                                ? Times.NONE
                                : deferredAt + Times.ceiling(Math.max(1, now + 1 - deferredAt), deferral),
                        false);
        Request request = request(facts, exactNodes);
        return new Job(
                facts.id,
                facts.name,
                new Owner(facts.user, facts.account, facts.qos, facts.group),
                facts.queue.isEmpty() ? List.of() : List.of(facts.queue),
                facts.submit != Times.NONE ? facts.submit : running ? start : now,
                Math.max(Job.NO_PRIORITY, facts.priority),
                request,
                limit,
                Times.NONE,
                gates.equals(Gates.OPEN) ? Gates.OPEN : gates,
                null,
                running ? new Job.Running(start, start + limit, allocation(facts.hosts(), request), false) : null);
    }

    private Request request(JobFacts facts, boolean exactNodes) {
        int cores = Math.max(1, facts.cores > 0 ? facts.cores : total(facts.hosts()));
        int group = Math.max(1, facts.coresPerNode);
        int most = facts.nodes > 0 ? facts.nodes : Math.max(1, cores / group);
        boolean exact = facts.nodes > 0 && facts.coresPerNode > 0 && (exactNodes || facts.gpus > 0 || facts.exclusive);
        return new Request(
                cores,
                exact ? most : 1,
                facts.coresPerNode > 0 ? most : cores,
                new NodeNeed(
                        group,
                        exact && cores == group * most ? group : Integer.MAX_VALUE,
                        group,
                        0,
                        Math.max(facts.memoryPerCoreMb, facts.memoryMb / cores),
                        facts.gpus,
                        "",
                        facts.exclusive),
                Constraint.parse(String.join("&", facts.features)),
                facts.state == JobFacts.State.RUNNING ? NodeSet.EMPTY : nodes(facts.required),
                NodeSet.EMPTY);
    }
}
