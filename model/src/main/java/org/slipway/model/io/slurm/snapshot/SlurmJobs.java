package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Torus;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.fields.JobFields;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Makes jobs of {@code scontrol show jobs}. Slurm's own plan for them is set aside as estimates. */
public final class SlurmJobs {
    private record Active(Job job, Fields fields, NodeSet nodes) {}

    private static final Comparator<String> NUMERIC =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private static final Pattern UID = Pattern.compile("\\(\\d+\\)$");
    private static final Pattern ELAPSED = Pattern.compile("[\\d:]+|\\d+-[\\d:]+");
    private static final Pattern DEPENDENCY_KIND = Pattern.compile("(?<![^,?])[a-z]+(?=:)");

    private final Cluster cluster;
    private final SlurmRequests requests;
    private final SlurmAllocations allocations;
    private final @Nullable BlueGeneJobs blueGene;
    private final Evidence evidence;
    private final Notes warnings;
    private final JobRemarks remarks;
    private final List<Job> jobs = new ArrayList<>();
    private final List<Active> active = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();
    private final Map<String, String> users = new HashMap<>();

    private final Map<List<String>, Long> byPartition = new HashMap<>();

    private long clockOfRunning = Times.NONE;
    private long latestPast = Times.NONE;

    public SlurmJobs(Cluster cluster, Policy policy, SlurmMachine machine, Evidence evidence) {
        this.cluster = cluster;
        this.evidence = evidence;
        warnings = evidence.warnings;
        remarks = new JobRemarks(
                evidence.notModelled, machine.config().parameters().contains("extra_constraints"));
        requests = new SlurmRequests(cluster, policy, machine, evidence.notModelled);
        allocations = new SlurmAllocations(cluster, policy, machine, warnings);
        Torus torus = cluster.torus();
        blueGene = torus == null ? null : new BlueGeneJobs(cluster, torus, warnings);
    }

    /** A job in several partitions has a priority in each, and its record shows whichever was tested last. */
    public void notePriority(Row sprio) {
        byPartition.put(
                List.of(sprio.text("JobID"), sprio.text("Partition")), SlurmValues.amount(sprio.text("Priority")));
    }

    public void add(Fields fields) {
        String id = fields.text("JobId");
        if (!ids.add(id)) {
            throw fields.at().bad("job " + id + " is listed twice; open one capture at a time");
        }
        String state = fields.required("JobState", JobPhase::checked);
        JobPhase phase = JobPhase.of(fields);
        if (phase == JobPhase.OVER) {
            evidence.ended++;
            remarks.ended(fields);
            if (!fields.text("NodeList").isEmpty() && fields.time("StartTime") != Times.NONE) {
                evidence.endedStarts.put(id, fields.time("StartTime"));
            }
            warnings.add("Jobs that have ended are left out", id);
            return;
        }
        Job job = fields.at().check(() -> job(fields, phase == JobPhase.WAITING));
        long evaluated = fields.time("LastSchedEval");
        latestPast = Math.max(latestPast, Math.max(job.submit(), evaluated));
        if (phase == JobPhase.WAITING) {
            jobs.add(job);
            remarks.waiting(fields);
            if (evaluated != Times.NONE) {
                evidence.evaluated.put(id, evaluated);
            }
            // For a job with a begin time, StartTime only repeats that.
            if (fields.time("StartTime") != Times.NONE && !fields.text("Reason").equals("BeginTime")) {
                evidence.estimates.put(id, fields.time("StartTime"));
                if (!fields.text("SchedNodeList").isEmpty()) {
                    // Off a torus, the list was checked with the request.
                    evidence.plannedNodes.put(
                            id, fields.read("SchedNodeList", blueGene == null ? hosts -> hosts : HostList::checked));
                }
            }
            if (!fields.text("Reason").isEmpty()) {
                evidence.reasons.put(id, fields.text("Reason"));
            }
            return;
        }
        NodeSet nodes = blueGene != null ? blueGene.nodes(fields) : fields.required("NodeList", cluster::named);
        active.add(new Active(job, fields, nodes));
        remarks.running(fields);
        if (SlurmTerms.suspendedByHand(fields)) {
            warnings.add(
                    "Jobs that were suspended by hand are taken to keep their memory until their end time, and not to be resumed",
                    id);
        }
        if (!state.equals("SUSPENDED")
                && ELAPSED.matcher(fields.text("RunTime")).matches()
                && fields.time("StartTime") != Times.NONE) {
            long elapsed = fields.read("RunTime", text -> Durations.parse(text, 1));
            clockOfRunning = Math.max(clockOfRunning, fields.time("StartTime") + elapsed);
        }
    }

