package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.scenario.SiteScheduler;

/** Reads the settings of the server, its queues and its scheduler: as listed, as {@code qmgr} prints them, and in {@code sched_config}. */
final class PbsSettings {
    private static final Pattern PRINTED =
            Pattern.compile("(?m)^\\h*set (server|queue|sched|node)(?: (\\S+))? ([\\w.-]+) \\+?= \"?([^\\n\"]*)");
    private static final Pattern CONFIG = Pattern.compile(
            "(?m)^\\h*(?:round_robin|by_queue|strict_ordering|strict_fifo|fair_share|job_sort_key):\\h");
    private static final Pattern OPTION =
            Pattern.compile("(?m)^\\h*([a-z_]+)\\h*:(?!\\h*Grp:)\\h*(\"?([^\\s\"#]*)[^\\n#]*)");

    private final Evidence evidence;
    private final ProSettings pro;

    /** By which a queue's name says when its jobs may run. */
    private final List<String> timedPrefixes = new ArrayList<>();

    PbsSettings(Evidence evidence, ProSettings pro) {
        this.evidence = evidence;
        this.pro = pro;
    }

    static boolean recognises(String head) {
        return PRINTED.matcher(head).find() || CONFIG.matcher(head).find();
    }

    void search(Report report) {
        report.forEach(PRINTED, line -> {
            Attributes one = new Attributes(Map.of(line.group(3), line.group(4)));
            switch (line.group(1)) {
                case "server" -> server(one);
                case "queue" -> queue(String.valueOf(line.group(2)), one);
                case "sched" -> scheduler(one);
                default ->
                    evidence.warnings.add(
                            "Nodes are read from 'pbsnodes -a', and not from qmgr's lines in", report.name());
            }
        });
        if (CONFIG.matcher(report.text()).find()) {
            report.forEach(OPTION, line -> option(line.group(1), line.group(3), line.group(2)));
        }
    }

    private void option(String name, String value, String rest) {
        if (name.matches("primetime_prefix|nonprimetime_prefix|dedicated_prefix") && !value.isEmpty()) {
            timedPrefixes.add(value);
        }
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            pro.option(name, rest.strip());
        } else {
            PbsServerFields.SCHED_CONFIG.report(name, value, evidence.notModelled, Notes.Reach.CLUSTER, "");
        }
    }

    /** Once the jobs are known. */
    void markTimedQueues() {
        evidence.jobs().stream()
                .map(job -> job.queue)
                .distinct()
                .filter(queue -> timedPrefixes.stream().anyMatch(queue::startsWith))
                .forEach(queue -> evidence.notModelled.add(
                        "A queue for prime, other or dedicated time (its jobs run at any time)",
                        Notes.Reach.PARTITION,
                        queue));
    }

    void server(Attributes record) {
        record.optional("pbs_version").ifPresent(version -> evidence.version = version);
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            record.forEachLine(pro::server);
        } else {
            PbsServerFields.SERVER.report(record.words(), evidence.notModelled, Notes.Reach.CLUSTER, "");
        }
    }

    void queue(String name, Attributes record) {
        if (record.word("started").equalsIgnoreCase("false")) {
            evidence.stoppedQueues.add(name);
        }
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            record.forEachLine((key, value) -> pro.queue(name, key, value));
        } else {
            PbsServerFields.QUEUE.report(record.words(), evidence.notModelled, Notes.Reach.PARTITION, name);
        }
    }

    void scheduler(Attributes record) {
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            record.forEachLine(pro::scheduler);
        } else {
            PbsServerFields.SCHEDULER.report(record.words(), evidence.notModelled, Notes.Reach.CLUSTER, "");
        }
    }
}
