package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.time.Times;
import org.slipway.model.workload.JobArray;

/** Reads the records of {@code qstat -f}, and ties them to each other and to the nodes once all are known. */
final class PbsJobs {
    private static final Pattern AWAITED = Pattern.compile("(\\d+(?:\\[\\d*])?)(\\[\\d+])?.*");

    /** A job that another waits for. */
    private record Awaited(String kind, String job) {}

    private final Evidence evidence;
    private final ProJobs pro;
    private final Set<String> listed = new HashSet<>();
    private final Map<JobFacts, List<Awaited>> dependencies = new LinkedHashMap<>();
    private final Set<JobFacts> heldByServer = new HashSet<>();
    private final Map<JobFacts, Map<String, Resources>> vnodes = new LinkedHashMap<>();
    private final Map<JobFacts, Attributes> arrays = new LinkedHashMap<>();

    PbsJobs(Evidence evidence, ProJobs pro) {
        this.evidence = evidence;
        this.pro = pro;
    }

    /** The ids that {@code qstat} has, in any of its forms. */
    Set<String> listed() {
        return listed;
    }

    /** Of a row or a record. A job in a state that is not known is held. */
    JobFacts inState(String id, String letter) {
        if (letter.isEmpty()) {
            throw new BadInputException("job " + id + " has no state; the file may be cut off");
        }
        JobFacts job = evidence.job(id);
        listed.add(job.id);
        PbsJobFields.STATE.report(letter, null, evidence.notModelled, Notes.Reach.JOB, job.id);
        job.is(
                switch (PbsJobFields.STATE.knows(letter) ? letter : "H") {
                    case "Q", "W", "T", "B" -> JobFacts.State.WAITING;
                    case "R", "S", "U" -> JobFacts.State.RUNNING;
                    case "C", "E", "F", "X", "M" -> JobFacts.State.ENDED;
                    default -> JobFacts.State.HELD;
                });
        return job;
    }

