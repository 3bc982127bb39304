package org.slipway.model.io.json;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Torus;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.RunningBlocks;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Reads Slipway's own file, saved or written by hand. */
public final class NativeReader {

    private final SavedDocument document;
    private final Notes warnings;

    private NativeReader(SavedDocument document, Notes warnings) {
        this.document = document;
        this.warnings = warnings;
    }

    public static boolean recognises(String head) {
        return head.contains("\"slipway\"") && head.stripLeading().matches("(?s)[{/].*");
    }

    public static Input read(Source source, String title, Notes warnings) {
        return new NativeReader(new SavedDocument(source), warnings).input(title);
    }

    private Input input(String title) {
        document.at("slipway")
                .check(() -> Saved.needed(
                        document.single("slipway", Integer.class, version -> version)
                                .orElse(null),
                        "slipway"));
        TimeBase timeBase = document.single(
                        "traceOrigin", String.class, origin -> new TimeBase(true, TimeBase.CALENDAR.parse(origin)))
                .orElse(TimeBase.CALENDAR);
        long now = document.single("now", String.class, timeBase::parse)
                .orElseGet(() -> timeBase.trace() ? 0 : TimeBase.DEFAULT_NOW);
        Snapshot empty = new Snapshot(cluster(title), List.of(), List.of(), policy(), now, timeBase, accounting());
        Snapshot healthy = empty.withReservations(document.map(
                        "reservations", SavedReservation.class, (key, saved) -> saved.toReservation(empty)))
                .withOutages(document.map("outages", SavedOutage.class, (key, saved) -> saved.toOutage(empty)))
                .withJobs(jobs(empty));
        Snapshot snapshot =
                healthy.withFaults(document.map("faults", SavedFault.class, (key, saved) -> saved.toFault(healthy)));
        Scenario scenario = Scenario.of(snapshot);
        for (SavedDocument.Item<SavedEdit> edit : document.items("edits", SavedEdit.class)) {
            Scenario before = scenario;
            scenario = edit.at().check(() -> before.with(edit.value().toEdit(snapshot)));
        }

        texts("warnings").forEach(warnings::add);
        return new Input(
                title,
                scenario,
                document.single("endedJobs", Integer.class, count -> count).orElse(0),
                new Observations(
                        document.single("schedulerVersion", String.class, text -> text)
                                .orElse(""),
                        byJob("estimates", String.class, time -> timeBase.parse(time, now)),
                        byJob("notModelledByJob", String[].class, List::of),
                        byJob("plannedNodes", String.class, HostList::checked),
                        byJob("reasons", String.class, code -> code),
                        byJob("endedStarts", String.class, time -> timeBase.parse(time, now)),
                        document.map("events", SavedEvent.class, (key, saved) -> saved.toEvent(snapshot)),
                        new Observations.Focus(
                                document.single("playhead", String.class, time -> timeBase.parse(time, now))
                                        .orElse(Times.NONE),
                                document.single(
                                                "selected",
                                                String.class,
                                                id -> snapshot.job(id).id())
                                        .orElse(""),
                                document.single("view", String.class, Saved::duration)
                                        .orElse(0L)),
                        past(snapshot),
                        document.single("schedulerParameters", String.class, text -> text)
                                .orElse("")),
                warnings.list(),
                texts("notModelled"),
                document.map(
                        "series",
                        SavedDocument.class,
                        (key, other) -> new NativeReader(other, new Notes()).input(title)),
                document.map("scenarios", SavedDraft.class, (key, saved) -> saved.toDraft(snapshot)));
    }

    private <T, R> Map<String, R> byJob(String field, Class<T> type, Function<T, R> convert) {
        Map<String, R> values = new LinkedHashMap<>();
        document.map(field, type, (job, value) -> Map.entry(job, convert.apply(value)))
                .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return values;
    }

    private Past past(Snapshot snapshot) {
        List<Long> waits = document.map("recordedWaits", Long.class, (key, wait) -> wait);
        return document.at("recordedWaits").check(() -> {
            if (!waits.isEmpty() && waits.size() != snapshot.jobs().size()) {
                throw new BadInputException("\"recordedWaits\" needs one number for each of the "
                        + snapshot.jobs().size() + " jobs");
            }
            return new Past(
                    document.map("history", SavedJob.class, (key, saved) -> saved.toJob(snapshot, null)), waits);
        });
    }

