package org.slipway.model.io.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.history.JobHistory;
import org.slipway.model.io.history.Spreadsheet;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Assembles a snapshot from what Slurm's commands print and from its configuration, in any mix. */
public final class SlurmCapture {
    private final Listings listings = new Listings();
    private final List<SlurmTable> tables = new ArrayList<>();
    private final List<Source> configuration = new ArrayList<>();
    private final List<Source> jsonHistories = new ArrayList<>();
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
                || SlurmTable.find(head).isPresent()
                || head.contains(Diagnostics.TITLE)
                || TopologyConf.recognises(head)
                || BlueGeneConf.recognises(head)
                || SlurmConf.recognises(head)
                || SlurmJson.recognises(head.replaceFirst("^[^{\n]*--json.*\\R", ""));
    }

    /** Reads the files; {@code now} is the moment of capture, or {@link Times#NONE} to take it from them. */
    public static Input read(List<Source> sources, String title, long now, Notes warnings) {
        SlurmCapture capture = new SlurmCapture(title, warnings);
        sources.stream().flatMap(source -> Sections.of(source).stream()).forEach(capture::add);
        SlurmConf.read(capture.configuration, capture.listings, warnings);
        return capture.assemble(now);
    }

    private void add(Source source) {
        String head = source.head();
        Optional<SlurmTable> table =
                SlurmJson.recognises(head) ? Optional.empty() : SlurmTable.of(source, head, warnings);
        if (table.isPresent()) {
            tables.add(table.get());
        } else if (SlurmJson.recognises(head) && SlurmJson.isHistory(head)) {
            jsonHistories.add(source);
        } else if (SlurmJson.recognises(head)) {
            SlurmJson.read(source, listings, warnings);
        } else if (SlurmConf.recognises(head)) {
            configuration.add(source);
        } else if (BlueGeneConf.recognises(head) && !Listings.recognises(head)) {
            blueGene.read(source);
        } else if (listings.read(source) || TopologyConf.recognises(head)) {
            topology.read(source);
        } else if (source.linesBefore() > 0 && !head.isBlank() && !recognises(head)) {
            warnings.add(
                    "Skipped, because it is no output that Slipway knows, the text from",
                    source.name() + ":" + (source.linesBefore() + 1));
        }
        if (head.contains(Diagnostics.TITLE)) {
            testMicros = Diagnostics.microsPerTest(head);
        }
    }

    private List<SlurmTable> tables(SlurmTable.Kind kind) {
        return tables.stream().filter(table -> table.kind() == kind).toList();
    }

    private JobHistory history(Notes notes) {
        JobHistory history = new JobHistory(notes);
        tables(SlurmTable.Kind.HISTORY).forEach(table -> SlurmHistory.read(table, history, () -> listings.zone(notes)));
        jsonHistories.forEach(source -> SlurmHistory.readJson(source, history, () -> listings.zone(notes)));
        tables(SlurmTable.Kind.SPREADSHEET)
                .forEach(table -> Spreadsheet.read(table.table(), table.source(), history, notes));
        return history;
    }

    private Input assemble(long now) {
        tables(SlurmTable.Kind.QUEUE).forEach(table -> JobTable.read(table, listings));
        tables(SlurmTable.Kind.NODES).forEach(table -> NodeTable.read(table, listings));
        if (blueGene.present() && !listings.has(Entry.Kind.NODE) && !listings.has(Entry.Kind.JOB)) {
            Cluster empty = blueGene.wire(blueGene.impliedMachine(title, warnings), Map.of(), warnings, notModelled);
            Snapshot snapshot = new Snapshot(
                    empty,
                    List.of(),
                    List.of(),
                    blueGene.applyTo(Policy.of(Slurm.PRESET)),
                    now == Times.NONE ? TimeBase.DEFAULT_NOW : now,
                    TimeBase.CALENDAR);
            return new Input(title, Scenario.of(snapshot), 0, Observations.NONE, warnings.list(), notModelled.list());
        }
        boolean spreadsheet = !tables(SlurmTable.Kind.SPREADSHEET).isEmpty();
        boolean replay = !listings.has(Entry.Kind.JOB)
                && (spreadsheet
                        || !jsonHistories.isEmpty()
                        || !tables(SlurmTable.Kind.HISTORY).isEmpty());
        List<Event> contradictions = listings.merge();
        Completion completion = new Completion(listings, warnings);
        completion.records();
        Accounting accounting = new SlurmAccounting(notModelled)
                .read(listings, tables(SlurmTable.Kind.SHARES), tables(SlurmTable.Kind.QUALITIES));
        SlurmConfig config = new SlurmConfig(listings, warnings, notModelled);
        Policy policy = spreadsheet && listings.config().isEmpty()
                ? Policy.of(Textbook.EASY)
                : config.policy(
                                !accounting.associations().isEmpty(),
                                listings.has(Entry.Kind.ASSOCIATION),
                                !tables(SlurmTable.Kind.QUALITIES).isEmpty())
                        .with(SlurmSettings.TEST_COST.is(testMicros));
        if (replay && !listings.has(Entry.Kind.NODE)) {
            JobHistory history = history(warnings);
            return history.replay(
                    title,
                    new Snapshot(
                            history.impliedCluster(title, "'scontrol show nodes' or slurm.conf"),
                            List.of(),
                            List.of(),
                            policy,
                            0,
                            TimeBase.CALENDAR,
                            accounting),
                    config.parameters(),
                    notModelled);
        }
        if (!listings.has(Entry.Kind.NODE)) {
            topology.hosts()
                    .forEach(host -> listings.add(
                            Entry.Kind.NODE, new Entry(title, 1, "NodeName=" + host, Entry.Origin.GRES, List.of())));
        }
        completion.nodes(title);
        SlurmMachine machine = new SlurmMachine(listings, config, warnings, notModelled);
        Cluster cluster = joined(machine.cluster(config.clusterName(title)), config, machine);
        policy = machine.withBilling(policy);
        policy = cluster.torus() != null ? blueGene.applyTo(policy) : config.withTopology(policy, cluster.network());
        Snapshot empty = new Snapshot(
                cluster, List.of(), machine.reservations(cluster), policy, 0, TimeBase.CALENDAR, accounting);
        if (replay) {
            return history(warnings).replay(title, empty, config.parameters(), notModelled);
        }
        Input input = queue(empty, machine, config, now != Times.NONE ? now : listings.statedTime());
        return input.withEvents(contradictions.stream()
                .map(one -> one.madeAt(input.snapshot().now()))
                .toList());
    }

    private Input queue(Snapshot empty, SlurmMachine machine, SlurmConfig config, long stated) {
        Cluster cluster = empty.cluster();
        Completion completion = new Completion(listings, warnings);
        long time = stated != Times.NONE ? stated : completion.time();
        completion.jobs(cluster, machine.allocatedCores(), time);
        if (!listings.has(Entry.Kind.JOB)) {
            warnings.add("For want of 'scontrol -d show jobs', the queue is empty; jobs can be added with sbatch");
        }
        SlurmJobs jobs = new SlurmJobs(
                cluster,
                new SlurmRequests(cluster, empty.policy(), machine, notModelled),
                new SlurmAllocations(cluster, empty.policy(), machine.allocatedCores(), warnings),
                warnings,
                notModelled);
        tables(SlurmTable.Kind.PRIORITIES)
                .forEach(table -> table.forEachRow(row -> jobs.notePriority(
                        row.text("JobID"), row.text("Partition"), SlurmValues.amount(row.text("Priority")))));
        listings.of(Entry.Kind.JOB).forEach(jobs::add);
        time = time != Times.NONE ? time : time(jobs);
        if (stated == Times.NONE) {
            warnings.add("The time of the capture is not given, and is taken to be " + TimeBase.CALENDAR.format(time));
        }
        List<Job> all = new ArrayList<>(jobs.finish(time));
        all.addAll(
                cluster.torus() != null
                        ? List.of()
                        : UnseenJobs.of(
                                listings, cluster, all, !empty.policy().get(Settings.SHARE_NODES), time, warnings));
        // Beside a queue, the history only teaches how long jobs run; its unfinished jobs are in the queue.
        Past past = new Past(history(new Notes()).past(cluster).jobs(), List.of());
        if (!past.jobs().isEmpty()) {
            warnings.add("Beside a queue, the history is not replayed; forecasts learn from its "
                    + Phrases.count(past.jobs().size(), "job"));
        }
        return new Input(
                title,
                Scenario.of(new Snapshot(
                        cluster,
                        all,
                        empty.reservations(),
                        empty.policy(),
                        time,
                        TimeBase.CALENDAR,
                        empty.accounting())),
                jobs.ended(),
                jobs.observations(config.version()).with(past, config.parameters()),
                warnings.list(),
                notModelled.list());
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

    private long time(SlurmJobs jobs) {
        long time = Math.max(
                jobs.latestPast(), jobs.clockOfRunning() != Times.NONE ? jobs.clockOfRunning() : listings.configTime());
        if (time == Times.NONE) {
            throw new BadInputException(
                    title, "nothing in it tells when it was captured; add the output of 'date +%FT%T', or give --now");
        }
        return time;
    }
}
