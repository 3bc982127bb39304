package org.slipway.model.io;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.Report;
import org.slipway.model.io.history.JobHistory;
import org.slipway.model.io.maui.MauiConfig;
import org.slipway.model.io.maui.MauiLog;
import org.slipway.model.io.maui.MauiReports;
import org.slipway.model.io.pbs.PbsAccounting;
import org.slipway.model.io.pbs.PbsDocuments;
import org.slipway.model.io.pbs.TorqueReports;
import org.slipway.model.io.slurm.SlurmLog;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.time.TimeBase;

/** Opens the reports, configuration and logs of Maui, Moab and Torque, and Slurm's log, in any mix. */
final class Reports {
    private Reports() {}

    static boolean recognises(String head) {
        String text = Report.unquoted(head);
        return isLog(text)
                || PbsDocuments.recognises(head)
                || PbsAccounting.recognises(text)
                || MauiConfig.recognises(text)
                || TorqueReports.recognises(text)
                || MauiReports.recognises(text)
                || Report.loose("^\\s*" + Dates.STAMP + " [A-Z]{2,5} \\d{4}\\s*$")
                        .matcher(text)
                        .find();
    }

    static boolean isLog(String head) {
        return MauiLog.recognises(head) || SlurmLog.recognises(head);
    }

    /** What some logs say has happened, for a snapshot that comes from other files. */
    static List<Event> events(List<Source> logs, long now, Notes warnings) {
        Evidence evidence = new Evidence(List.of(), now, warnings);
        logs.forEach(log -> readLog(log, evidence));
        return evidence.events;
    }

    private static void readLog(Source log, Evidence evidence) {
        if (SlurmLog.recognises(log.head())) {
            new SlurmLog(evidence).read(log);
        } else {
            new MauiLog(evidence).read(log);
        }
    }

    /** {@code now} is the moment of capture, or {@link Times#NONE} to take it from the files. */
    static Input read(List<Source> sources, String title, long now, Notes warnings) {
        List<Source> logs =
                sources.stream().filter(source -> isLog(source.head())).toList();
        List<Source> documents = sources.stream()
                .filter(source -> PbsDocuments.recognises(source.head()))
                .toList();
        List<Source> accounting = sources.stream()
                .filter(source -> PbsAccounting.recognises(Report.unquoted(source.head())))
                .toList();
        List<Report> reports = sources.stream()
                .filter(source -> !logs.contains(source) && !documents.contains(source) && !accounting.contains(source))
                .map(Report::of)
                .toList();
        Evidence evidence = new Evidence(
                Stream.concat(
                                reports.stream().map(Report::text),
                                Stream.concat(logs.stream(), documents.stream())
                                        .map(log -> Report.unquoted(log.head())))
                        .toList(),
                now,
                warnings);
        evidence.logsOnly = logs.size() == sources.size();
        MauiConfig config = new MauiConfig(evidence.notModelled);
        for (Report report : reports) {
            evidence.readClock(report);
            new TorqueReports(evidence).read(report);
            if (MauiConfig.recognises(report.text())) {
                config.read(report);
            }
        }
        documents.forEach(document -> PbsDocuments.read(document, evidence));
        new MauiReports(evidence).read(reports);
        logs.forEach(log -> readLog(log, evidence));
        boolean ofSlurm = evidence.logsOnly && logs.stream().allMatch(log -> SlurmLog.recognises(log.head()));
        if (evidence.logsOnly) {
            warnings.add("A log shows too little of the queue for its plan to mean much; see its slips and findings");
        } else if (!config.present()) {
            warnings.add("There is no maui.cfg or moab.cfg, so Maui's defaults are assumed");
        }
        if (!accounting.isEmpty() && evidence.jobs().stream().allMatch(job -> job.queue.isEmpty())) {
            return replay(accounting, evidence, config, title);
        }
        accounting.forEach(log -> warnings.add(
                "Beside a queue, an accounting log is not replayed; open it with the nodes alone", log.name()));
        Assembler assembler = new Assembler(evidence, title);
        return ofSlurm
                ? assembler.input(assembler.empty(Policy.of(Slurm.PRESET)), true)
                : assembler.input(
                        config.complete(assembler.empty(config.policy())), config.exactNodes() || !config.present());
    }

    private static Input replay(List<Source> logs, Evidence evidence, MauiConfig config, String title) {
        JobHistory history = new JobHistory(evidence.warnings);
        PbsAccounting.read(logs, history, evidence.notModelled);
        Cluster cluster = evidence.nodes.isEmpty()
                ? history.impliedCluster(title, "'pbsnodes -a'")
                : history.withQueues(Cluster.of(title, List.copyOf(evidence.nodes.values())));
        return history.replay(
                title,
                config.complete(new Snapshot(
                        cluster, List.of(), List.of(), config.policy(), history.first(), TimeBase.CALENDAR)),
                "",
                evidence.notModelled);
    }
}