    private Job job(Fields fields, boolean pending) {
        String id = fields.text("JobId");
        List<String> partitions = fields.required("Partition", SlurmValues::list);
        partitions.stream()
                .filter(name -> pending && cluster.partition(name).isEmpty())
                .forEach(name -> warnings.add(
                        "The partition " + name + " is not listed, so nothing starts in it, for jobs", id));
        long listed = fields.read("Priority", SlurmValues::amount, Job.NO_PRIORITY);
        long priority = partitions.size() > 1 && listed > 0
                ? byPartition.getOrDefault(List.of(id, partitions.get(0)), listed)
                : listed;
        long submit = fields.required("SubmitTime", TimeBase.CALENDAR::parse);
        long eligible = fields.time("EligibleTime");
        Map<String, Integer> licences = fields.read("Licenses", SlurmValues::licences);
        licences.keySet().stream()
                .filter(name -> !cluster.licences().containsKey(name))
                .forEach(name -> warnings.add(
                        "Licences missing from the output of 'scontrol show licenses' are taken to be unlimited",
                        name));
        long begin = pending && eligible > submit ? eligible : Times.NONE;
        Dependency dependency = pending ? fields.read("Dependency", text -> dependency(text, id)) : Dependency.NONE;
        Gates gates = new Gates(pending && priority == 0, begin, dependency, licences, fields.text("Reservation"))
                .on(SlurmTerms.terms(fields, pending));
        Owner owner = new Owner(
                users.computeIfAbsent(
                        fields.text("UserId"), user -> UID.matcher(user).replaceFirst("")),
                fields.text("Account"),
                fields.text("QOS"));
        String name = fields.text(fields.key("JobName", "Name"));
        Request request = blueGene != null ? blueGene.request(fields, pending) : requests.read(fields, pending);
        Job job = Job.of(id, name, owner, submit, request, limit(fields, partitions), Times.NONE)
                .withPartitions(partitions)
                .withPriority(priority == 0 ? Job.NO_PRIORITY : priority)
                .withGates(gates)
                .withArray(array(fields))
                .withMinLimit(pending ? fields.read("TimeMin", SlurmValues::limit, 0L) % Times.FOREVER : 0);
        return SlurmStanding.read(job, fields, pending);
    }

    /** A kind of dependency that a later release has is taken for the commonest need: that the other job has ended. */
    private Dependency dependency(String text, String job) {
        return Dependency.parse(
                text.isEmpty()
                        ? text
                        : DEPENDENCY_KIND.matcher(text).replaceAll(kind -> {
                            JobFields.DEPENDENCY.report(kind.group(), null, evidence.notModelled, Notes.Reach.JOB, job);
                            return JobFields.DEPENDENCY.knows(kind.group()) ? kind.group() : "afterany";
                        }));
    }

    private long limit(Fields fields, List<String> partitions) {
        long ofPartition = partitions.stream()
                .flatMap(name -> cluster.partition(name).stream())
                .mapToLong(Partition::maxTime)
                .min()
                .orElse(Times.FOREVER);
        long limit = fields.required(
                "TimeLimit", text -> text.equals("Partition_Limit") ? ofPartition : SlurmValues.limit(text));
        return limit == Times.FOREVER ? Math.min(ofPartition, Times.YEAR) : limit;
    }

