package org.slipway.model.io.json;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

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
        if (document.all("slipway", Integer.class).isEmpty()) {
            throw document.at("slipway").bad("\"slipway\" is missing");
        }
        TimeBase timeBase = document.parsed(
                "traceOrigin", origin -> new TimeBase(true, TimeBase.CALENDAR.parse(origin)), TimeBase.CALENDAR);
        long now = document.parsed("now", timeBase::parse, timeBase.trace() ? 0 : TimeBase.DEFAULT_NOW);
        Snapshot empty = Snapshot.of(cluster(title), policy(), now, timeBase).withAccounting(accounting());
        Snapshot healthy = empty.withReservations(
                        document.map("reservations", SavedReservation.class, saved -> saved.toReservation(empty)))
                .withOutages(document.map("outages", SavedOutage.class, saved -> saved.toOutage(empty)))
                .withJobs(jobs(empty))
                .withWarmStart(document.value("warmStart", Boolean.class, false));
        Snapshot snapshot =
                healthy.withFaults(document.map("faults", SavedFault.class, saved -> saved.toFault(healthy)));
        Scenario scenario = Scenario.of(snapshot);
        for (SavedDocument.Item<SavedEdit> edit : document.items("edits", SavedEdit.class)) {
            Scenario before = scenario;
            scenario = edit.at().check(() -> before.with(edit.value().toEdit(snapshot)));
        }

        document.all("warnings", String.class).forEach(warnings::add);
        return new Input(
                title,
                scenario,
                document.value("endedJobs", Integer.class, 0),
                observations(snapshot),
                warnings.list(),
                document.all("notModelled", String.class),
                document.map("series", SavedDocument.class, other -> new NativeReader(other, new Notes()).input(title)),
                document.map("scenarios", SavedDraft.class, saved -> saved.toDraft(snapshot)));
    }

    private Observations observations(Snapshot snapshot) {
        Function<String, Long> time = text -> snapshot.timeBase().parse(text, snapshot.now());
        // Files of version 2 do not name it.
        SiteScheduler likeliest = MauiSettings.orders(snapshot.policy()) ? SiteScheduler.MAUI : SiteScheduler.SLURM;
        return new Observations(
                document.parsed("scheduler", SiteScheduler::parse, likeliest),
                document.value("schedulerVersion", String.class, ""),
                byJob("estimates", String.class, time),
                byJob("notModelledByJob", String[].class, List::of),
                byJob("plannedNodes", String.class, HostList::checked),
                byJob("reasons", String.class, code -> code),
                byJob("endedStarts", String.class, time),
                document.map("events", SavedEvent.class, saved -> saved.toEvent(snapshot)),
                new Observations.Focus(
                        document.parsed("playhead", time, Times.NONE),
                        document.parsed("selected", id -> snapshot.job(id).id(), ""),
                        document.parsed("view", Saved::duration, 0L)),
                past(snapshot),
                document.value("schedulerParameters", String.class, ""),
                new LastPass(
                        document.parsed("lastPass", time, Times.NONE),
                        document.value("lastPassCutShort", Boolean.class, false),
                        byJob("evaluated", String.class, time),
                        document.map("atLastPass", SavedJob.class, saved -> saved.toJob(snapshot, null))),
                byJob("configuration", String.class, value -> value),
                byJob("otherKeys", String.class, value -> value));
    }

    private <T, R> Map<String, R> byJob(String field, Class<T> type, Function<T, R> convert) {
        Map<String, R> values = new LinkedHashMap<>();
        document.items(field, type)
                .forEach(one -> one.at().run(() -> values.put(one.key(), convert.apply(one.value()))));
        return values;
    }

    private Past past(Snapshot snapshot) {
        List<Long> waits = document.all("recordedWaits", Long.class);
        int jobs = snapshot.jobs().size();
        if (!waits.isEmpty() && waits.size() != jobs) {
            throw document.at("recordedWaits")
                    .bad("\"recordedWaits\" needs one number for each of the " + jobs + " jobs");
        }
        List<Job> history = document.map("history", SavedJob.class, saved -> saved.toJob(snapshot, null));
        List<Long> earlier = document.all("historyWaits", Long.class);
        if (!earlier.isEmpty() && earlier.size() != history.size()) {
            throw document.at("historyWaits")
                    .bad("\"historyWaits\" needs one number for each of the history's " + history.size() + " jobs");
        }
        return new Past(history, waits, earlier);
    }

    private Accounting accounting() {
        List<Accounting> entries = document.map("accounting", SavedAccount.class, saved -> saved.toAccounting());
        return new Accounting(
                entries.stream().flatMap(entry -> entry.associations().stream()).toList(),
                entries.stream().flatMap(entry -> entry.qualities().stream()).toList(),
                document.map("credentials", SavedCredential.class, saved -> saved.toCredential()));
    }

    private Policy policy() {
        Policy policy = Policy.of(document.items("policy", String.class).stream()
                .filter(item -> item.key().equals("preset"))
                .findFirst()
                .map(item -> item.at().check(() -> Catalogue.preset(item.value())))
                .orElse(Textbook.EASY));
        if (document.value("slipway", Integer.class, 0) == 1
                && !document.all("torus", Integer.class).isEmpty()) {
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
        for (SavedDocument.Item<SavedNodes> group : document.items("nodes", SavedNodes.class)) {
            for (Node node : group.at().check(group.value()::toNodes)) {
                if (nodes.putIfAbsent(node.name(), node) != null) {
                    throw group.at().bad("node " + node.name() + " is listed twice");
                }
                if (nodes.size() > HostList.MOST_HOSTS) {
                    throw group.at().bad("there are too many nodes");
                }
            }
        }
        String name = document.value("name", String.class, title);
        Cluster bare = document.at("nodes").check(() -> Cluster.of(name, List.copyOf(nodes.values())));
        List<Partition> partitions = document.map("partitions", SavedPartition.class, saved -> saved.toPartition(bare));

        Map<String, Integer> licences = document.items("licences", Integer.class).stream()
                .collect(Collectors.toMap(SavedDocument.Item::key, SavedDocument.Item::value));
        return SavedFabric.read(document, Cluster.of(name, bare.nodes(), partitions, licences));
    }

    private List<Job> jobs(Snapshot context) {
        Set<String> ids = new HashSet<>();
        // Equal requests share one record, which saves memory here and comparing in every run.
        Map<Request, Request> requests = new HashMap<>();
        Torus torus = context.cluster().torus();
        RunningBlocks blocks = torus == null ? null : new RunningBlocks(context.cluster(), torus, warnings);
        List<Job> jobs = document.map("jobs", SavedJob.class, saved -> {
            Job read = saved.toJob(context, blocks);
            Job job = read.withRequest(requests.computeIfAbsent(read.request(), first -> first));
            // A trace's ids are only labels, and some logs repeat them.
            if (!ids.add(job.id()) && !context.timeBase().trace()) {
                throw new BadInputException("job " + job.id() + " is listed twice");
            }
            if (job.cancelledAt() <= context.now()) {
                throw new BadInputException(
                        "job " + job.id() + " is cancelled before the snapshot's time; leave it out");
            }
            for (String name : job.partitions()) {
                if (job.running() == null && context.cluster().partition(name).isEmpty()) {
                    warnings.add(
                            "The partition " + name + " is not listed, so nothing starts in it, for jobs", job.id());
                }
            }
            return job;
        });
        warnOfOverbooking(jobs, context.cluster());
        return jobs;
    }

    private void warnOfOverbooking(List<Job> jobs, Cluster cluster) {
        long[] cores = new long[cluster.size()];
        jobs.stream()
                .flatMap(job -> Stream.ofNullable(job.running()))
                .flatMap(running -> running.allocation().shares().stream())
                .forEach(share -> share.nodes()
                        .forEach(node -> cores[node] += share.each().cores()));
        for (int node = 0; node < cores.length; node++) {
            Node one = cluster.node(node);
            if (cores[node] > one.size().cores()) {
                warnings.add("Running jobs hold more cores than there are on", one.name());
            }
        }
    }
}
