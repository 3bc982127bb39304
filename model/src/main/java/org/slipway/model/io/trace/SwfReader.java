package org.slipway.model.io.trace;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.text.BadRows;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads a trace as one pool of processors, empty at first, whose jobs arrive in file order. */
public final class SwfReader {
    private static final int FIELDS = 18;
    private static final int ID = 0;
    private static final int SUBMIT = 1;
    private static final int WAIT = 2;
    private static final int RUN_TIME = 3;
    private static final int ALLOCATED = 4;
    private static final int REQUESTED = 7;
    private static final int LIMIT = 8;
    private static final int USER = 11;
    private static final int GROUP = 12;
    private static final long LARGEST_VALUE = 1_000_000_000_000_000L;
    private static final Pattern HEADER = Pattern.compile("\\s*;\\s*(\\w+)\\s*:\\s*(\\S+).*");

    private record Ids(long user, long group) {}

    private final Source source;
    private final Notes warnings;
    private final BadRows badRows;
    private final Map<String, String> header = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Job> jobs = new ArrayList<>();
    private final List<Long> waits = new ArrayList<>();
    private final Map<Integer, Request> requests = new HashMap<>();
    private final Map<Ids, Owner> owners = new HashMap<>();
    private final long[] fields = new long[FIELDS];
    private char[] chars = new char[256];
    private int listed;
    private long firstSubmit = Times.FOREVER;

    private SwfReader(Source source, Notes warnings) {
        this.source = source;
        this.warnings = warnings;
        badRows = new BadRows(warnings);
    }

    public static boolean recognises(String head) {
        return Patterns.found(
                "(?im)^[ \\t]*(;\\s*(Version|MaxProcs|MaxNodes|MaxJobs)\\s*:|(-?[\\d.]+[ \\t]+){9})", head);
    }

    public static Input read(Source source, Evidence evidence) {
        SwfReader reader = new SwfReader(source, evidence.warnings);
        source.forEachLine(reader::line);
        reader.badRows.finish();
        return evidence.replay(reader.snapshot(evidence.title), reader.waits);
    }

    private void line(String line, int number) {
        int first = 0;
        while (first < line.length() && isSpace(line.charAt(first))) {
            first++;
        }
        if (first < line.length() && line.charAt(first) != ';') {
            listed++;
            badRows.attempt(source, number, () -> job(line, number));
            return;
        }
        Matcher entry = HEADER.matcher(line);
        if (entry.matches()) {
            header.putIfAbsent(entry.group(1), entry.group(2));
        }
    }

    /** Reads the whole parts of a line's numbers into {@code fields}, up to a comment, and counts them. */
    private int split(String line) {
        int length = line.length();
        chars = chars.length > length ? chars : new char[2 * length];
        line.getChars(0, length, chars, 0);
        // With a comment at its end, no loop need watch the length.
        chars[length] = ';';
        int count = 0;
        for (int at = 0; count < FIELDS; count++) {
            while (isSpace(chars[at])) {
                at++;
            }
            if (chars[at] == ';') {
                break;
            }
            at = number(at, count);
        }
        return count;
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || c == '\u00a0';
    }

    /** Reads the field that begins at a place, and returns where it ends. */
    private int number(int start, int field) {
        char[] text = chars;
        int first = text[start] == '-' ? start + 1 : start;
        int at = first;
        long value = 0;
        for (; text[at] >= '0' && text[at] <= '9' && value <= LARGEST_VALUE; at++) {
            value = 10 * value + (text[at] - '0');
        }
        int digitsEnd = at;
        while (!isSpace(text[at]) && text[at] != ';') {
            at++;
        }
        boolean whole = at == digitsEnd && at > first;
        fields[field] = !whole ? decimal(new String(text, start, at - start), field) : first > start ? -value : value;
        return at;
    }

    private static long decimal(String text, int field) {
        try {
            double value = Double.parseDouble(text);
            if (Math.abs(value) <= LARGEST_VALUE) {
                return Math.round(value);
            }
            throw new BadInputException("field " + (field + 1) + " is out of range: " + text);
        } catch (NumberFormatException e) {
            String shown = text.substring(0, Math.min(40, text.length()));
            throw new BadInputException("field " + (field + 1) + " is not a number: '" + shown + "'", e);
        }
    }

