package org.slipway.model.io.evidence;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Location;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Makes an input of the facts of single jobs and nodes. What the resource manager says is taken to be so, and what the scheduler says otherwise is a fault. */
public final class Assembler {
    /** For a job whose limit no report gives. */
    private static final long ASSUMED_LIMIT = Times.DAY;

    /** What a scheduler's own configuration adds to the facts of the nodes and jobs. */
    public interface Configuration {
        Policy policy();

        default Snapshot complete(Snapshot empty) {
            return empty;
        }

        /** Adds what only this scheduler heeds of a job. */
        default Job complete(Job job, Cluster cluster) {
            return job;
        }

        /** If not, the groups of processors of {@code nodes=4:ppn=2} may share a node. */
        default boolean exactNodes() {
            return true;
        }
    }

    private final Evidence evidence;
    private final Cluster cluster;
    private final long now;
    private final Map<String, Long> jobsByHost;

    private Assembler(Evidence evidence) {
        this.evidence = evidence;
        cluster = new Machine(evidence).cluster();
        jobsByHost = evidence.jobs().stream()
                .filter(job -> job.state == JobFacts.State.RUNNING)
                .flatMap(job -> job.hosts().keySet().stream())
                .collect(Collectors.groupingBy(host -> host, Collectors.counting()));
        now = evidence.now() != Times.NONE ? evidence.now() : TimeBase.DEFAULT_NOW;
        evidence.takenToBe(now);
        evidence.dates.caveat().filter(any -> evidence.now() != Times.NONE).ifPresent(evidence.warnings::add);
    }

    public static Input input(Evidence evidence, Configuration config) {
        if (evidence.replays()) {
            JobHistory history = new JobHistory(evidence.warnings);
            evidence.history.accept(history);
            Cluster cluster = evidence.nodes.isEmpty()
                    ? history.impliedCluster(evidence.title, "'pbsnodes -a'")
                    : history.cluster(evidence.title, evidence.nodes.values());
            return history.replay(config.complete(Plain.snapshot(cluster, config.policy(), history.first())), evidence);
        }
        evidence.accounting.forEach(log -> evidence.warnings.add(
                "Beside a queue, an accounting log is not replayed; open it with the nodes alone", log.name()));
        return evidence.input(new Assembler(evidence).queue(config));
    }

    private Snapshot queue(Configuration config) {
        List<AdvanceReservation> reservations = new ArrayList<>();
        evidence.reservations.forEach((name, one) -> {
            if (one.end() > now) {
                reservations.add(new AdvanceReservation(name, one.start(), one.end(), nodes(one.hosts()), false));
            }
            one.repeats()
                    .forEach(start -> reservations.add(new AdvanceReservation(
                            name, start, start + one.end() - one.start(), nodes(one.hosts()), false)));
        });
        Snapshot empty =
                config.complete(Plain.snapshot(cluster, config.policy(), now).withReservations(reservations));
        List<Job> jobs = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        for (JobFacts facts : evidence.jobs()) {
            if (facts.state == JobFacts.State.ENDED) {
                evidence.ended++;
                continue;
            }
            Job job = new Location(evidence.title, 1)
                    .check(() -> config.complete(job(facts, empty.policy(), config.exactNodes()), empty.cluster()));
            jobs.add(job);
            boolean misbooked = !facts.books().isEmpty() && !facts.books().equals(facts.hosts());
            if (job.running() != null && misbooked && !onlyCountsDiffer(facts)) {
                faults.add(Fault.WrongBooks.of(job, allocation(facts.books(), job.request())));
            }
            if (!facts.believed.isEmpty() && !facts.reserved.isEmpty() && !facts.believed.equals(facts.reserved)) {
                evidence.warnings.add("The scheduler's reports of job " + job.id() + " differ: checkjob has "
                        + size(facts.believed) + ", and showres " + size(facts.reserved));
            }
            if (job.running() == null && facts.estimate != Times.NONE) {
                evidence.estimates.put(job.id(), facts.estimate);
                if (!facts.planned.isEmpty()) {
                    evidence.plannedNodes.put(job.id(), facts.planned);
                }
            }
            if (!facts.reason.isEmpty()) {
                evidence.reasons.put(job.id(), facts.reason);
            }
        }
        return empty.withJobs(jobs).withFaults(faults);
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
        return NodeSet.of(hosts.stream().mapToInt(cluster::find));
    }

    private Allocation allocation(Map<String, Integer> hosts, Request request) {
        NodeNeed need = request.need();
        return Allocation.of(nodes(hosts.keySet()), node -> {
            int cores = hosts.getOrDefault(cluster.node(node).name(), 1);
            long memory =
                    need.amountFor(Resource.MEMORY, cores, cluster.node(node).size());
            return new Resources(cores, memory, need.perNode().gpus());
        });
    }

