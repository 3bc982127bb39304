package org.slipway.model.io.maui;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Credential;
import org.slipway.model.resource.Memory;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.Times;

/** Reads {@code checkjob}. */
record CheckJob(Evidence evidence) {
    private static final Pattern OPENING =
            Report.loose("\\bjob (\\S+)(?: \\(RM job '[^']*'\\))? (?:AName: (\\S+) )?State: (\\w+)");
    private static final String BRACKETED = "\\[[\\w.-]+:\\d+]";
    private static final String CONDENSED = "[\\w.-]++(?:\\[[\\d,\\s-]++][\\w.-]*+)*+\\*\\d+";
    private static final Pattern HOSTS =
            Report.loose("Allocated Nodes:\\s*((?:\\s*" + BRACKETED + "|\\s*:?\\s*" + CONDENSED + ")*+)");

    private static final Pattern NEED =
            Report.loose("\\b(Opsys|Arch|Network|Memory|Disk|Swap|Partition|NodeAccess|Depend)(?::| >=) (\\S+)");

    static boolean recognises(String head) {
        return OPENING.matcher(head).find() || HOSTS.matcher(head).find();
    }

    static JobFacts.State state(String word) {
        return switch (word) {
            case "Running", "Starting", "Suspended" -> JobFacts.State.RUNNING;
            case "Completed", "Removed", "Vacated", "Canceling" -> JobFacts.State.ENDED;
            case "Deferred" -> JobFacts.State.DEFERRED;
            default ->
                word.endsWith("Hold") || !MauiFields.STATE.knows(word) ? JobFacts.State.HELD : JobFacts.State.WAITING;
        };
    }

    private void report(JobFacts job, String text) {
        Report.find(text, "(?<!\\w)Flags:\\h+([^\\n]*)").ifPresent(line -> {
            List<String> flags = Stream.of(line.split("[\\s,]+", -1))
                    .takeWhile(word -> word.matches("[A-Z\\[\\]]+(:\\S+)?"))
                    .map(flag -> flag.replaceFirst(":.*", ""))
                    .toList();
            MauiFields.FLAG.report(flags, evidence.notModelled, Notes.Reach.JOB, job.id);
        });
        NEED.matcher(text)
                .results()
                .forEach(need -> MauiFields.NEED.report(
                        need.group(1), need.group(2), evidence.notModelled, Notes.Reach.JOB, job.id));
    }

    void read(Report report) {
        report.forEachRecord(OPENING, (opening, text) -> {
            JobFacts job = evidence.job(opening.group(1));
            job.name = Objects.requireNonNullElse(opening.group(2), job.name);
            job.is(state(opening.group(3)));
            Optional<String> hold =
                    Report.find(text, "EState: (Defer)red").or(() -> Report.find(text, "Holds: (\\w+)"));
            hold.ifPresent(kind -> job.is(kind.equals("Defer") ? JobFacts.State.DEFERRED : JobFacts.State.HELD));
            readRequest(job, text);
            readTimes(job, text);
            HOSTS.matcher(text).results().limit(1).forEach(list -> job.believed.putAll(hosts(list.group(1))));
            readRefusal(job, text);
            MauiFields.STATE.report(List.of(opening.group(3)), evidence.notModelled, Notes.Reach.JOB, job.id);
            if (job.state.compareTo(JobFacts.State.RUNNING) < 0) {
                report(job, text);
            }
        });
    }

    /** Hosts with no job around them belong to the only running job that there is, or else to one with no name. */
    void readFragment(Report report) {
        if (!OPENING.matcher(report.text()).find()) {
            report.forEach(HOSTS, list -> {
                Map<String, Integer> hosts = hosts(list.group(1));
                List<JobFacts> there = evidence.jobs().stream()
                        .filter(job -> job.believed.isEmpty()
                                && (!Collections.disjoint(job.real.keySet(), hosts.keySet())
                                        || !Collections.disjoint(job.reserved.keySet(), hosts.keySet())))
                        .toList();
                JobFacts job = there.size() == 1 ? there.get(0) : evidence.job("unnamed");
                evidence.warnings.add(
                        "A list of allocated nodes names no job, and is taken to be that of job " + job.id);
                job.is(JobFacts.State.RUNNING);
                job.believed.putAll(hosts);
            });
        }
    }

