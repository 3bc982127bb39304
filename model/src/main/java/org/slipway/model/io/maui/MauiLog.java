package org.slipway.model.io.maui;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.LogEntries;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads {@code maui.log} for promises, refused starts and nodes that are offered later than they come free. */
final class MauiLog {
    private static final String STAMP = "(?<!\\S)(\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d)(?!\\S)";
    private static final Pattern ENTRY = Pattern.compile(STAMP + "\\s+(INFO|ALERT|WARNING|ERROR|M[A-Z]\\w+\\()");
    private static final String SPAN = "(" + Dates.SPAN + ")";
    private static final String JOB = "job '([^']+)' ";

    private final Evidence evidence;
    private long at = Times.NONE;

    // Of the node that Maui is looking at: its name, and when it first has room.
    private String node = "";
    private long free = Times.NONE;

    MauiLog(Evidence evidence) {
        this.evidence = evidence;
    }

    static boolean recognises(String head) {
        return Patterns.foundBy('/', -2, ENTRY, head);
    }

    void read(Source source) {
        LogEntries log = new LogEntries(STAMP, stamp -> at = evidence.passed(evidence.dates.logTime(stamp, at)));
        log.on(
                JOB + "reserved (\\d{1,7}) tasks \\(partition \\S+\\) to start in \\S+ on (" + Dates.STAMP + ")",
                this::reserved);
        log.on("MRECheck\\(([\\w.-]+),MJobGetSNRange-Start", check -> {
            node = check.group(1);
            free = Times.NONE;
        });
        log.on("initial resources: PROCS: (\\d{1,6})", size -> {
            if (!node.isEmpty()) {
                evidence.mention(node, Integer.parseInt(size.group(1)));
            }
        });
        log.on(
                "resources available at time " + SPAN,
                time -> free = free == Times.NONE ? Dates.span(time.group(1)) : free);
        log.on("node ([\\w.-]+) supports \\d+ tasks of job ([^\\s:]+):\\d+ for \\S+ at " + SPAN, this::offered);
        log.on(
                JOB + "cannot be started",
                line -> evidence.events.add(Refusals.read(at, evidence.job(line.group(1)).id, log.entry(), evidence)));
        log.on(JOB + "successfully started", line -> evidence.job(line.group(1)).is(JobFacts.State.ENDED));
        log.read(source);
    }

    private void reserved(MatchResult line) {
        JobFacts job = evidence.job(line.group(1));
        job.cores = job.cores > 0 ? job.cores : Integer.parseInt(line.group(2));
        evidence.events.add(new Event(at, Event.Kind.PROMISED, job.id, "", evidence.dates.time(line.group(3)), ""));
    }

    /** Only a node's first range is compared. */
    private void offered(MatchResult line) {
        long offered = Dates.span(line.group(3));
        if (line.group(1).equals(node) && free != Times.NONE && offered > free) {
            evidence.events.add(new Event(
                    at, Event.Kind.NODE_DELAYED, line.group(2), node, offered, Durations.exact(Math.max(0, free))));
        }
        node = "";
    }
}