    /** A job that shares no node is listed with only the processors that it uses. */
    private Allocation held(JobFacts job, Policy policy) {
        boolean unshared = job.exclusive || !policy.get(Settings.SHARE_NODES);
        return Allocation.of(nodes(job.hosts().keySet()), index -> {
            Node node = cluster.node(index);
            Resources share = job.share(node.name());
            boolean whole = unshared && jobsByHost.getOrDefault(node.name(), 0L) == 1;
            return whole
                    ? share.with(
                            Resource.CORES, Math.max(share.cores(), node.size().cores()))
                    : share;
        });
    }

    private Job job(JobFacts facts, Policy policy, boolean exactNodes) {
        boolean running = facts.state == JobFacts.State.RUNNING;
        long start = facts.start != Times.NONE ? facts.start : now - Math.max(0, facts.elapsed);
        long limit = facts.limit > 0
                ? facts.limit
                : facts.remaining != Times.NONE ? Math.max(1, now + facts.remaining - start) : ASSUMED_LIMIT;
        if (facts.limit == 0 && facts.remaining == Times.NONE) {
            String remark = "a limit of " + Durations.brief(ASSUMED_LIMIT) + " is assumed for jobs";
            evidence.assume("'qstat -f' or 'showq'", remark, facts.id);
        }
        if (facts.cores == 0 && facts.hosts().isEmpty()) {
            evidence.assume("'qstat -f' or 'showq'", "one processor is assumed for jobs", facts.id);
        }
        long deferral = policy.get(MauiSettings.DEFER_TIME);
        long deferredAt =
                facts.refusedAt != Times.NONE ? facts.refusedAt : facts.submit != Times.NONE ? facts.submit : now;
        long deferredUntil = facts.state != JobFacts.State.DEFERRED || deferral == 0
                ? Times.NONE
                : deferredAt + Times.ceiling(Math.max(1, now + 1 - deferredAt), deferral);
        boolean held = facts.state == JobFacts.State.HELD;
        long begin = facts.begin > now ? facts.begin : Times.NONE;
        Gates gates = running
                ? Gates.OPEN
                : new Gates(
                        held,
                        begin,
                        Dependency.parse(facts.dependency),
                        Map.of(),
                        reservation(facts),
                        deferredUntil,
                        false,
                        Times.NONE);
        Request request = request(facts, exactNodes);
        Owner owner = new Owner(facts.user, facts.account, facts.qos, facts.group);
        long submit = facts.submit != Times.NONE ? facts.submit : running ? start : now;
        Job job = Job.of(facts.id, facts.name, owner, submit, request, limit, Times.NONE)
                .withPartitions(facts.queue.isEmpty() ? List.of() : List.of(facts.queue))
                .withPriority(Math.max(Job.NO_PRIORITY, facts.priority))
                .withArray(facts.array);
        return running
                ? job.withRunning(new Job.Running(start, start + limit, held(facts, policy), false))
                : job.withGates(gates.equals(Gates.OPEN) ? Gates.OPEN : gates);
    }

    private String reservation(JobFacts job) {
        Evidence.Window window = evidence.reservations.get(job.reservation);
        return window != null && window.end() > now ? job.reservation : "";
    }

    private Request request(JobFacts facts, boolean exactNodes) {
        int cores = facts.totalCores();
        boolean packed = facts.spread == JobFacts.Spread.PACKED;
        int group = packed ? cores : Math.max(1, facts.coresPerNode);
        int parts = packed ? 1 : facts.nodes > 0 ? facts.nodes : Math.max(1, cores / group);
        boolean sized = facts.nodes > 0 && facts.coresPerNode > 0;
        boolean exact = switch (facts.spread) {
            case USUAL -> sized && (exactNodes || facts.gpus > 0 || facts.exclusive);
            case FREE -> parts == 1;
            case PACKED, SCATTERED -> true;
        };
        int mostCores = exact && cores == group * parts ? group : Integer.MAX_VALUE;
        int gpusPerPart = facts.spread == JobFacts.Spread.FREE && !exact ? facts.gpus : 0;
        NodeNeed need = new NodeNeed(
                group,
                mostCores,
                group,
                0,
                facts.memoryEach(),
                facts.gpus - gpusPerPart,
                "",
                facts.exclusive,
                gpusPerPart,
                0);
        Constraint features = Constraint.parse(String.join("&", facts.features));
        NodeSet required = facts.state == JobFacts.State.RUNNING ? NodeSet.EMPTY : nodes(facts.required);
        int widest = exact || facts.coresPerNode > 0 ? parts : cores;
        return new Request(
                cores, exact ? parts : 1, widest, need, features, required, NodeSet.EMPTY, false, Arrangement.ANY);
    }
}