    /** Reads Maui's {@code [a:4][b:1]} and Moab's {@code n[01-04]*16:n07*1}, as tasks by host. */
    static Map<String, Integer> hosts(String list) {
        Map<String, Integer> hosts = new LinkedHashMap<>();
        Patterns.all("\\[([\\w.-]+):(\\d{1,6})]|(" + CONDENSED + ")", list).forEach(group -> {
            String[] parts = group.group(3) == null
                    ? new String[] {group.group(1), group.group(2)}
                    : group.group(3).replaceAll("\\s", "").split("\\*", -1);
            HostList.expand(parts[0]).forEach(host -> hosts.merge(host, Integer.parseInt(parts[1]), Integer::sum));
        });
        if (hosts.isEmpty()) {
            throw new BadInputException("no hosts follow 'Allocated Nodes'; the file may be cut off");
        }
        return hosts;
    }

    private static void readRequest(JobFacts job, String text) {
        Report.find(text, "\\buser:(\\S+)").ifPresent(name -> job.user = name);
        Report.find(text, "\\bgroup:(\\S+)").ifPresent(name -> job.group = name);
        Report.find(text, "\\baccount:(\\S+)").ifPresent(name -> job.account = name);
        Report.find(text, "\\bclass:(\\S+)").ifPresent(name -> job.queue = name);
        Report.find(text, "\\bqos:(\\S+)")
                .filter(name -> !name.equals(Credential.DEFAULT))
                .ifPresent(name -> job.qos = name);
        Report.find(text, "StartPriority: (-?\\d{1,15})")
                .ifPresent(priority -> job.priority = Long.parseLong(priority));
        int tasks = Integer.parseInt(Report.find(text, "Total (?:Requested )?Tasks: (\\d{1,7})")
                .orElseThrow(() -> new BadInputException(
                        "job " + job.id + " ends without its Total Tasks; the file may be cut off")));
        int each = Integer.parseInt(
                Report.find(text, "Per Task: PROCS: (\\d{1,3})").orElse("1"));
        job.cores = job.cores > 0 ? job.cores : tasks * each;
        Report.find(text, "Per Task: PROCS: \\d+ MEM: (\\d+[MG]?)")
                .filter(any -> job.memoryMb + job.memoryPerCoreMb == 0)
                .ifPresent(size -> job.memoryPerCoreMb = Memory.parse(size) / Math.max(1, each));
        String features =
                Report.find(text, "Features: ((?:\\[[\\w.-]+])+|\\w[\\w.,-]*)").orElse("");
        Patterns.all("[\\w.-]+", features)
                .map(MatchResult::group)
                .filter(name -> !name.equals("NONE"))
                .forEach(job.features::add);
    }

    private void readTimes(JobFacts job, String text) {
        Report.find(text, "WallTime: \\S+ of (\\S+)").ifPresent(limit -> job.limit = Dates.span(limit));
        Report.find(text, "SubmitTime: (" + Dates.STAMP + ")")
                .ifPresent(stamp -> job.submit = evidence.passed(evidence.dates.time(stamp)));
        if (job.state == JobFacts.State.RUNNING) {
            Report.find(text, "WallTime: (\\S+) of").ifPresent(used -> job.elapsed = Dates.span(used));
            Report.find(text, "StartTime: (" + Dates.STAMP + ")")
                    .ifPresent(stamp -> job.start = evidence.dates.time(stamp));
            evidence.passed(job.start == Times.NONE ? Times.NONE : job.start + Math.max(0, job.elapsed));
        } else if (job.submit != Times.NONE) {
            Report.find(text, "Time Queued Total: (" + Dates.SPAN + ")").ifPresent(queued -> {
                long now = evidence.passed(job.submit + Dates.span(queued));
                Report.find(text, "Reservation '[^']*' \\(\\s*(\\d[\\d:]*) ->")
                        .ifPresent(offset -> job.estimate = now + Dates.span(offset));
            });
        }
    }

    /** Torque's refusal also tells what was on the node, but only as it was then. */
    private void readRefusal(JobFacts job, String text) {
        Report.find(text, "deferred\\. Reason: (\\w+)").ifPresent(reason -> job.reason = reason);
        if (Report.find(text, "(cannot start job)").isEmpty()) {
            return;
        }
        job.refusedAt = Report.find(text, "StartDate: \\S+ (" + Dates.STAMP + ")")
                .map(evidence.dates::time)
                .orElse(job.submit);
        Event refusal = Refusals.read(job.refusedAt, job.id, text, evidence);
        if (job.refusedAt != Times.NONE) {
            evidence.events.add(refusal);
        }
    }
}
