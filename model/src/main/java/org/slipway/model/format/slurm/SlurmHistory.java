package org.slipway.model.format.slurm;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Memory;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.scenario.Past;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.NodeNeed;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Makes a trace of {@code sacct -P}: every job that ran arrives again, with its real run time. */
final class SlurmHistory {
    private final Cluster cluster;
    private final Notes warnings;
    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Map<String, Long> waits = new HashMap<>();
    private final Map<Request, Request> requests = new HashMap<>();

    private SlurmHistory(Cluster cluster, Notes warnings) {
        this.cluster = cluster;
        this.warnings = warnings;
    }

    /** The jobs in order of submission, with how long each waited. */
    static Past read(List<Source> tables, Cluster cluster, Notes warnings) {
        SlurmHistory history = new SlurmHistory(cluster, warnings);
        tables.forEach(table -> SlurmTable.forEachRow(table, SlurmTable.Kind.HISTORY, history::add));
        List<Job> jobs = history.jobs.values().stream()
                .sorted(Comparator.comparingLong(Job::submit))
                .toList();
        return new Past(
                jobs,
                jobs.stream()
                        .map(job -> history.waits.getOrDefault(job.id(), -1L))
                        .toList());
    }

    private void add(SlurmTable.Row row) {
        String id = row.text("JobID", "JobIDRaw");
        if (id.isEmpty()) {
            throw new IllegalArgumentException("the row has no JobID");
        }
        if (id.contains(".")) {
            return;
        }
        if (row.text("Start").isEmpty()
                || row.text("End").isEmpty()
                || row.text("Start").equals(row.text("End"))) {
            warnings.add("Jobs of the history that did not run to an end are left out", id);
            return;
        }
        long runTime =
                Math.max(1, TimeBase.CALENDAR.parse(row.text("End")) - TimeBase.CALENDAR.parse(row.text("Start")));
        String limit = row.text("Timelimit", "TimelimitRaw");
        boolean limited = limit.matches("\\d.*") && SlurmValues.limit(limit) != Times.FOREVER;
        if (!limited) {
            warnings.add("Jobs with no time limit are given their run time as one", id);
        }
        List<String> partitions = SlurmValues.list(row.text("Partition")).stream()
                .filter(name -> cluster.partition(name).isPresent())
                .toList();
        if (partitions.isEmpty() && !row.text("Partition").isEmpty()) {
            warnings.add("Jobs of partitions that no longer exist go to the default one", id);
        }
        Job job = new Job(
                id,
                row.text("JobName"),
                new Owner(row.text("User"), row.text("Account"), row.text("QOS")),
                partitions,
                TimeBase.CALENDAR.parse(row.text("Submit")),
                Job.NO_PRIORITY,
                request(row),
                limited ? SlurmValues.limit(limit) : runTime,
                runTime,
                Gates.OPEN,
                null,
                null);
        waits.put(id, Math.max(0, TimeBase.CALENDAR.parse(row.text("Start")) - job.submit()));
        if (jobs.put(id, job) != null) {
            warnings.add("Of jobs that are listed twice, the last is kept", id);
        }
    }

    /** What the job was given, spread evenly over its nodes. */
    private Request request(SlurmTable.Row row) {
        String tres = row.text("AllocTRES", "ReqTRES");
        int nodes = Math.max(1, count(row.text("NNodes", "AllocNodes"), SlurmValues.tres(tres, "node")));
        int cores = Math.max(nodes, count(row.text("NCPUS", "AllocCPUS", "ReqCPUS"), SlurmValues.tres(tres, "cpu")));
        long memory = SlurmValues.tres(tres, "mem").isEmpty() ? 0 : Memory.parse(SlurmValues.tres(tres, "mem"));
        NodeNeed need = new NodeNeed(
                1,
                Integer.MAX_VALUE,
                1,
                0,
                memory / cores,
                count("", SlurmValues.tres(tres, "gres/gpu")) / nodes,
                "",
                false);
        return requests.computeIfAbsent(
                new Request(cores, nodes, nodes, need, Constraint.NONE, NodeSet.EMPTY, NodeSet.EMPTY), same -> same);
    }

    private static int count(String column, String ofTres) {
        return column.isEmpty() && ofTres.isEmpty() ? 0 : SlurmValues.count(column.isEmpty() ? ofTres : column);
    }
}
