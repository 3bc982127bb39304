package org.slipway.model.io.slurm;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.LogEntries;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Event.Kind;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Reads {@code slurmctld.log} for backfill's tests and passes, failed starts and discarded blocks. */
final class SlurmLog {
    private static final String STAMP = "\\[(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)[^]\\s]*]";
    private static final Pattern ENTRY =
            Pattern.compile(STAMP + "\\s+(debug\\d?|sched|backfill|error|_\\w+|slurmctld)");
    private static final String JOB = "(?:job |JobId=)(\\d+(?:_\\d+)?)";

    private final Map<String, Event> blocks = new HashMap<>();
    private final Evidence evidence;
    private long at;
    private long testBegan = Times.NONE;

    /** The job that a Blue Gene's block is being found for. */
    private String placing = "";

    SlurmLog(Evidence evidence) {
        this.evidence = evidence;
    }

    static boolean recognises(String head) {
        return Patterns.foundBy('[', 0, ENTRY, head);
    }

    void read(Source source) {
        LogEntries log = new LogEntries(STAMP, stamp -> at = evidence.passed(TimeBase.CALENDAR.parse(stamp)));
        log.on("entering _try_sched for " + JOB, line -> testBegan = at);
        log.on("finished _try_sched for " + JOB, this::tested);
        log.on("completed testing (\\d{1,9})", line -> add(Kind.PASS_ENDED, "", "", Long.parseLong(line.group(1)), ""));
        log.on(
                "Failed to start " + JOB + "(?: (?:with|on) \\S+)?: (.*)",
                line -> add(Kind.REFUSED, job(line).id, "", 0, line.group(2)));
        log.on(JOB + " to start at (\\d{4}-\\S+:\\d\\d)\\b(?:.* on nodes (\\S+))?", line -> {
            String nodes = Objects.requireNonNullElse(line.group(3), "");
            add(Kind.PROMISED, job(line).id, nodes, TimeBase.CALENDAR.parse(line.group(2)), "");
        });
        log.on("submit_job: (\\d+) mode=", line -> placing = job(line).id);
        log.on(
                "Record: BlockID:(\\S+) Nodes:(\\S+)",
                line -> blocks.put(
                        line.group(1), new Event(at, Kind.DISCARDED, placing, line.group(2), 0, line.group(1))));
        log.on(
                "this block (\\S+) isn't in the main list",
                line -> Optional.ofNullable(blocks.remove(line.group(1))).ifPresent(evidence.events::add));
        log.on(
                "usable nodes from config containing (\\S+)",
                line -> HostList.expand(line.group(1)).forEach(host -> evidence.mention(host, 1)));
        log.on(
                "sched: " + JOB + "\\. State=PENDING\\. Reason=(\\w+)\\. Priority=(\\d{1,12})\\. Partition=([^\\s.]+)",
                line -> {
                    JobFacts job = job(line);
                    job.reason = line.group(2);
                    job.priority = Long.parseLong(line.group(3));
                    job.queue = line.group(4);
                });
        log.on(
                "(?:sched: Allocate|backfill: Started|_start_job: Started) " + JOB,
                line -> job(line).is(JobFacts.State.ENDED));
        log.read(source);
    }

    private JobFacts job(MatchResult line) {
        return evidence.job(line.group(1));
    }

    private void add(Kind kind, String job, String nodes, long value, String text) {
        evidence.events.add(new Event(at, kind, job, nodes, value, text));
    }

    /** Tests that end in the second that they began in are far too many to keep. */
    private void tested(MatchResult line) {
        String id = job(line).id;
        if (testBegan != Times.NONE && at > testBegan) {
            add(Kind.TESTED, id, "", at - testBegan, "");
        }
        testBegan = Times.NONE;
    }
}
