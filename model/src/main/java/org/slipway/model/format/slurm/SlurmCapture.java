package org.slipway.model.format.slurm;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.format.text.BadInputException;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.SlurmSettings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Assembles a snapshot from what Slurm's commands print, however the listings are split over files. */
public final class SlurmCapture {
    private final Listings listings = new Listings();
    private final Map<SlurmTable.Kind, List<Source>> tables = new EnumMap<>(SlurmTable.Kind.class);
    private final TopologyConf topology = new TopologyConf();
    private final BlueGeneConf blueGene = new BlueGeneConf();
    private final Notes notModelled = new Notes();
    private final String title;
    private final Notes warnings;
    private long testMicros;

    private SlurmCapture(String title, Notes warnings) {
        this.title = title;
        this.warnings = warnings;
    }

    public static boolean recognises(String head) {
        return Listings.recognises(head)
                || SlurmTable.kindOf(head).isPresent()
                || head.contains(Diagnostics.TITLE)
                || TopologyConf.recognises(head)
                || BlueGeneConf.recognises(head);
    }

    /** Reads the files; {@code now} is the moment of capture, or {@link Times#NONE} to take it from them. */
    public static Input read(List<Source> sources, String title, long now, Notes warnings) {
        SlurmCapture capture = new SlurmCapture(title, warnings);
        sources.forEach(capture::add);
        return capture.assemble(now);
    }

    private void add(Source source) {
        String head = source.head();
        Optional<SlurmTable.Kind> table = SlurmTable.kindOf(head);
        if (table.isPresent()) {
            tables.computeIfAbsent(table.get(), key -> new ArrayList<>()).add(source);
        } else if (BlueGeneConf.recognises(head) && !Listings.recognises(head)) {
            blueGene.read(source);
        } else if (listings.read(source) || TopologyConf.recognises(head)) {
            topology.read(source);
        }
        if (head.contains(Diagnostics.TITLE)) {
            testMicros = Diagnostics.microsPerTest(head);
        }
    }

    private List<Source> tables(SlurmTable.Kind kind) {
        return tables.getOrDefault(kind, List.of());
    }

    private Input assemble(long now) {
        if (blueGene.present() && !listings.has(Entry.Kind.NODE) && !listings.has(Entry.Kind.JOB)) {
            Cluster empty = blueGene.wire(blueGene.impliedMachine(title, warnings), Map.of(), warnings, notModelled);
            return withoutObservations(new Snapshot(
                    empty,
                    List.of(),
                    List.of(),
                    blueGene.applyTo(Policy.of(Preset.SLURM)),
                    now == Times.NONE ? TimeBase.DEFAULT_NOW : now,
                    TimeBase.CALENDAR));
        }
        boolean replay = !listings.has(Entry.Kind.JOB)
                && !tables(SlurmTable.Kind.HISTORY).isEmpty();
        if (!listings.has(Entry.Kind.NODE)
                && !listings.has(Entry.Kind.PARTITION)
                && !listings.has(Entry.Kind.RESERVATION)) {
            listings.implyNodes(warnings);
        }
        require(listings.has(Entry.Kind.NODE), "scontrol show nodes");
        require(listings.has(Entry.Kind.JOB) || replay, "scontrol -d show jobs");
        Accounting accounting = new SlurmAccounting(notModelled)
                .read(listings, tables(SlurmTable.Kind.SHARES), tables(SlurmTable.Kind.QUALITIES));
        SlurmConfig config = new SlurmConfig(listings.config(), warnings, notModelled);
        Policy policy = config.policy(
                        !accounting.associations().isEmpty(),
                        listings.has(Entry.Kind.ASSOCIATION),
                        !tables(SlurmTable.Kind.QUALITIES).isEmpty())
                .with(SlurmSettings.TEST_COST.is(testMicros));
        SlurmMachine machine = new SlurmMachine(listings, config, warnings, notModelled);
        Cluster cluster = joined(machine.cluster(config.clusterName(title)), config, machine);
        policy = machine.withBilling(policy);
        policy = cluster.torus() != null ? blueGene.applyTo(policy) : config.withTopology(policy, cluster.network());
        if (replay) {
            return replay(
                    new Snapshot(cluster, List.of(), List.of(), policy, 0, TimeBase.CALENDAR, accounting),
                    config.parameters());
        }
        // Beside a queue, the history only teaches how long jobs run; its unfinished jobs are in the queue.
        Past past = new Past(
                SlurmHistory.read(tables(SlurmTable.Kind.HISTORY), cluster, new Notes())
                        .jobs(),
                List.of());
        SlurmJobs jobs = new SlurmJobs(
                cluster,
                new SlurmRequests(cluster, policy, machine, notModelled),
                new SlurmAllocations(cluster, policy, machine.allocatedCores(), warnings),
                warnings,
                notModelled);
        tables(SlurmTable.Kind.PRIORITIES)
                .forEach(table -> SlurmTable.forEachRow(
                        table,
                        SlurmTable.Kind.PRIORITIES,
                        row -> jobs.notePriority(
                                row.text("JobID"), row.text("Partition"), SlurmValues.amount(row.text("Priority")))));
        listings.of(Entry.Kind.JOB).forEach(jobs::add);
        long time = now != Times.NONE ? now : time(jobs);
        Snapshot snapshot = new Snapshot(
                cluster, jobs.finish(time), machine.reservations(cluster), policy, time, TimeBase.CALENDAR, accounting);
        return new Input(
                title,
                Scenario.of(snapshot),
                jobs.ended(),
                jobs.observations(config.version()).with(past, config.parameters()),
                warnings.list(),
                notModelled.list());
    }