    private void job(String text, int line) {
        int count = split(text);
        if (count < FIELDS) {
            throw new BadInputException(
                    "a job's line has " + FIELDS + " fields, and this one has " + count + "; the file may be cut off");
        }

        long size = fields[REQUESTED] > 0 ? fields[REQUESTED] : fields[ALLOCATED];
        if (size > Integer.MAX_VALUE
                || Math.max(fields[SUBMIT], Math.max(fields[RUN_TIME], fields[LIMIT])) > 1000 * Times.YEAR) {
            throw new BadInputException("job " + fields[ID] + " has a size or a time that is out of range");
        }
        if (fields[RUN_TIME] <= 0) {
            warnings.add("Jobs that never ran are left out", "line " + line);
        } else if (size <= 0 || fields[SUBMIT] < 0) {
            warnings.add("Jobs with no size or no submit time are left out", "line " + line);
        } else {
            if (fields[LIMIT] <= 0) {
                warnings.add("Jobs with no time limit are given their run time as one", "line " + line);
            }
            long limit = fields[LIMIT] > 0 ? fields[LIMIT] : fields[RUN_TIME];
            Owner owner = owners.computeIfAbsent(
                    new Ids(fields[USER], fields[GROUP]),
                    ids -> new Owner(label("user", ids.user()), label("group", ids.group())));
            waits.add(Math.max(-1, fields[WAIT]));
            Request request = requests.computeIfAbsent((int) size, Request::cores);
            firstSubmit = Math.min(firstSubmit, fields[SUBMIT]);
            long runTime = Math.min(fields[RUN_TIME], limit);
            jobs.add(Job.of(Long.toString(fields[ID]), "", owner, fields[SUBMIT], request, limit, runTime));
        }
    }

    private static String label(String kind, long id) {
        return id < 0 ? "" : kind + id;
    }

    private Snapshot snapshot(String title) {
        if (jobs.isEmpty()) {
            String cause = listed == 0
                    ? "the trace has a header but no jobs; it may be cut off"
                    : "none of the trace's " + listed + " jobs ever ran";
            throw new BadInputException(source.name(), cause);
        }
        int processors = processors();
        if (Collections.max(requests.keySet()) > processors) {
            jobs.stream()
                    .filter(job -> job.request().cores() > processors)
                    .forEach(job -> warnings.add(
                            "Jobs larger than the machine's " + processors + " processors never start", job.id()));
        }
        if (headerNumber("MaxRecords") > listed) {
            warnings.add("The header counts " + headerNumber("MaxRecords") + " records and the file has " + listed
                    + ", so it was cleaned or is cut off");
        }
        Cluster pool = Plain.cluster(title, "p", processors, 1);

        return Snapshot.of(pool, Policy.of(Textbook.EASY), firstSubmit, new TimeBase(true, origin()))
                .withJobs(jobs);
    }

    private int processors() {
        long processors = headerNumber("MaxProcs") > 0 ? headerNumber("MaxProcs") : headerNumber("MaxNodes");
        if (processors <= 0) {
            processors = Collections.max(requests.keySet());
            warnings.add("The header has no MaxProcs, so the machine is as large as the largest job: " + processors
                    + " processors");
        }
        if (processors > HostList.MOST_HOSTS) {
            throw new BadInputException(
                    source.name(),
                    "a machine may have up to " + HostList.MOST_HOSTS + " processors, not " + processors);
        }
        return (int) processors;
    }

    /** The local time at second 0, which only the calendar axis needs. */
    private long origin() {
        long start = Math.min(headerNumber("UnixStartTime"), 1000 * Times.YEAR);
        String zone = header.getOrDefault("TimeZoneString", "");
        ZoneId known = ZoneId.getAvailableZoneIds().contains(zone) ? ZoneId.of(zone) : ZoneOffset.UTC;
        return start + Instant.ofEpochSecond(start).atZone(known).getOffset().getTotalSeconds();
    }

    private long headerNumber(String key) {
        String value = header.getOrDefault(key, "").replace(",", "");
        return value.matches("\\d{1,15}") ? Long.parseLong(value) : 0;
    }
}
