package org.slipway.model.io.pbs;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Report;
import org.slipway.model.time.Times;

/** Reads {@code qstat} as a table: plain, or with {@code -a} or {@code -n}. */
record QstatTables(PbsJobs jobs) {
    private static final Pattern TABLE = Report.loose("Job ID Username Queue Jobname");
    private static final Pattern PLAIN_TABLE = Report.loose("(?i)Job ID Name User Time Use S Queue");
    private static final Pattern PLAIN_ROW =
            Pattern.compile("\\h*(\\d\\S*)\\h+(\\S.{0,200}?)\\h+(\\S+)\\h+(?:[\\d:*]+|--)\\h+([A-Z])\\h+(\\S+)\\h*");
    private static final Pattern ROW = Report.loose(
            "(?<!\\S)(\\d\\S*) (\\S+) (\\S+) (\\S+) (?:\\d+|--) (\\d+|--) (\\d+|--) (\\S+) ([\\d:]+|--) ([A-Z]) ([\\d:]+|--)((?:\\s*\\+?\\s*[\\w.-]+/[\\d,*-]+)*+)");

    static boolean recognises(String head) {
        return PLAIN_TABLE.matcher(head).find() || TABLE.matcher(head).find();
    }

    void search(Report report) {
        PLAIN_TABLE.matcher(report.text()).results().findFirst().ifPresent(header -> plainRows(report, header.end()));
        if (TABLE.matcher(report.text()).find()) {
            report.forEach(ROW, this::row);
        }
    }

    /** The rows run to the next prompt or header of another report. */
    private void plainRows(Report report, int from) {
        Matcher line = Pattern.compile("(?m)^.+$").matcher(report.text());
        for (line.region(from, report.text().length()); line.find(); ) {
            if (line.group().matches(".*([$#] |Job I[dD]: |(?i:job id +username)| = ).*|[A-Z ]+-{4,}")) {
                return;
            }
            Matcher row = PLAIN_ROW.matcher(line.group());
            if (row.matches()) {
                jobs.inState(row.group(1), row.group(4)).known(row.group(2), row.group(3), row.group(5));
            } else if (line.start() > from && line.group().matches("\\h*\\d.*")) {
                throw report.bad(line.start(), "this is not a row of qstat's table; the file may be cut off");
            }
        }
    }

    private void row(MatchResult row) {
        JobFacts job = jobs.inState(row.group(1), row.group(9));
        job.known(row.group(4), row.group(2), row.group(3));
        String count = row.group(6).equals("--") ? row.group(5) : row.group(6);
        job.cores = job.cores > 0 || count.equals("--") ? job.cores : Attributes.count(count);
        if (job.memoryMb == 0 && row.group(7).matches("\\d+[kmgt]b")) {
            job.memoryMb = Attributes.megabytes(row.group(7));
        }
        job.limit = job.limit > 0 || row.group(8).equals("--") ? job.limit : hours(row.group(8));
        if (job.state == JobFacts.State.RUNNING) {
            job.elapsed = job.elapsed != Times.NONE || row.group(10).equals("--") ? job.elapsed : hours(row.group(10));
            job.real.putAll(Placements.hosts(
                    row.group(11).replaceAll("(?<=\\d)\\s+(?=[^\\s+])", "+").replaceAll("\\s", "")));
        }
    }

    /** In a table, {@code 96:00} is hours and minutes. */
    private static long hours(String text) {
        return Dates.span(text.matches("\\d+:\\d+") ? text + ":00" : text);
    }
}
