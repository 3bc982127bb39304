package org.slipway.model.io.slurm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.slurm.conf.BlueGeneConf;
import org.slipway.model.io.slurm.conf.Includes;
import org.slipway.model.io.slurm.conf.SlurmConf;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.conf.TopologyConf;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Sdiag;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.slurm.snapshot.Completion;
import org.slipway.model.io.slurm.snapshot.Discrepancies;
import org.slipway.model.io.slurm.snapshot.SlurmAccounting;
import org.slipway.model.io.slurm.snapshot.SlurmJobs;
import org.slipway.model.io.slurm.snapshot.SlurmLastPass;
import org.slipway.model.io.slurm.snapshot.SlurmMachine;
import org.slipway.model.io.slurm.snapshot.SlurmPartitions;
import org.slipway.model.io.slurm.snapshot.UnlistedDevices;
import org.slipway.model.io.slurm.snapshot.UnseenJobs;
import org.slipway.model.io.slurm.tables.JobTable;
import org.slipway.model.io.slurm.tables.NodeTable;
import org.slipway.model.io.slurm.tables.OneCluster;
import org.slipway.model.io.slurm.tables.Sections;
import org.slipway.model.io.slurm.tables.SlurmHistory;
import org.slipway.model.io.slurm.tables.SlurmJson;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.slurm.tables.SlurmTable.Kind;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.trace.Spreadsheet;
import org.slipway.model.message.Location;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Assembles a snapshot from what Slurm's commands print and from its configuration, in any mix. */
final class SlurmCapture implements Reader {
    private final Listings listings = new Listings();
    private final List<SlurmTable> tables = new ArrayList<>();
    private final List<Source> configuration = new ArrayList<>();
    private final List<Source> jsonHistories = new ArrayList<>();
    private final TopologyConf topology = new TopologyConf();
    private final BlueGeneConf blueGene = new BlueGeneConf();
    private final Evidence evidence;
    private final Notes warnings;
    private final SlurmReplay stage;
    private Sdiag sdiag = Sdiag.NONE;
    private int logs;
    private boolean listed;
    private boolean showsMachine;

    SlurmCapture(Evidence evidence) {
        this.evidence = evidence;
        warnings = evidence.warnings;
        stage = new SlurmReplay(evidence);
    }

    static boolean recognises(String head) {
        return Listings.recognises(head)
                || SlurmReplay.isStart(head)
                || SlurmTable.find(head).isPresent()
                || head.contains(Sdiag.TITLE)
                || TopologyConf.recognises(head)
                || BlueGeneConf.recognises(head)
                || SlurmConf.recognises(head)
                || SlurmJson.recognises(head.replaceFirst("^[^{\n]*--json.*\\R", ""));
    }

    @Override
    public void read(FileKind kind, Source file) {
        if (kind == FileKind.LOG) {
            logs++;
            new SlurmLog(evidence).read(file);
        } else if (SlurmReplay.isStart(file.head())) {
            listed = true;
            stage.readStart(file);
        } else {
            listed = true;
            if (configuration.stream().anyMatch(conf -> Includes.names(conf.head(), file.name()))) {
                configuration.add(file);
                return;
            }
            int printed = printed();
            Sections.of(file).forEach(this::add);
            if (printed() > printed && Sections.endsInALine(file)) {
                warnings.add(
                        "These files end in the middle of a line, as no output of Slurm does, so they may be cut off",
                        file.name());
            }
        }
    }

    @Override
    public Optional<Input> assemble() {
        if (listed) {
            return Optional.of(withFileCompared(capture()));
        }
        boolean ownLogs = logs > 0 && logs == evidence.loneLogs && !evidence.replays();
        return ownLogs ? Optional.of(Assembler.input(evidence, () -> Policy.of(Slurm.PRESET))) : Optional.empty();
    }

