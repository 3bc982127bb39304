package org.slipway.model.io.pbs;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Request;

/** What PBS's own scheduler heeds of a job, beyond what any does: its chunks, its priority, its rank and its array. */
final class ProJobs {
    /** What the scheduler takes a job's walltime to be if it has none. */
    private static final long NO_WALLTIME = 5 * 365 * Times.DAY;

    private static final Pattern SUBJOB = Pattern.compile("(\\d+)\\[(\\d{1,6})]");

    /** The little that is kept of a record. */
    private record Listed(
            String select,
            String place,
            int priority,
            double rank,
            int throttle,
            String vnodes,
            Map<String, String> own,
            Notes marks) {}

    private final Evidence evidence;
    private final Map<String, Listed> jobs = new LinkedHashMap<>();
    private final Map<List<String>, Request> requests = new HashMap<>();

    ProJobs(Evidence evidence) {
        this.evidence = evidence;
    }

    void read(JobFacts job, Attributes record, Notes marks) {
        String select = record.joined(record.text("schedselect").isEmpty() ? "Resource_List.select" : "schedselect");
        String place = record.word("Resource_List.place");
        new TorqueRequest(job, select.isEmpty() ? marks : new Notes()).read(record);
        if (!select.isEmpty()) {
            mark(job, record, select, marks);
            if (job.limit == 0) {
                job.limit = NO_WALLTIME;
                evidence.warnings.add("As in PBS, five years are planned for the jobs without a walltime", job.id);
            }
        }
        double rank = NumberUtils.toDouble(record.word("queue_rank"));
        jobs.put(
                job.id,
                new Listed(
                        select,
                        place,
                        record.optional("Priority").map(Attributes::signed).orElse(0),
                        rank,
                        record.optional("max_run_subjobs")
                                .map(Attributes::count)
                                .orElse(0),
                        record.joined("exec_vnode"),
                        ownResources(record),
                        marks));
    }

    private static void mark(JobFacts job, Attributes record, String select, Notes marks) {
        record.under("Resource_List.").forEach((name, value) -> {
            // The server adds up what the chunks ask for.
            if (!select.contains(name + "=") && PbsJobFields.RESOURCE.knows(name)) {
                PbsJobFields.RESOURCE.report(name, value, marks, Notes.Reach.JOB, job.id);
            }
        });
        for (String word : StringUtils.split(record.word("Resource_List.place"), ':')) {
            ProFields.of(StringUtils.substringBefore(word, '='), ProFields.PLACE, PbsJobFields.PLACE)
                    .report(List.of(word), marks, Notes.Reach.JOB, job.id);
        }
        if (Patterns.found("\\bncpus=0\\b", select)) {
            marks.addForJob("A chunk without processors (it takes one)", job.id);
        }
        if (Patterns.found("\\b[ae]oe=", select)) {
            marks.addForJob("Provisioning (it takes no time)", job.id);
        }
    }

    private static Map<String, String> ownResources(Attributes record) {
        Map<String, String> own = record.under("Resource_List.");
        own.keySet().removeIf(PbsJobFields.RESOURCE::knows);
        return own.isEmpty() ? Map.of() : own;
    }

    /** Marks the site's own resources that a job asks for outside its chunks, but for those that the server counts. */
    void markUncounted(Set<String> counted) {
        jobs.forEach((id, job) -> job.own().forEach((name, value) -> {
            if (!job.select().isEmpty() && !job.select().contains(name + "=") && !counted.contains(name)) {
                PbsJobFields.SITE_RESOURCE.report(name, value, job.marks(), Notes.Reach.JOB, id);
            }
        }));
    }

    /** The resources in any job's {@code place=group}. */
    Set<String> groupedBy() {
        return jobs.values().stream()
                .flatMap(job -> Patterns.first("group=([^:]+)", job.place()).stream())
                .collect(Collectors.toSet());
    }