    private @Nullable JobArray array(Fields fields) {
        String tasks = fields.text("ArrayTaskId");
        if (tasks.isEmpty()) {
            return null;
        }
        if (tasks.contains("...")) {
            warnings.add(
                    "Slurm shortened the list of array tasks, so some are missing; capture with SLURM_BITSTR_LEN=0, for jobs",
                    fields.text("JobId"));
        }
        String listed = tasks.replaceFirst(",?[\\d-]*\\.\\.\\.", "");
        JobArray array =
                fields.read("ArrayTaskId", any -> JobArray.parse(fields.text("ArrayJobId"), listed, List.of()));
        return new JobArray(
                array.parent(), array.indices(), fields.count("ArrayTaskThrottle", array.throttle()), List.of());
    }

    /** All the jobs, in the order in which Slurm breaks ties: by id, with an array's tasks together. */
    public List<Job> finish(long now) {
        jobs.replaceAll(this::afterEnded);
        jobs.replaceAll(job ->
                job.gates().begin() > now ? job : job.withGates(job.gates().withBegin(Times.NONE)));
        if (blueGene != null) {
            active.sort(Comparator.comparingInt(one -> -one.job().request().cores()));
        } else {
            for (Active one : active) {
                one.fields.at().run(() -> allocations.note(one.fields, one.job.request(), one.nodes));
            }
            allocations.settle();
        }
        List<Job> running = active.stream()
                .map(one -> one.fields().at().check(() -> running(one, now)))
                .toList();
        jobs.addAll(running);

        jobs.sort(Comparator.comparing(
                        (Job job) ->
                                job.array() == null ? job.id() : job.array().parent(),
                        NUMERIC)
                .thenComparingInt(job -> job.array() == null ? 0 : job.array().index(0)));
        if (blueGene == null
                && active.stream().allMatch(one -> one.fields().stanza().origin() != Stanza.Origin.TABLE)) {
            // Of running jobs that end in one second, a search ends first the one that the controller lists first.
            Iterator<Job> asListed = running.iterator();
            jobs.replaceAll(job -> job.running() == null ? job : asListed.next());
        }
        return jobs;
    }

    /** A delay that is counted from the start of a job that has ended comes to a begin time. */
    private Job afterEnded(Job job) {
        Dependency dependency = job.gates().dependency();
        long begin = job.gates().begin();
        for (Dependency.Condition condition : dependency.conditions()) {
            Long start = evidence.endedStarts.get(condition.job());
            if (condition.delay() > 0 && start != null && !dependency.anyOf()) {
                begin = Math.max(begin, start + condition.delay());
            } else if (condition.delay() > 0
                    && (start != null || !ids.contains(condition.job().replaceFirst("_\\d+$", "")))) {
                evidence.notModelled.addForJob(
                        "A delay after the start of a job that has ended (it is taken to be over)", job.id());
            }
        }
        return begin == job.gates().begin() ? job : job.withGates(job.gates().withBegin(begin));
    }

    private Job running(Active one, long now) {
        if (one.nodes().isEmpty()) {
            throw new BadInputException("job " + one.job().id() + " is running, but has no NodeList");
        }
        long start = one.fields().required("StartTime", TimeBase.CALENDAR::parse);
        long end = one.fields().time("EndTime");
        Job job = one.job();
        Allocation held = blueGene != null ? blueGene.allocation(job, one.nodes()) : allocations.of(job.id());
        boolean backfilled = one.fields().text("Scheduler").startsWith("Backfill");
        return job.withRunning(new Job.Running(
                start,
                end <= start ? start + job.limit() : end,
                SlurmTerms.held(one.fields(), job.request(), held),
                backfilled,
                SlurmTerms.tenure(one.fields(), now)));
    }

    /** When the listing was made, going by how long its jobs have run or else by the configuration's time. */
    public long time(long configured) {
        long time = Math.max(latestPast, clockOfRunning != Times.NONE ? clockOfRunning : configured);
        if (time == Times.NONE) {
            throw new BadInputException(
                    evidence.title,
                    "nothing in it tells when it was captured; add the output of 'date +%FT%T', or give --now");
        }
        return time;
    }
}