    private void add(Source source) {
        String head = source.head();
        Optional<SlurmTable> table = SlurmJson.recognises(head)
                ? Optional.empty()
                : evidence.columns
                        .table(head)
                        .map(chosen -> new SlurmTable(Kind.SPREADSHEET, chosen, source, warnings))
                        .or(() -> SlurmTable.of(source, head, warnings));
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
                    source.at(1).toString());
        }
        if (head.contains(Sdiag.TITLE)) {
            sdiag = Sdiag.parse(head);
        }
    }

    /** How many tables and records Slurm's commands have printed as text. */
    private int printed() {
        return listings.printed() + tables.size() - tables(Kind.SPREADSHEET).size();
    }

    private List<SlurmTable> tables(Kind kind) {
        return tables.stream().filter(table -> table.kind() == kind).toList();
    }

    private Input replay(JobHistory history, Snapshot today) {
        return stage.of(history, today, tables(Kind.EVENTS), tables(Kind.RESERVATIONS));
    }

    private JobHistory history(Notes notes, List<Node> nodes) {
        Set<Integer> nodeSizes = nodes.stream().map(node -> node.size().cores()).collect(Collectors.toSet());
        JobHistory history = new JobHistory(notes);
        tables(Kind.HISTORY).forEach(table -> SlurmHistory.read(table, history, () -> listings.zone(notes), nodeSizes));
        jsonHistories.forEach(
                source -> SlurmHistory.readJson(source, history, evidence.notModelled, () -> listings.zone(notes)));
        tables(Kind.SPREADSHEET)
                .forEach(table -> Spreadsheet.read(table.table(), table.source(), evidence.columns, history, notes));
        return history;
    }

    private Input capture() {
        SlurmConf.read(configuration, listings, warnings, evidence.notModelled);
        tables.replaceAll(new OneCluster(listings, tables, warnings)::filtered);
        tables.forEach(table -> table.reportColumns(evidence.notModelled));
        tables(Kind.QUEUE).forEach(table -> JobTable.read(table, listings));
        tables(Kind.NODES).forEach(table -> NodeTable.read(table, listings));
        if (blueGene.present() && !listings.has(Stanza.Kind.NODE) && !listings.has(Stanza.Kind.JOB)) {
            Cluster empty = blueGene.wire(blueGene.impliedMachine(evidence), Map.of(), evidence);
            long now = evidence.stated == Times.NONE ? TimeBase.DEFAULT_NOW : evidence.stated;
            return evidence.input(Plain.snapshot(empty, blueGene.applyTo(Policy.of(Slurm.PRESET)), now));
        }
        boolean spreadsheet = !tables(Kind.SPREADSHEET).isEmpty();
        boolean anyHistory =
                spreadsheet || !jsonHistories.isEmpty() || !tables(Kind.HISTORY).isEmpty();
        boolean replay = anyHistory && !listings.has(Stanza.Kind.JOB);
        dropUnseenPartitions();
        evidence.events.addAll(listings.merge());
        Completion completion = new Completion(listings, warnings);
        completion.records();
        Accounting accounting =
                new SlurmAccounting(evidence.notModelled).read(listings, tables(Kind.SHARES), tables(Kind.QUALITIES));
        SlurmConfig config = new SlurmConfig(listings, warnings, evidence.notModelled);
        boolean shares = !accounting.associations().isEmpty();
        Policy policy = spreadsheet && listings.config().isEmpty()
                ? Policy.of(Textbook.EASY)
                : config.policy(shares, !tables(Kind.QUALITIES).isEmpty(), tables(Kind.PRIORITIES))
                        .with(SlurmSettings.TEST_COST.is(sdiag.testMicros()));
        if (replay && sdiag.meanMillis() >= 0) {
            policy = config.timed(policy).with(TimerSettings.PASS_MILLIS.is(sdiag.meanMillis()));
        }
        evidence.version = config.version();
        evidence.parameters = config.parameters();
        evidence.configuration = config.takenIn();
        evidence.otherKeys = config.otherKeys();
        if (replay && !listings.has(Stanza.Kind.NODE)) {
            JobHistory history = history(warnings, List.of());
            Cluster implied = history.impliedCluster(evidence.title, "'scontrol show nodes' or slurm.conf");
            return replay(history, Plain.snapshot(implied, policy, 0).withAccounting(accounting));
        }
        Location nowhere = new Location(evidence.title, 1);
        if (!listings.has(Stanza.Kind.NODE)) {
            topology.hosts()
                    .forEach(host -> listings.add(Stanza.Kind.NODE, host, nowhere, Stanza.Origin.GRES, Map.of()));
        }
        completion.nodes(nowhere);
        SlurmMachine machine = new SlurmMachine(listings, config, warnings, evidence.notModelled);
        Cluster cluster = joined(machine.cluster(config.clusterName(evidence.title)), config, machine);
        policy = new SlurmPartitions(listings, config, warnings, evidence.notModelled).withBilling(policy);
        policy = cluster.torus() != null ? blueGene.applyTo(policy) : config.withTopology(policy, cluster.network());
        Snapshot empty = Plain.snapshot(cluster, policy, 0)
                .withReservations(machine.reservations(cluster))
                .withAccounting(accounting);
        return replay
                ? replay(history(warnings, cluster.nodes()), empty)
                : evidence.input(queue(empty, machine, completion));
    }

    /** One that only the file has is not there yet, unless it is hidden: then a node or a job names it. */
    private void dropUnseenPartitions() {
        Set<String> seen = new HashSet<>();
        fromController(Stanza.Kind.PARTITION).map(Stanza::name).forEach(seen::add);
        if (configuration.isEmpty()) {
            return;
        }
        fromController(Stanza.Kind.NODE)
                .forEach(node ->
                        seen.addAll(SlurmValues.list(listings.fields(node).text("Partitions"))));
        showsMachine = !seen.isEmpty();
        if (showsMachine) {
            fromController(Stanza.Kind.JOB)
                    .forEach(job ->
                            seen.addAll(SlurmValues.list(listings.fields(job).text("Partition"))));
            listings.replace(Stanza.Kind.PARTITION, one -> Stream.of(one).filter(any -> seen.contains(one.name())));
        }
    }

    private Stream<Stanza> fromController(Stanza.Kind kind) {
        return listings.stanzas(kind).stream().filter(one -> one.origin().compareTo(Stanza.Origin.CONFIGURATION) < 0);
    }

    /** What the controller shows comes first, so a file that says otherwise must not pass unnoticed. */
    private Input withFileCompared(Input input) {
        boolean overridden = showsMachine || !listings.configured();
        if (!overridden || configuration.stream().noneMatch(SlurmConfDiff::isMain)) {
            return input;
        }
        List<String> differences =
                new SlurmConfDiff(input, configuration).differences().described();
        return differences.isEmpty()
                ? input
                : input.withWarning(
                        "slurm.conf is not what the controller runs with, and these differences are not applied; to try them, give it with --conf, or drop it on the window: "
                                + String.join("; ", differences));
    }

    private Snapshot queue(Snapshot empty, SlurmMachine machine, Completion completion) {
        Cluster cluster = empty.cluster();
        Policy policy = empty.policy();
        evidence.stated = evidence.stated != Times.NONE ? evidence.stated : listings.statedTime();
        long time = evidence.stated != Times.NONE ? evidence.stated : completion.time();
        completion.jobs(cluster, machine.allocatedCores(), time);
        if (!listings.has(Stanza.Kind.JOB)) {
            warnings.add("For want of 'scontrol -d show jobs', the queue is empty; jobs can be added with sbatch");
        }
        SlurmJobs jobs = new SlurmJobs(cluster, policy, machine, evidence);
        tables(Kind.PRIORITIES).forEach(table -> table.forEachRow(jobs::notePriority));
        listings.of(Stanza.Kind.JOB).forEach(jobs::add);
        time = time != Times.NONE ? time : jobs.time(listings.configTime());
        evidence.takenToBe(time);
        if (empty.accounting().qualities().isEmpty()) {
            markJobsAtLimits();
        }
        List<Job> all = new ArrayList<>(UnlistedDevices.charged(listings, cluster, jobs.finish(time), warnings));
        if (cluster.torus() == null) {
            all.addAll(UnseenJobs.of(listings, cluster, all, !policy.get(Settings.SHARE_NODES), time, warnings));
        }
        // Beside a queue, the history only teaches how long jobs run; its unfinished jobs are in the queue.
        Past ended = history(new Notes(), cluster.nodes()).past(cluster);
        evidence.past = new Past(ended.jobs(), List.of(), ended.waits());
        if (!evidence.past.jobs().isEmpty()) {
            warnings.add("Beside a queue, the history is not replayed; forecasts learn from its "
                    + Phrases.count(evidence.past.jobs().size(), "job"));
        }
        Snapshot snapshot =
                NodeEdit.Reboot.of(machine.rebooting(), empty.withNow(time).withJobs(all), Outage.Kind.REBOOTING);
        new Discrepancies(listings, snapshot, evidence.notModelled).report();
        if (cluster.torus() == null) {
            evidence.lastPass = SlurmLastPass.read(
                    listings, sdiag, snapshot, evidence, aside -> new SlurmJobs(cluster, policy, machine, aside));
        }
        return snapshot;
    }

    private Cluster joined(Cluster flat, SlurmConfig config, SlurmMachine machine) {
        if (!config.isBlueGene() && !blueGene.present()) {
            topology.report(evidence.notModelled);
            return flat.withNetwork(topology.network(flat, config.topologyPlugin(), warnings));
        }
        Location first = listings.of(Stanza.Kind.NODE).findFirst().orElseThrow().at();
        return first.check(() -> blueGene.wire(flat, machine.failedParts(), evidence));
    }

    private void markJobsAtLimits() {
        evidence.reasons.forEach((job, code) -> {
            if (code.matches("(Assoc|QOS|Max).*")) {
                evidence.notModelled.addForJob(
                        "A limit that Slurm gives as the reason, for want of 'scontrol show assoc_mgr'", job);
            }
        });
    }
}
