package org.slipway.model.io.pbs;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.text.BadRows;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads the accounting logs of Torque, PBS Pro and OpenPBS. The record of a job's end has all that a replay needs. */
final class PbsAccounting {
    private static final Pattern RECORD =
            Pattern.compile("\\h*(\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d);([A-Za-z]);([^;]*);(.*)");
    private static final Pattern PAIR = Pattern.compile("(?<!\\S)([\\w.]+)=(\"[^\"]*\"|\\S*)");
    /** The log's own dates have the month first. */
    private static final Stamps STAMPS = new Stamps("12/31/2000");

    private final JobHistory history;
    private final Notes notModelled;
    /** Each is reported of the first job that has it. */
    private final Set<String> keys = new HashSet<>();

    private final Set<String> open = new LinkedHashSet<>();

    private PbsAccounting(JobHistory history, Notes notModelled) {
        this.history = history;
        this.notModelled = notModelled;
    }

    static boolean recognises(String head) {
        return head.lines().limit(10).anyMatch(RECORD.asMatchPredicate());
    }

    static void read(List<Source> logs, JobHistory history, Notes warnings, Notes notModelled) {
        PbsAccounting reader = new PbsAccounting(history, notModelled);
        for (Source log : logs) {
            BadRows badRows = new BadRows(warnings);
            log.forEachLine((raw, number) -> {
                String line = Report.unquoted(raw);
                if (line.matches("\\h*\\d.*") || line.contains("=")) {
                    badRows.attempt(log, number, () -> reader.line(line));
                }
            });
            badRows.finish();
        }
        reader.open.forEach(id -> history.leaveOut(id, Times.NONE));
    }

    private void line(String line) {
        Matcher record = RECORD.matcher(line);
        if (!record.matches()) {
            throw new BadInputException("this is not a record of an accounting log; the file may be cut off");
        }
        String id = record.group(3).replaceFirst("\\..*", "");
        if (record.group(2).equals("E")) {
            open.remove(id);
            Map<String, String> values = new LinkedHashMap<>();
            PAIR.matcher(record.group(4))
                    .results()
                    .forEach(pair ->
                            values.putIfAbsent(pair.group(1), pair.group(2).replace("\"", "")));
            ended(id, STAMPS.parse(record.group(1)), new Attributes(values));
        } else if (record.group(2).matches("[QS]")) {
            open.add(id);
        }
    }

    private static long seconds(Attributes listed, String key) {
        if (!listed.text(key).matches("\\d{1,11}")) {
            throw new BadInputException("the record has no time in " + key + "; the file may be cut off");
        }
        return Long.parseLong(listed.text(key));
    }

    private void ended(String id, long stamp, Attributes listed) {
        long end = seconds(listed, "end");
        long start = seconds(listed, "start");
        // The record is stamped in local time as the job ends, and its fields are Unix times.
        long zone = Math.abs(stamp - end) < 15 * Times.HOUR ? Times.floor(stamp - end + 450, 900) : 0;
        long submit = seconds(listed, listed.text("qtime").isEmpty() ? "ctime" : "qtime") + zone;
        // An array's own record only sums up its tasks.
        if (start == 0 || end <= start || id.endsWith("[]")) {
            history.leaveOut(id, submit);
            return;
        }
        JobFacts asked = new JobFacts(id);
        new TorqueRequest(asked, new Notes()).read(listed);
        listed.words().forEach((key, value) -> {
            if (keys.add(key)) {
                PbsJobFields.ACCOUNTED.report(key, value, notModelled, Notes.Reach.JOB, id);
            }
        });
        Map<String, Integer> hosts = Placements.hosts(listed.text("exec_host"));
        if (!listed.text("exec_vnode").isEmpty()) {
            hosts.clear();
            Placements.vnodes(listed.text("exec_vnode"))
                    .forEach((vnode, share) -> hosts.put(vnode, Math.max(1, share.cores())));
        }
        hosts.keySet().forEach(history::ranOn);
        int held = hosts.values().stream().mapToInt(count -> count).sum();
        int cores = Math.max(asked.cores, held);
        int nodes = hosts.isEmpty() ? asked.nodes : hosts.size();
        Owner owner = new Owner(listed.text("user"), listed.text("account"), "", listed.text("group"));
        List<String> queue = listed.optional("queue").stream().toList();
        long memory = Math.max(asked.memoryMb, asked.memoryPerCoreMb * cores);
        Request request = Plain.request(
                nodes,
                Math.max(1, cores),
                memory,
                asked.gpus * (asked.spread == JobFacts.Spread.PACKED ? 1 : Math.max(1, asked.nodes)));
        long limit =
                Math.max(0, Dates.span(listed.optional("Resource_List.walltime").orElse("0")));

        Job job = Job.of(id, listed.text("jobname"), owner, submit, request, end - start, end - start);
        history.add(job.withPartitions(queue), limit, start + zone);
    }
}
