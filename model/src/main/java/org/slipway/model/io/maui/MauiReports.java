package org.slipway.model.io.maui;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;

/** Reads {@code showq} and {@code showres}, and hands {@code checkjob}, the configuration and logs on. */
final class MauiReports implements Reader {
    private static final String TIMES = " (" + Dates.STAMP + ")";
    private static final String SPAN = " (" + Dates.SPAN + ")";
    private static final Pattern QUEUE = Report.loose("JOB(?:NAME|ID) USERNAME STATE PROCS? ");

    /** Any word is a state in a row that is otherwise whole. */
    private static final String OTHER_STATE = "|[A-Z][a-zA-Z]++(?= \\d++ " + Dates.SPAN + " " + Dates.STAMP + ")";

    private static final String QUEUED =
            "(?<!\\S)(?!Job\\s)(\\S+?)[*+]? (\\S+) (Running|Starting|Suspended|Canceling|Idle|Deferred|NotQueued|Blocked|\\w*Hold"
                    + OTHER_STATE + ") (\\d{1,7})" + SPAN;
    private static final Pattern QUEUE_ROW = Report.loose(QUEUED + "(?:" + TIMES + ")?");
    private static final Pattern TOTAL = Report.loose("\\d of (\\d{1,7}) (?i:processors)");
    private static final Pattern RESERVATION =
            Report.loose("(?<!\\S)(\\S+) (Job|User) [A-Z-]" + SPAN + SPAN + SPAN + " \\d+/(\\d{1,7})" + TIMES);
    private static final Pattern RESERVED_NODE =
            Report.loose("(?<!\\S)(?:([\\w.-]+) )?(Job|User) (\\S+) (\\w+|N/A|-+) (\\d{1,6})" + SPAN + SPAN + TIMES);

    /** What only Moab prints, or is configured with. */
    private static final Pattern MOAB =
            Report.loose("JOBID USERNAME STATE |\\bAName: |Total Requested Tasks|SCHEDCFG\\[(?i:moab)|ADMINCFG\\[");

    private final Evidence evidence;
    private final MauiConfig config;
    private String host = "";

    private boolean moab;

    MauiReports(Evidence evidence) {
        config = new MauiConfig(evidence.notModelled);
        this.evidence = evidence;
    }

    static boolean recognises(String head) {
        return Stream.of(QUEUE, RESERVATION, RESERVED_NODE, Report.loose(QUEUED + TIMES))
                        .anyMatch(sign -> sign.matcher(head).find())
                || CheckJob.recognises(head);
    }

    @Override
    public void preview(String text) {
        if (evidence.scheduler == SiteScheduler.PBS_PRO && (recognises(text) || MauiConfig.recognises(text))) {
            evidence.scheduler = SiteScheduler.MAUI;
        }
    }

    @Override
    public void read(FileKind kind, Source log) {
        new MauiLog(evidence).read(log);
    }

    @Override
    public void search(Report report) {
        moab |= MOAB.matcher(report.text()).find() || report.name().endsWith("moab.cfg");

        if (MauiConfig.recognises(report.text())) {
            config.read(report);
        }
    }

    /** Maui is taken to run any queue that no other scheduler claims. */
    @Override
    public Optional<Input> assemble() {
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            return Optional.empty();
        }
        evidence.scheduler = moab ? SiteScheduler.MOAB : SiteScheduler.MAUI;
        if (evidence.loneLogs == 0 && !config.present()) {
            evidence.warnings.add("There is no maui.cfg or moab.cfg, so Maui's defaults are assumed");
        }
        if (evidence.scheduler == SiteScheduler.MOAB && evidence.loneLogs == 0) {
            evidence.warnings.add("Moab is planned by likeness, with Maui's rules; no running Moab has been compared");
        }
        return Optional.of(Assembler.input(evidence, config));
    }

    @Override
    public Optional<Snapshot> configure(Snapshot whole) {
        return Optional.of(config).filter(MauiConfig::present).map(read -> read.complete(whole));
    }

    /** A list of hosts with no job around it is matched last, when the jobs are known. */
    @Override
    public void reconcile(List<Report> reports) {
        for (Report report : reports) {
            report.forEach(QUEUE_ROW, this::queued);
            report.forEach(TOTAL, total -> evidence.processors = Integer.parseInt(total.group(1)));
            report.forEach(RESERVATION, this::reservation);
            report.forEach(RESERVED_NODE, this::reservedNode);
            new CheckJob(evidence).read(report);
        }
        reports.forEach(new CheckJob(evidence)::readFragment);
    }

    private void queued(MatchResult row) {
        if (row.group(6) == null) {
            throw new BadInputException(
                    "the row of job " + row.group(1) + " ends without its date; the file may be cut off");
        }
        JobFacts job = evidence.job(row.group(1));
        job.is(CheckJob.state(row.group(3)));
        MauiFields.STATE.report(List.of(row.group(3)), evidence.notModelled, Notes.Reach.JOB, job.id);
        job.user = row.group(2);
        job.cores = job.cores > 0 ? job.cores : Integer.parseInt(row.group(4));
        long time = evidence.passed(evidence.dates.time(row.group(6)));
        if (CheckJob.state(row.group(3)) == JobFacts.State.RUNNING) {
            job.start = time;
            job.remaining = Dates.span(row.group(5));
        } else {
            job.submit = time;
            job.limit = Dates.span(row.group(5));
        }
    }

    private void reservation(MatchResult row) {
        if (row.group(2).equals("Job")) {
            JobFacts job = ofJob(row.group(1), row.group(3), row.group(5), row.group(7));
            job.cores = job.cores > 0 ? job.cores : Integer.parseInt(row.group(6));
        } else if (!evidence.reservations.containsKey(row.group(1))) {
            evidence.warnings.add(
                    "Only 'showres -n' or a configuration names the hosts of a reservation, so these rows are not used",
                    row.group(1));
        }
    }

    /** A row that names no host is on that of the row before. */
    private void reservedNode(MatchResult row) {
        host = Objects.requireNonNullElse(row.group(1), host);
        if (row.group(2).equals("User")) {
            long start = evidence.dates.time(row.group(8));
            Function<String, Evidence.Window> opened = name ->
                    new Evidence.Window(start, start + Math.max(1, Dates.span(row.group(7))), new LinkedHashSet<>());
            evidence.reservations.computeIfAbsent(row.group(3), opened).hosts().add(host);
        } else {
            JobFacts job = ofJob(row.group(3), row.group(6), row.group(7), row.group(8));
            if (job.state == JobFacts.State.RUNNING) {
                job.reserved.put(host, Integer.parseInt(row.group(5)));
            }
        }
    }

    private JobFacts ofJob(String id, String offset, String duration, String stamp) {
        JobFacts job = evidence.job(id);
        job.limit = Dates.span(duration);
        if (offset.equals("INFINITY")) {
            return job;
        }
        long start = evidence.dates.time(stamp);
        evidence.passed(start - Dates.span(offset));
        if (Dates.span(offset) > 0) {
            job.estimate = start;
        } else {
            job.is(JobFacts.State.RUNNING);
            job.start = start;
        }
        return job;
    }
}
