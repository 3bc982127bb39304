package org.slipway.model.io.slurm.snapshot;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.Location;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Assumes what the listings leave out, and says which command would have told. */
public record Completion(Listings listings, Notes warnings) {
    private static final String JOBS = "For want of 'scontrol -d show jobs', ";
    private static final String SHARING =
            "running jobs are taken to share their nodes evenly, and waiting ones to need a core of each";
    private static final long ASSUMED_LIMIT = Times.DAY;

    private boolean anyTranslated(Stanza.Kind kind) {
        return listings.stanzas(kind).stream().anyMatch(stanza -> stanza.origin() != Stanza.Origin.TEXT);
    }

    public void nodes(Location nowhere) {
        boolean listed = listings.has(Stanza.Kind.NODE);
        if (!listed) {
            // An excerpt may show one job at several times.
            Set<String> seen = new HashSet<>();
            listings.replace(Stanza.Kind.JOB, job -> {
                if (seen.add(job.name())) {
                    return Stream.of(job);
                }
                warnings.add("Of jobs that are listed twice, the first is kept", job.name());
                return Stream.of();
            });
        } else if (!anyTranslated(Stanza.Kind.NODE)
                && !anyTranslated(Stanza.Kind.JOB)
                && !anyTranslated(Stanza.Kind.PARTITION)) {
            return;
        }
        ImpliedNodes implied = new ImpliedNodes();
        listings.of(Stanza.Kind.JOB).forEach(implied::take);
        Stream.of(Stanza.Kind.PARTITION, Stanza.Kind.RESERVATION)
                .flatMap(listings::of)
                .forEach(record -> implied.name(record, "Nodes"));
        boolean partitioned = listings.has(Stanza.Kind.PARTITION)
                || listings.of(Stanza.Kind.NODE).anyMatch(node -> node.lists("Partitions"));
        List<Map<String, String>> guess =
                List.of(implied.size(), implied.traits(), partitioned ? Map.of() : implied.membership());
        Function<String, List<Map<String, String>>> guessOf = host ->
                Stream.concat(Stream.of(implied.ownSize(host)), guess.stream()).toList();
        Set<String> known =
                listings.stanzas(Stanza.Kind.NODE).stream().map(Stanza::name).collect(Collectors.toSet());
        listings.replace(Stanza.Kind.NODE, node -> {
            Fields fields = listings.fields(node);
            if (!fields.lists("CPUTot")) {
                warnings.add(
                        "For want of 'scontrol show nodes', the size of nodes is inferred from the jobs", node.name());
            }
            // Memory that nobody states must not hold a job back.
            List<Map<String, String>> wanting =
                    fields.lists("CPUTot") ? List.of(guess.get(0), guess.get(2)) : guessOf.apply(node.name());
            return Stream.of(node.origin() == Stanza.Origin.TEXT ? node : node.over(wanting));
        });
        // The controller's own listing leaves out only nodes that take no jobs, unless a job runs there.
        boolean complete = listings.stanzas(Stanza.Kind.NODE).stream()
                .anyMatch(node -> node.origin().compareTo(Stanza.Origin.CONFIGURATION) < 0);
        for (String host : complete ? implied.inUse() : implied.hosts(!listed)) {
            if (!known.contains(host)) {
                listings.add(
                        Stanza.Kind.NODE,
                        new Stanza(nowhere, "NodeName=" + host, Stanza.Origin.GRES, guessOf.apply(host)));
                if (listed) {
                    warnings.add("Nodes that are named but not listed are inferred", host);
                }
            }
        }
        if (!listed) {
            warnings.add(
                    "For want of 'scontrol show nodes', the machine is taken to be the nodes that the jobs and partitions name or need, so the plan means little");
        }
    }

    /** Turns Unix times into the cluster's own, and gives partitions and reservations their defaults. */
    public void records() {
        Map<String, String> ofPartition = Map.of("Nodes", "", "State", "UP");
        Map<String, String> ofReservation = Map.of("Nodes", "", "Flags", "");
        listings.stanzas(Stanza.Kind.NODE).stream()
                .filter(node -> node.origin() == Stanza.Origin.JSON)
                .forEach(node -> node.layers().get(0).replaceAll(this::local));
        Stream.of(Stanza.Kind.JOB, Stanza.Kind.RESERVATION, Stanza.Kind.PARTITION)
                .forEach(kind -> listings.replace(kind, stanza -> {
                    if (stanza.origin() == Stanza.Origin.TEXT) {
                        return Stream.of(stanza);
                    }
                    stanza.layers().forEach(layer -> layer.replaceAll(this::local));
                    Map<String, String> defaults = kind == Stanza.Kind.PARTITION ? ofPartition : ofReservation;
                    return Stream.of(kind == Stanza.Kind.JOB ? stanza : stanza.over(List.of(defaults)));
                }));
    }

    private String local(String key, String value) {
        boolean unix = key.matches(".*Time|Deadline|LastSchedEval") && value.matches("@\\d{1,11}");
        return unix ? TimeBase.CALENDAR.format(Long.parseLong(value.substring(1)) + listings.zone(warnings)) : value;
    }