    /** Whether any job has a word, such as {@code excl}, in its {@code place}. */
    boolean anyPlaced(String word) {
        return jobs.values().stream().anyMatch(job -> job.place().contains(word));
    }

    /** The engine goes by the second of queueing and then by this order, so a job that qorder has moved is marked. */
    void sortByRank() {
        List<JobFacts> waiting = evidence.jobs().stream()
                .filter(job -> job.state.compareTo(JobFacts.State.RUNNING) < 0)
                .toList();
        if (waiting.stream().anyMatch(job -> rank(job) == 0)) {
            return;
        }
        evidence.sortJobs(Comparator.comparingDouble(this::rank));
        long latest = Times.NONE;
        for (JobFacts job :
                waiting.stream().sorted(Comparator.comparingDouble(this::rank)).toList()) {
            if (job.submit < latest) {
                evidence.notModelled.addForJob("A queue_rank that qorder has changed (jobs go by their qtime)", job.id);
            }
            latest = Math.max(latest, job.submit);
        }
    }

    private double rank(JobFacts job) {
        Listed listed = jobs.get(job.id);
        return listed == null ? 0 : listed.rank();
    }

    Job complete(Job plain, Select reader) {
        Listed listed = jobs.get(plain.id());
        if (listed == null) {
            return plain;
        }
        Job job = plain.withPriority(listed.priority())
                .withArray(array(plain))
                .withGates(plain.gates().withLicences(licences(listed, reader.cluster())));
        if (!listed.select().isEmpty()) {
            job = job.withRequest(requests.computeIfAbsent(
                    List.of(listed.select(), listed.place()), any -> reader.request(listed.select(), listed.place())));
        }
        Job.Running running = job.running();
        return running == null
                ? job
                : job.withRunning(new Job.Running(
                        running.start(), running.end(), held(running.allocation(), listed, reader.cluster()), false));
    }

    private static Map<String, Integer> licences(Listed job, Cluster cluster) {
        return job.own().entrySet().stream()
                .filter(asked -> cluster.licences().containsKey(asked.getKey())
                        && asked.getValue().matches("[1-9]\\d{0,8}"))
                .collect(Collectors.toMap(Map.Entry::getKey, asked -> Integer.valueOf(asked.getValue())));
    }

    private @Nullable JobArray array(Job job) {
        Matcher subjob = SUBJOB.matcher(job.id());
        JobArray own = job.array();
        String parent = subjob.matches() ? subjob.group(1) + "[]" : job.id();
        int throttle =
                Optional.ofNullable(jobs.get(parent)).map(Listed::throttle).orElse(0);
        if (subjob.matches()) {
            return new JobArray(parent, NodeSet.of(Integer.parseInt(subjob.group(2))), throttle, List.of());
        }
        return own == null ? null : new JobArray(parent, own.indices(), throttle, List.of());
    }

    /** With the site's own resources, which {@code exec_vnode} has too. */
    private static Allocation held(Allocation standard, Listed listed, Cluster cluster) {
        Map<String, Resources> own = new HashMap<>();
        for (String chunk : StringUtils.split(listed.vnodes(), "()+")) {
            String vnode = Placements.nodeName(StringUtils.substringBefore(chunk, ':'));
            for (Resource kind : cluster.resources().kinds().stream()
                    .filter(Resource::isGeneric)
                    .toList()) {
                Resources before = own.getOrDefault(vnode, Resources.NONE);
                Patterns.first("(?i):" + Pattern.quote(kind.label()) + "=(" + Select.AMOUNT + ")", chunk)
                        .ifPresent(
                                amount -> own.put(vnode, before.with(kind, before.get(kind) + Select.amount(amount))));
            }
        }
        return own.isEmpty()
                ? standard
                : Allocation.of(standard.nodes(), node -> {
                    Resources more = own.getOrDefault(cluster.node(node).name(), Resources.NONE);
                    return Resources.of(
                            more.kinds(),
                            kind -> more.get(kind) + standard.on(node).get(kind));
                });
    }
}
