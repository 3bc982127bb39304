package org.slipway.model.format.swf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Resources;
import org.slipway.model.format.text.BadInputException;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads a trace as one pool of processors, empty at first, whose jobs arrive in file order. */
public final class SwfReader {
    private static final int FIELDS = 18;
    private static final int ID = 0;
    private static final int SUBMIT = 1;
    private static final int RUN_TIME = 3;
    private static final int ALLOCATED = 4;
    private static final int REQUESTED = 7;
    private static final int LIMIT = 8;
    private static final int USER = 11;
    private static final int GROUP = 12;
    private static final int MOST_DIGITS = 15;
    private static final long LARGEST_VALUE = 1_000_000_000_000_000L;
    private static final Pattern HEADER = Pattern.compile("\\s*;\\s*(\\w+)\\s*:\\s*(\\S+).*");
    private static final Pattern LOOKS_LIKE =
            Pattern.compile("(?im)^[ \\t]*(;\\s*(Version|MaxProcs|MaxNodes|MaxJobs)\\s*:|(-?[\\d.]+[ \\t]+){9})");

    private final Source source;
    private final Notes warnings;
    private final Map<String, String> header = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Job> jobs = new ArrayList<>();
    private final Map<Integer, Request> requests = new HashMap<>();
    private final Map<Long, Map<Long, Owner>> owners = new HashMap<>();
    private final long[] fields = new long[FIELDS];
    private int listed;
    private long firstSubmit = Times.FOREVER;

    private SwfReader(Source source, Notes warnings) {
        this.source = source;
        this.warnings = warnings;
    }

    public static boolean recognises(String head) {
        return LOOKS_LIKE.matcher(head).find();
    }

    public static Input read(Source source, String title, Notes warnings) {
        SwfReader reader = new SwfReader(source, warnings);
        source.forEachRawLine(reader::line);
        Snapshot snapshot = reader.snapshot(title);
        return new Input(title, Scenario.of(snapshot), 0, Observations.NONE, warnings.list(), List.of());
    }

    private void line(byte[] bytes, int from, int to, int number) {
        int count = split(bytes, from, to);
        if (count == 0) {
            Matcher entry = HEADER.matcher(new String(bytes, from, to - from, UTF_8));
            if (entry.matches()) {
                header.putIfAbsent(entry.group(1), entry.group(2));
            }
        } else if (count < FIELDS) {
            throw new IllegalArgumentException(
                    "a job's line has " + FIELDS + " fields, and this one has " + count + "; the file may be cut off");
        } else {
            listed++;
            job(number);
        }
    }

    /** Reads the whole parts of a line's numbers into {@code fields}, up to a comment, and counts them. */
    private int split(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        while (at < to && count < FIELDS && bytes[at] != ';') {
            int space = spaceAt(bytes, at, to);
            at = space > 0 ? at + space : number(bytes, at, to, count++);
        }
        return count;
    }

    /** How many bytes of white space begin here: a no-break space has two. */
    private static int spaceAt(byte[] bytes, int at, int to) {
        if (bytes[at] >= 0) {
            return bytes[at] <= ' ' ? 1 : 0;
        }
        return bytes[at] == (byte) 0xC2 && at + 1 < to && bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
    }

    /** Reads one field, and returns where it ends. */
    private int number(byte[] bytes, int start, int to, int field) {
        int digits = bytes[start] == '-' ? start + 1 : start;
        int at = digits;
        long value = 0;
        for (; at < to && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            value = 10 * value + (bytes[at] - '0');
        }
        int end = at;
        while (end < to && bytes[end] != ';' && spaceAt(bytes, end, to) == 0) {
            end++;
        }
        if (end == at && at > digits && at - digits <= MOST_DIGITS) {
            fields[field] = digits > start ? -value : value;
        } else {
            fields[field] = decimal(new String(bytes, start, end - start, UTF_8), field);
        }
        return end;
    }

    private static long decimal(String text, int field) {
        try {
            double value = Double.parseDouble(text);
            if (Math.abs(value) <= LARGEST_VALUE) {
                return Math.round(value);
            }
            throw new IllegalArgumentException("field " + (field + 1) + " is out of range: " + text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "field " + (field + 1) + " is not a number: '" + text.substring(0, Math.min(40, text.length()))
                            + "'",
                    e);
        }
    }

    private void job(int line) {
        long size = fields[REQUESTED] > 0 ? fields[REQUESTED] : fields[ALLOCATED];
        if (size > Integer.MAX_VALUE
                || Math.max(fields[SUBMIT], Math.max(fields[RUN_TIME], fields[LIMIT])) > 1000 * Times.YEAR) {
            throw new IllegalArgumentException("job " + fields[ID] + " has a size or a time that is out of range");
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
            firstSubmit = Math.min(firstSubmit, fields[SUBMIT]);
            jobs.add(new Job(
                    Long.toString(fields[ID]),
                    "",
                    owner(fields[USER], fields[GROUP]),
                    List.of(),
                    fields[SUBMIT],
                    Job.NO_PRIORITY,
                    request((int) size),
                    limit,
                    Math.min(fields[RUN_TIME], limit),
                    Gates.OPEN,
                    null,
                    null));
        }
    }

    // Jobs share their owners and requests. A look-up comes first, as it is far cheaper for the JIT to compile.
    private Owner owner(long user, long group) {
        Owner known = owners.getOrDefault(user, Map.of()).get(group);
        return known != null ? known : newOwner(user, group);
    }

    private Owner newOwner(long user, long group) {
        Owner owner = new Owner(label("user", user), label("group", group));
        owners.computeIfAbsent(user, key -> new HashMap<>()).put(group, owner);
        return owner;
    }

    private Request request(int size) {
        Request known = requests.get(size);
        return known != null ? known : requests.computeIfAbsent(size, Request::cores);
    }

    private static String label(String kind, long id) {
        return id < 0 ? "" : kind + id;
    }

    private Snapshot snapshot(String title) {
        if (jobs.isEmpty()) {
            throw new BadInputException(
                    source.name(),
                    listed == 0
                            ? "the trace has a header but no jobs; it may be cut off"
                            : "none of the trace's " + listed + " jobs ever ran");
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
        Resources one = new Resources(1, 0, 0);
        List<Node> nodes = IntStream.rangeClosed(1, processors)
                .mapToObj(i -> Node.plain("p" + i, one))
                .toList();
        return new Snapshot(
                Cluster.of(title, nodes),
                jobs,
                List.of(),
                Policy.of(Preset.EASY),
                firstSubmit,
                new TimeBase(true, origin()));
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
        return start
                + (ZoneId.getAvailableZoneIds().contains(zone)
                        ? ZoneId.of(zone)
                                .getRules()
                                .getOffset(Instant.ofEpochSecond(start))
                                .getTotalSeconds()
                        : 0);
    }

    private long headerNumber(String key) {
        String value = header.getOrDefault(key, "").replace(",", "");
        return value.matches("\\d{1,15}") ? Long.parseLong(value) : 0;
    }
}