    /** The moment of capture, where only tables and JSON tell it; else {@link Times#NONE}. */
    public long time() {
        if (!anyTranslated(Stanza.Kind.JOB)
                && !listings.stanzas(Stanza.Kind.JOB).isEmpty()) {
            return Times.NONE;
        }
        long latest = listings.of(Stanza.Kind.JOB)
                .mapToLong(job -> {
                    long start = JobPhase.of(job) == JobPhase.RUNNING ? job.time("StartTime") : Times.NONE;
                    return Math.max(
                            Math.max(job.time("SubmitTime"), job.time("LastSchedEval")),
                            start == Times.NONE ? start : start + elapsed(job));
                })
                .reduce(Math.max(listings.configTime(), listings.updateTime(warnings)), Math::max);
        return latest == Times.NONE ? TimeBase.DEFAULT_NOW : latest;
    }

    private static long elapsed(Fields job) {
        return job.text("RunTime").matches("[\\d:-]+") ? job.read("RunTime", text -> Durations.parse(text, 1)) : 0;
    }

    public void jobs(Cluster cluster, int[] allocated, long now) {
        if (!anyTranslated(Stanza.Kind.JOB)) {
            return;
        }
        int[] sharers = new int[cluster.size()];
        listings.of(Stanza.Kind.JOB)
                .filter(job -> JobPhase.of(job) == JobPhase.RUNNING)
                .forEach(job -> job.read("NodeList", cluster::named).forEach(node -> sharers[node]++));
        boolean shared = IntStream.of(sharers).anyMatch(count -> count > 1);
        listings.replace(Stanza.Kind.JOB, stanza -> {
            Fields job = listings.fields(stanza);
            if (stanza.origin() == Stanza.Origin.TEXT || JobPhase.of(job) == JobPhase.OVER) {
                return Stream.of(stanza);
            }
            Map<String, String> assumed = times(job, cluster, now);
            NodeSet nodes = JobPhase.of(job) == JobPhase.RUNNING ? job.read("NodeList", cluster::named) : NodeSet.EMPTY;
            int count =
                    Math.max(nodes.size(), job.read("NumNodes", text -> SlurmValues.count(text.split("-", 2)[0]), 1));
            if (JobPhase.of(job) == JobPhase.RUNNING && nodes.isEmpty()) {
                Stream<Integer> emptiestFirst = IntStream.range(0, sharers.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(node -> sharers[node]));
                nodes = NodeSet.of(
                        emptiestFirst.limit(count).mapToInt(node -> node).sorted());
                nodes.forEach(node -> sharers[node]++);
                assumed.put("NodeList", cluster.hostList(nodes));
                warnings.add(JOBS + "hosts are assumed for running jobs", stanza.name());
            }
            if (!job.lists("NumCPUs")) {
                long cores = nodes.isEmpty() ? count : evenShare(nodes, cluster, allocated, sharers);
                assumed.put("NumCPUs", Long.toString(cores));
                assumed.put("OverSubscribe", shared ? "OK" : "NO");
                warnings.add(JOBS + (shared ? SHARING : "jobs are taken to need whole nodes"), stanza.name());
            }
            // A table does not say whether a number of nodes was asked for, so it is taken as it stands.
            String range = job.lists("NumNodes") ? job.text("NumNodes") : Integer.toString(count);
            if (stanza.origin() == Stanza.Origin.TABLE && job.lists("NumNodes") && !range.contains("-")) {
                range = count + "-" + count;
                if (nodes.isEmpty() && job.count("NumCPUs", 1) > 1) {
                    warnings.add(
                            JOBS + "a count of nodes that may be only Slurm's guess is taken as asked for, by jobs",
                            stanza.name());
                }
            }
            return Stream.of(stanza.under(Map.of("NumNodes", range)).over(List.of(assumed)));
        });
    }

    private Map<String, String> times(Fields job, Cluster cluster, long now) {
        String since = TimeBase.CALENDAR.format(now - elapsed(job));
        Map<String, String> assumed = new HashMap<>();
        assumed.put("Partition", cluster.partitions().get(0).name());
        assumed.put("SubmitTime", since);
        if (JobPhase.of(job) == JobPhase.RUNNING) {
            assumed.put("StartTime", since);
        }
        if (!job.lists("TimeLimit")) {
            long longest = cluster.partition(job.text("Partition"))
                    .map(Partition::maxTime)
                    .filter(limit -> limit != Times.FOREVER)
                    .orElse(ASSUMED_LIMIT);
            assumed.put("TimeLimit", Durations.clock(Times.ceiling(elapsed(job) + 1, longest)));
            warnings.add(JOBS + "the partition's longest limit, or else a day, is assumed for jobs", job.text("JobId"));
        }
        if (job.text("Reason").equals("Dependency") && !job.lists("Dependency")) {
            warnings.add(JOBS + "dependencies are taken to be met for jobs", job.text("JobId"));
        }
        if (job.text("Reason").equals("BeginTime") && job.lists("StartTime")) {
            assumed.put("EligibleTime", job.text("StartTime"));
        }
        return assumed;
    }

    private static long evenShare(NodeSet nodes, Cluster cluster, int[] allocated, int[] sharers) {
        IntUnaryOperator busy = node -> allocated[node] > 0
                ? allocated[node]
                : cluster.node(node).size().cores();
        return nodes.stream()
                .mapToLong(node -> Math.max(1, busy.applyAsInt(node) / sharers[node]))
                .sum();
    }
}