    private List<String> texts(String field) {
        return document.map(field, String.class, (key, text) -> text);
    }

    private Accounting accounting() {
        List<Accounting> entries = document.map("accounting", SavedAccount.class, (key, saved) -> saved.toAccounting());
        return new Accounting(
                entries.stream().flatMap(entry -> entry.associations().stream()).toList(),
                entries.stream().flatMap(entry -> entry.qualities().stream()).toList(),
                document.map("credentials", SavedCredential.class, (key, saved) -> saved.toCredential()));
    }

    private Policy policy() {
        Policy policy = Policy.of(document.items("policy", String.class).stream()
                .filter(item -> item.key().equals("preset"))
                .findFirst()
                .map(item -> item.at().check(() -> Catalogue.preset(item.value())))
                .orElse(Textbook.EASY));
        if (document.single("slipway", Integer.class, version -> version == 1).orElse(false)
                && !document.items("torus", Integer.class).isEmpty()) {
            // Version 1 has no cables. Meshes on different midplanes never share any.
            policy = policy.with(PlacementSettings.CONNECTION.is(PlacementSettings.Connection.MESH));
        }
        for (SavedDocument.Item<String> item : document.items("policy", String.class)) {
            if (!item.key().equals("preset")) {
                policy = policy.with(item.at().check(() -> Catalogue.parse(item.key(), item.value())));
            }
        }
        return policy;
    }

    private Cluster cluster(String title) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        document.map("nodes", SavedNodes.class, (key, saved) -> {
            for (Node node : saved.toNodes()) {
                if (nodes.putIfAbsent(node.name(), node) != null || nodes.size() > HostList.MOST_HOSTS) {
                    throw new BadInputException(
                            nodes.size() > HostList.MOST_HOSTS
                                    ? "there are too many nodes"
                                    : "node " + node.name() + " is listed twice");
                }
            }
            return saved;
        });
        String name = document.single("name", String.class, text -> text).orElse(title);
        Cluster bare = document.at("nodes").check(() -> Cluster.of(name, List.copyOf(nodes.values())));
        List<Partition> partitions =
                document.map("partitions", SavedPartition.class, (key, saved) -> saved.toPartition(bare));

        Map<String, Integer> licences = document.items("licences", Integer.class).stream()
                .collect(Collectors.toMap(SavedDocument.Item::key, SavedDocument.Item::value));
        return SavedFabric.read(document, new Cluster(name, bare.nodes(), partitions, null, licences));
    }

    private List<Job> jobs(Snapshot context) {
        Set<String> ids = new HashSet<>();
        Torus torus = context.cluster().torus();
        RunningBlocks blocks = torus == null ? null : new RunningBlocks(context.cluster(), torus, warnings);
        List<Job> jobs = document.map("jobs", SavedJob.class, (key, saved) -> {
            Job job = saved.toJob(context, blocks);
            // A trace's ids are only labels, and some logs repeat them.
            if (!ids.add(job.id()) && !context.timeBase().trace()) {
                throw new BadInputException("job " + job.id() + " is listed twice");
            }
            job.partitions().stream()
                    .filter(name -> job.running() == null
                            && context.cluster().partition(name).isEmpty())
                    .forEach(name -> warnings.add(
                            "The partition " + name + " is not listed, so nothing starts in it, for jobs", job.id()));
            return job;
        });
        warnOfOverbooking(jobs, context.cluster());
        return jobs;
    }

    private void warnOfOverbooking(List<Job> jobs, Cluster cluster) {
        long[] cores = new long[cluster.size()];
        jobs.stream()
                .map(Job::running)
                .filter(Objects::nonNull)
                .flatMap(running -> running.allocation().shares().stream())
                .forEach(share -> share.nodes()
                        .forEach(node -> cores[node] += share.each().cores()));
        for (int node = 0; node < cores.length; node++) {
            if (cores[node] > cluster.node(node).size().cores()) {
                warnings.add(
                        "Running jobs hold more cores than there are on",
                        cluster.node(node).name());
            }
        }
    }
}