    void read(String id, Attributes record) {
        JobFacts job = inState(id, record.word("job_state"));
        Notes remarks = job.state == JobFacts.State.ENDED ? new Notes() : evidence.notModelled;
        Map<String, String> words = record.words();
        if (!job.id.endsWith("[]")) {
            // Each task repeats it.
            words.remove("job_array_request");
        }
        words.forEach((name, value) -> attributeTable(name).report(name, value, remarks, Notes.Reach.JOB, job.id));
        job.name = record.text("Job_Name").lines().findFirst().orElse("");
        job.user = record.word("Job_Owner").replaceFirst("@.*", "");
        job.queue = record.word("queue");
        record.optional("egroup").ifPresent(group -> job.group = group);
        record.optional("Account_Name").ifPresent(account -> job.account = account);
        time(record, "qtime").ifPresent(time -> job.submit = evidence.passed(time));
        time(record, "mtime").ifPresent(evidence::passed);
        time(record, "Execution_Time").ifPresent(time -> job.begin = time);
        record.optional("Resource_List.walltime").ifPresent(limit -> job.limit = Dates.span(limit));
        // What a running job asked for moves no other, since what it holds is known.
        Notes ofRequest = job.state == JobFacts.State.RUNNING ? new Notes() : remarks;
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            pro.read(job, record, ofRequest);
        } else {
            new TorqueRequest(job, ofRequest).read(record);
        }
        if (job.state == JobFacts.State.RUNNING) {
            readRunning(job, record);
        } else if (job.state != JobFacts.State.ENDED) {
            readWaiting(job, record);
        }
        if (job.state == JobFacts.State.ENDED && record.word("job_state").equals("E")) {
            job.real.putAll(Placements.hosts(record.joined("exec_host")));
        }
    }

    private FieldTable attributeTable(String name) {
        return evidence.scheduler == SiteScheduler.PBS_PRO
                ? ProFields.of(name, ProFields.JOB, PbsJobFields.ATTRIBUTE)
                : PbsJobFields.ATTRIBUTE;
    }

    private void readRunning(JobFacts job, Attributes record) {
        time(record, record.word("start_time").isEmpty() ? "stime" : "start_time")
                .ifPresent(time -> job.start = evidence.passed(time));
        record.optional("resources_used.walltime").ifPresent(used -> job.elapsed = Dates.span(used));
        job.real.putAll(Placements.hosts(record.joined("exec_host")));
        if (!record.text("exec_vnode").isEmpty()) {
            vnodes.put(job, Placements.vnodes(record.joined("exec_vnode")));
        }
        evidence.passed(job.start == Times.NONE ? Times.NONE : job.start + Math.max(0, job.elapsed));
    }

    private void readWaiting(JobFacts job, Attributes record) {
        time(record, "estimated.start_time").ifPresent(time -> job.estimate = time);
        job.planned = String.join(
                ",", Placements.vnodes(record.joined("estimated.exec_vnode")).keySet());
        job.reason = record.text("comment")
                .lines()
                .findFirst()
                .filter(comment -> comment.startsWith("Not Running") || comment.startsWith("Can Never Run"))
                .map(comment -> comment.strip().replaceAll("^Not Running: *|\\.$", ""))
                .orElse(job.reason);
        boolean allKnown = true;
        for (String condition : StringUtils.split(record.joined("depend"), ',')) {
            allKnown &= readDependency(job, condition.split(":", -1));
        }
        if (allKnown && record.word("Hold_Types").equals("s")) {
            heldByServer.add(job);
        }
        if (job.id.endsWith("[]")) {
            arrays.put(job, record);
        }
    }

    /** Returns whether the model has all that it says. */
    private boolean readDependency(JobFacts job, String[] words) {
        PbsJobFields.DEPENDENCY.report(words[0], null, evidence.notModelled, Notes.Reach.JOB, job.id);
        if (!words[0].matches("after(ok|any|notok)?|afterstartarray|afterokarray|afteranyarray|afternotokarray")) {
            return words[0].startsWith("before");
        }
        String kind = words[0].replace("start", "").replace("array", "");
        // A server's port follows its name after a colon, which is escaped.
        IntStream.range(1, words.length)
                .filter(place -> !words[place - 1].endsWith("\\"))
                .mapToObj(place -> AWAITED.matcher(words[place]))
                .filter(Matcher::matches)
                .forEach(other -> {
                    dependencies.computeIfAbsent(job, any -> new ArrayList<>()).add(new Awaited(kind, other.group(1)));
                    if (other.group(2) != null) {
                        evidence.notModelled.addForJob(
                                "A dependency on some of an array's tasks (it waits for all)", job.id);
                    }
                });
        return true;
    }

    private Optional<Long> time(Attributes record, String key) {
        return record.optional(key).map(any -> evidence.dates.time(record.text(key)));
    }

    /** The nodes' own lists of jobs have yet to be added. */
    void place(PbsNodes nodes) {
        vnodes.values().forEach(shares -> shares.keySet().removeAll(nodes.coreless()));
        vnodes.forEach(this::place);
        evidence.jobs().forEach(job -> List.copyOf(job.required).forEach(name -> resolve(job, name, nodes)));
    }

    /** Without {@code -v}, pbsnodes adds up a host's vnodes, and the job is on the hosts of its {@code exec_host}. */
    private void place(JobFacts job, Map<String, Resources> shares) {
        boolean onHosts = !evidence.nodes.keySet().containsAll(shares.keySet())
                && !job.real.isEmpty()
                && evidence.nodes.keySet().containsAll(job.real.keySet());
        if (!onHosts) {
            job.real.clear();
            shares.forEach((vnode, share) -> {
                job.real.put(vnode, Math.max(1, share.cores()));
                job.held.put(vnode, share.with(Resource.CORES, Math.max(1, share.cores())));
            });
        }
    }

    /** A name in a request may be that of a node, of a host with vnodes or, in Torque, of a property. */
    private void resolve(JobFacts job, String name, PbsNodes nodes) {
        if (evidence.nodes.containsKey(name)) {
            return;
        }
        List<String> own = nodes.vnodesOf(name);
        if (own.size() == 1) {
            job.required.remove(name);
            job.required.add(own.get(0));
        } else if (!own.isEmpty()) {
            job.required.remove(name);
            if (evidence.scheduler != SiteScheduler.PBS_PRO) {
                evidence.notModelled.addForJob("A request for a host of several vnodes (any node will do)", job.id);
            }
        } else if (evidence.nodes.values().stream()
                .anyMatch(node -> node.features().contains(name))) {
            job.required.remove(name);
            job.features.add(name);
        }
    }

    /** Once every job is known, from the nodes too. */
    void link() {
        Map<String, List<JobFacts>> tasks = evidence.jobs().stream()
                .filter(job -> job.id.matches("\\d+\\[\\d+]"))
                .collect(Collectors.groupingBy(job -> job.id.replaceFirst("\\[.*", "[]")));
        for (JobFacts parent : List.copyOf(evidence.jobs())) {
            if (parent.id.endsWith("[]") && parent.state != JobFacts.State.ENDED) {
                settle(parent, tasks.getOrDefault(parent.id, List.of()));
            }
        }
        Set<String> known = evidence.jobs().stream().map(job -> job.id).collect(Collectors.toSet());
        dependencies.forEach((job, awaited) -> {
            List<Awaited> each = awaited.stream()
                    .flatMap(one -> Stream.concat(
                                    Stream.of(one.job()),
                                    tasks.getOrDefault(one.job(), List.of()).stream()
                                            .map(task -> task.id))
                            .filter(known::contains)
                            .map(id -> new Awaited(one.kind(), id)))
                    .toList();
            job.dependency =
                    each.stream().map(one -> one.kind() + ":" + one.job()).collect(Collectors.joining(","));
            // The server holds a job for its dependency, and lets it go by itself.
            boolean allListed =
                    awaited.stream().allMatch(one -> known.contains(one.job()) || tasks.containsKey(one.job()));
            if (job.state == JobFacts.State.HELD && heldByServer.contains(job) && allListed) {
                job.state = JobFacts.State.WAITING;
            } else if (job.state == JobFacts.State.HELD && !allListed) {
                evidence.notModelled.addForJob("A dependency on a job that is not listed (it stays held)", job.id);
            }
        });
    }

    /** An array's own record is no job: it stands for the tasks that are not listed. */
    private void settle(JobFacts parent, List<JobFacts> tasks) {
        tasks.stream().filter(task -> !listed.contains(task.id)).forEach(task -> {
            task.known(parent.name, parent.user, parent.queue);
            task.limit = parent.limit;
        });
        Attributes record = arrays.getOrDefault(parent, new Attributes(Map.of()));
        String remaining = record.joined("array_indices_remaining");
        if (tasks.stream().anyMatch(task -> listed.contains(task.id)) || remaining.equals("-")) {
            evidence.forget(parent);
            tasks.stream()
                    .filter(task -> task.state == JobFacts.State.WAITING)
                    .forEach(task -> attributeTable("max_run_subjobs")
                            .report(
                                    "max_run_subjobs",
                                    record.word("max_run_subjobs"),
                                    evidence.notModelled,
                                    Notes.Reach.JOB,
                                    task.id));
            tasks.stream()
                    .filter(task -> task.state == JobFacts.State.WAITING)
                    .findFirst()
                    .ifPresent(first -> {
                        // The array's estimate is that of its first waiting task.
                        first.estimate = first.estimate == Times.NONE ? parent.estimate : first.estimate;
                        first.planned = first.planned.isEmpty() ? parent.planned : first.planned;
                    });
        } else if (!remaining.isEmpty()) {
            parent.array = JobArray.parse(parent.id, remaining, List.of());
            if (tasks.isEmpty() && Patterns.found("Running:[1-9]", record.text("array_state_count"))) {
                evidence.notModelled.addForAll(
                        "The running tasks of an array, for want of 'qstat -f -t' (their nodes may be taken to be free)");
            }
        } else if (record.text("job_array_request").isEmpty()) {
            evidence.notModelled.addForJob(
                    "The tasks of an array, for want of 'qstat -f -t' (it counts as one job)", parent.id);
        }
    }
}