    /** The machine is whole and empty when the history's first job arrives, and no one has used any of it yet. */
    private Input replay(Snapshot today, String parameters) {
        Cluster cluster = today.cluster().withNodes(today.cluster().all(), node -> node.withState(Node.State.UP, ""));
        Past past = SlurmHistory.read(tables(SlurmTable.Kind.HISTORY), cluster, warnings);
        List<Job> jobs = past.jobs();
        if (jobs.isEmpty()) {
            throw new BadInputException(
                    tables(SlurmTable.Kind.HISTORY).get(0).name(), "no job in the history ran to an end");
        }
        Accounting unused = new Accounting(
                today.accounting().associations().stream()
                        .map(one -> new Accounting.Association(
                                one.account(), one.user(), one.parent(), one.shares(), 0, one.priority(), one.limits()))
                        .toList(),
                today.accounting().qualities());
        Snapshot snapshot = new Snapshot(
                cluster, jobs, List.of(), today.policy(), jobs.get(0).submit(), TimeBase.CALENDAR, unused);
        return new Input(
                title,
                Scenario.of(snapshot),
                0,
                Observations.NONE.with(new Past(List.of(), past.waits()), parameters),
                warnings.list(),
                notModelled.list());
    }

    private Input withoutObservations(Snapshot snapshot) {
        return new Input(title, Scenario.of(snapshot), 0, Observations.NONE, warnings.list(), notModelled.list());
    }

    private Cluster joined(Cluster flat, SlurmConfig config, SlurmMachine machine) {
        if (!config.isBlueGene() && !blueGene.present()) {
            return flat.withNetwork(topology.network(flat, config.topologyPlugin(), warnings));
        }
        return listings.of(Entry.Kind.NODE)
                .findFirst()
                .orElseThrow()
                .checked(() -> blueGene.wire(flat, machine.failedParts(), warnings, notModelled));
    }

    private void require(boolean present, String command) {
        if (!present) {
            throw new BadInputException(
                    title,
                    "the output of '" + command + "' is missing; put it in one folder with the rest, and open that"
                            + warnings.list().stream()
                                    .map(warning -> "\n  " + warning)
                                    .collect(Collectors.joining()));
        }
    }

    private long time(SlurmJobs jobs) {
        if (listings.statedTime() != Times.NONE) {
            return listings.statedTime();
        }
        long time = Math.max(
                jobs.latestPast(), jobs.clockOfRunning() != Times.NONE ? jobs.clockOfRunning() : listings.configTime());
        if (time == Times.NONE) {
            throw new BadInputException(
                    title, "nothing in it tells when it was captured; add the output of 'date +%FT%T', or give --now");
        }
        warnings.add("The time of the capture is not given, and is taken to be " + TimeBase.CALENDAR.format(time));
        return time;
    }
}
