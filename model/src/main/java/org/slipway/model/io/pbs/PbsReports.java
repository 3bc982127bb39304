package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.Location;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.SiteScheduler;

/** Finds the records of PBS and Torque in a report, hands each to its reader, and has them reconciled at the end. */
final class PbsReports implements Reader {
    private static final String FIRST_KEY = " (?=[\\w.]+ =\\s)";
    private static final String HEADED =
            "(Job Id|Resv ID): (\\S+)|(?m:^)\\h*(Server|Queue|Sched):?\\h+(\\S+)" + FIRST_KEY;
    private static final Pattern RECORD = Report.loose(HEADED);

    /** A node's record has no heading but its name. A scheduler's has a state too. */
    private static final Pattern TORQUE_RECORD =
            Report.loose(HEADED + "|(?<!\\S)([\\w.-]+) (?=state =\\s++(?!idle|scheduling))");

    private static final Pattern PRO_RECORD = Report.loose(HEADED + "|(?<!\\S)([\\w.\\[\\]-]+) (?=Mom =\\s)");
    /** In a paste, this ends the record before it. */
    private static final Pattern QMGR_LINE =
            Pattern.compile("(?m)^\\h*(?:set|create) (?:server|queue|sched|node|resource) ");

    private static final Pattern NODE_SIGNS =
            Report.loose("\\sstate = \\S+\\s[\\s\\S]{0,200}?\\b(np|pcpus|resources_available\\.\\w+) = ");

    /** What Torque does not have. */
    private static final Pattern PBS_PRO = Report.loose(
            "\\s(Mom|exec_vnode|schedselect|Resource_List\\.place|reserve_state|resv_enable|default_chunk\\.ncpus|job_sort_formula|sched_host) = |\\bstrict_ordering:");

    final Evidence evidence;
    final PbsNodes nodes;
    final PbsJobs jobs;
    final PbsSettings settings;
    private final PbsReservations reservations;
    private final ProJobs proJobs;
    private final ProSettings proSettings;
    private final ShareListing shares = new ShareListing();
    private final DedicatedTimes dedicated = new DedicatedTimes();

    PbsReports(Evidence evidence) {
        this.evidence = evidence;
        nodes = new PbsNodes(evidence);
        proJobs = new ProJobs(evidence);
        proSettings = new ProSettings(evidence.notModelled);
        jobs = new PbsJobs(evidence, proJobs);
        settings = new PbsSettings(evidence, proSettings);
        reservations = new PbsReservations(evidence);
    }

    static boolean recognises(String head) {
        return NODE_SIGNS.matcher(head).find()
                || RECORD.matcher(head).find()
                || QstatTables.recognises(head)
                || PbsSettings.recognises(head)
                || ShareListing.recognises(head)
                || DedicatedTimes.recognises(head);
    }

    @Override
    public void read(FileKind kind, Source file) {
        if (kind == FileKind.DOCUMENT) {
            PbsDocuments.read(file, this);
        } else {
            evidence.accounting.add(file);
            evidence.history = history ->
                    PbsAccounting.read(evidence.accounting, history, evidence.warnings, evidence.notModelled);
        }
    }

    @Override
    public void preview(String text) {
        if (evidence.scheduler != SiteScheduler.PBS_PRO
                && (PbsDocuments.isJson(text) || PBS_PRO.matcher(text).find())) {
            evidence.scheduler = SiteScheduler.PBS_PRO;
        }
    }

    @Override
    public void search(Report report) {
        report.forEachRecord(report.text().contains("Mom = ") ? PRO_RECORD : TORQUE_RECORD, this::record);
        new QstatTables(jobs).search(report);
        settings.search(report);
        shares.search(report);
        dedicated.search(report);
    }

    private void record(MatchResult opening, String text) {
        Attributes record = new Attributes(QMGR_LINE.split(text, 2)[0]);
        switch (ObjectUtils.firstNonNull(opening.group(1), opening.group(3), "Node")
                .split("\\s", 2)[0]) {
            case "Job" -> jobs.read(opening.group(2), record);
            case "Resv" -> reservations.read(opening.group(2), record);
            case "Server" -> settings.server(record);
            case "Queue" -> settings.queue(opening.group(4), record);
            case "Sched" -> settings.scheduler(record);
            default -> nodes.read(opening.group(5), record);
        }
    }

    @Override
    public void reconcile(List<Report> reports) {
        evidence.reservations.values().forEach(one -> one.hosts().removeAll(nodes.coreless()));
        jobs.place(nodes);
        NodeBooks.reconcile(evidence, nodes.uses(), jobs.listed());
        new Location(evidence.title, 1).run(jobs::link);
        reservations.reconcile(nodes.uses());
        settings.markTimedQueues();
        proJobs.markUncounted(proSettings.licences().keySet());
    }

    @Override
    public Optional<Input> assemble() {
        if (evidence.scheduler != SiteScheduler.PBS_PRO) {
            return Optional.empty();
        }
        proJobs.sortByRank();
        return Optional.of(
                Assembler.input(evidence, new ProSite(evidence, proSettings, proJobs, nodes, shares, dedicated)));
    }
}
