package org.slipway.app.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.StandIn;
import org.slipway.model.report.PartitionDefaults;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Summary;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.workload.Job;
import picocli.CommandLine.Command;

@Command(description = "Says what was read, assumed and not modelled.")
final class InspectCommand extends InputCommand {
    /** The table has these only where there are any. */
    private static final Set<String> SELDOM =
            Set.of("gpus", "memoryMb", "future", "ended", "edits", "credentials", "faults", "events", "unseenCpus");

    /** For the keys that do not explain themselves. */
    private static final Map<String, String> NAMES = Map.of(
            "memoryMb",
            "memory",
            "future",
            "still to arrive",
            "ended",
            "ended, and left out",
            "pendingCpus",
            "cpus waited for",
            "unseenCpus",
            "cpus of unlisted jobs",
            "events",
            "events in logs",
            "jobDefaults",
            "added jobs get",
            "pending",
            "waiting");

    @Override
    void run() throws IOException {
        Input input = options.open(inputs, console.progress("reading")).input();
        Map<String, Object> facts = facts(input);
        String resources = resources(input.scenario().edited().cluster());
        List<String> defaults =
                PartitionDefaults.describe(input.scenario().edited().cluster());
        if (format == Rows.Format.JSON) {
            Map<String, String> settings = new LinkedHashMap<>();
            Catalogue.SETTINGS.forEach(setting -> settings.put(
                    setting.key(),
                    input.scenario().edited().policy().value(setting).text()));
            facts.put("settings", settings);

            facts.put("warnings", input.warnings());
            facts.put("notModelled", input.notModelled());
            facts.put("configuration", input.observations().configuration());
            facts.put("resources", resources);
            facts.put("jobDefaults", defaults);
            Rows.printJson(facts, console.out());
            return;
        }
        List<List<Object>> lines = new ArrayList<>();
        facts.forEach((key, value) -> {
            if (format == Rows.Format.CSV
                    || !SELDOM.contains(key)
                    || !value.toString().equals("0")) {
                lines.add(List.of(
                        name(key), key.equals("memoryMb") ? new Rows.Cell(Memory.brief((Long) value), value) : value));
            }
        });
        if (!resources.isEmpty()) {
            lines.add(List.of("resources", resources));
        }
        defaults.forEach(line -> lines.add(List.of(name("jobDefaults"), line)));
        input.warnings().forEach(warning -> lines.add(List.of("warning", warning)));
        input.notModelled().forEach(item -> lines.add(List.of("not modelled", item)));
        Rows rows = new Rows(List.of("what", "value"), lines.size(), lines::get);
        if (format == Rows.Format.CSV) {
            rows.printCsv(console.out());
        } else {
            rows.printTable(console.out());
        }
    }

    private static Rows.Cell name(String key) {
        return new Rows.Cell(NAMES.getOrDefault(key, Rows.title(key).toLowerCase(Locale.ROOT)), key);
    }

    private static Map<String, Object> facts(Input input) {
        Snapshot snapshot = input.scenario().edited();
        Cluster cluster = snapshot.cluster();
        long listed = Summary.listed(snapshot).count();
        long running =
                Summary.listed(snapshot).filter(job -> job.running() != null).count();
        long future = snapshot.jobs().stream()
                .filter(job -> job.running() == null && job.submit() > snapshot.now())
                .count();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("cluster", cluster.name());
        facts.put("now", Rows.time(snapshot.timeBase(), snapshot.now()));
        facts.put("preset", snapshot.policy().preset().key());

        facts.put("nodes", cluster.size());
        facts.put("nodesOut", cluster.size() - cluster.up().size());
        facts.put("cpus", cluster.total(Resource.CORES, cluster.all()));
        facts.put("gpus", cluster.total(Resource.GPUS, cluster.all()));
        facts.put("memoryMb", cluster.total(Resource.MEMORY, cluster.all()));
        facts.put("partitions", cluster.partitions().size());
        facts.put("reservations", snapshot.reservations().size());
        facts.put("jobs", listed + input.endedJobs());
        facts.put("running", running);
        facts.put("pending", listed - running - future);
        facts.put("future", future);
        facts.put("ended", input.endedJobs());
        facts.put("tasks", Summary.listed(snapshot).mapToLong(Job::taskCount).sum());
        facts.put("edits", input.scenario().edits().size());
        facts.put("snapshots", input.others().size() + 1);
        facts.put(
                "pendingCpus",
                snapshot.jobs().stream()
                        .filter(job -> job.running() == null && job.submit() <= snapshot.now())
                        .mapToLong(job -> (long) job.request().cores() * job.taskCount())
                        .sum());
        facts.put("credentials", snapshot.accounting().credentials().size());
        facts.put("faults", snapshot.faults().size());
        facts.put("events", input.observations().events().size());
        facts.put(
                "unseenCpus",
                snapshot.jobs().stream()
                        .filter(job -> job.id().startsWith(Job.UNSEEN))
                        .mapToLong(job -> job.request().cores())
                        .sum());
        StandIn.of(input).ifPresent(clause -> facts.put("plannedBy", clause));
        return facts;
    }

    /** The types of GPU, which {@code gpus} includes, and the generic resources. */
    private static String resources(Cluster cluster) {
        Resources all = Resources.of(
                cluster.resources().kinds(),
                kind -> kind == Resource.CORES || kind == Resource.MEMORY ? 0 : cluster.total(kind, cluster.all()));
        return all.toString();
    }
}
