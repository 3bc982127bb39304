package org.slipway.model.io.maui;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.evidence.LogEntries;
import org.slipway.model.io.evidence.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads {@code maui.log} for promises, refused starts and nodes that are offered later than they come free. */
public final class MauiLog {
    private static final Pattern STAMP = Pattern.compile("(?<!\\S)(\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d)(?!\\S)");
    private static final Pattern RESERVED = Report.loose(
            "job '([^']+)' reserved (\\d{1,7}) tasks \\(partition \\S+\\) to start in \\S+ on (" + Dates.STAMP + ")");
    private static final Pattern SIZE = Pattern.compile("initial resources: PROCS: (\\d{1,6})");
    private static final Pattern CHECK = Pattern.compile("MRECheck\\(([\\w.-]+),MJobGetSNRange-Start");
    private static final Pattern AVAILABLE = Pattern.compile("resources available at time (" + Dates.SPAN + ")");
    private static final Pattern SUPPORTS = Pattern.compile(
            "node ([\\w.-]+) supports \\d+ tasks of job ([^\\s:]+):\\d+ for \\S+ at (" + Dates.SPAN + ")");
    private static final Pattern STARTED = Pattern.compile("job '([^']+)' successfully started");
    private static final Pattern REFUSED = Pattern.compile("job '([^']+)' cannot be started");

    private final Evidence evidence;
    private long at = Times.NONE;

    // Of the node that Maui is looking at: its name, and when it first has room.
    private String node = "";
    private long free = Times.NONE;

    public MauiLog(Evidence evidence) {
        this.evidence = evidence;
    }

    public static boolean recognises(String head) {
        return Pattern.compile(STAMP + "\\s+(INFO|ALERT|WARNING|ERROR|M[A-Z]\\w+\\()")
                .matcher(head)
                .find();
    }

    public void read(Source source) {
        LogEntries.read(source, STAMP, (stamp, entry) -> {
            at = evidence.passed(evidence.dates.logTime(stamp, at));
            on(RESERVED, entry, this::reserved);
            on(CHECK, entry, check -> {
                node = check.group(1);
                free = Times.NONE;
            });
            on(
                    SIZE,
                    entry,
                    size -> Optional.of(node)
                            .filter(name -> !name.isEmpty())
                            .ifPresent(name -> evidence.mention(name, Integer.parseInt(size.group(1)))));
            on(AVAILABLE, entry, time -> free = free == Times.NONE ? Dates.span(time.group(1)) : free);
            on(SUPPORTS, entry, this::offered);
            on(
                    REFUSED,
                    entry,
                    refused ->
                            evidence.events.add(Refusals.read(at, evidence.job(refused.group(1)).id, entry, evidence)));
            on(STARTED, entry, started -> evidence.job(started.group(1)).is(JobFacts.State.ENDED));
        });
    }

    private static void on(Pattern pattern, String entry, Consumer<MatchResult> handler) {
        pattern.matcher(entry).results().limit(1).forEach(handler);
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
