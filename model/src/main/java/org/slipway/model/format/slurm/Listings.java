package org.slipway.model.format.slurm;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** The records in a capture's files, sorted by kind. One file may hold several listings, and prompts between them. */
final class Listings {
    /** A line of {@code scontrol show config}. */
    record ConfigLine(String source, int line, String value) {}

    private static final String CONFIG_TITLE = "Configuration data as of ";
    private static final Pattern CONFIG_LINE = Pattern.compile("([A-Za-z][\\w\\[\\]]*)\\s+=\\s*(.*)");
    private static final Pattern TIME_ALONE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d");
    private static final Pattern JOB_OPENING = Pattern.compile("(?<=\\S) (?=JobId=\\d+ (?:Job)?Name=)");
    private static final Pattern MAIL_QUOTE = Pattern.compile("^(?:>\\s*)+");
    private static final Pattern SIGNS = Pattern.compile(
            "JobId=\\d+ (Job)?Name=|(?m)^[>\\h]*(Configuration data as of |JobId=|ReservationName=|LicenseName=|Current Association Manager state"
                    + "|No (jobs|reservations|licenses|partitions|topology) |SLURM_VERSION\\s+=)|CPUAlloc=|TotalCPUs=|DisableRootJobs=\\S+ ");

    private final Map<Entry.Kind, List<Entry>> entries = new EnumMap<>(Entry.Kind.class);
    private final Map<String, ConfigLine> config = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final StringBuilder open = new StringBuilder();
    private Entry.@Nullable Kind openKind;
    private int openLine;
    private boolean saysNoJobs;
    private boolean sawTopology;
    private long statedTime = Times.NONE;
    private long configTime = Times.NONE;

    static boolean recognises(String head) {
        return SIGNS.matcher(head).find()
                || (head.length() < 300
                        && Pattern.compile("(?m)^[>\\h]*" + TIME_ALONE + "\\h*$")
                                .matcher(head)
                                .find());
    }

    /** Returns whether the file also has lines of the topology, which are not taken here. */
    boolean read(Source source) {
        sawTopology = false;
        source.forEachLine((line, number) -> line(source.name(), line, number));
        close(source.name());
        return sawTopology;
    }

    /** Where line breaks were lost, a job's record begins in the middle of a line. */
    private void line(String source, String raw, int number) {
        for (String part : raw.indexOf("JobId=", 1) < 0 ? new String[] {raw} : JOB_OPENING.split(raw, -1)) {
            part(source, part, number);
        }
    }

    private void part(String source, String raw, int number) {
        String stripped = raw.replace('\u00a0', ' ').strip();
        String line = stripped.startsWith(">") ? MAIL_QUOTE.matcher(stripped).replaceFirst("") : stripped;
        for (Entry.Kind kind : Entry.Kind.values()) {
            if (line.startsWith(kind.opening) && !continuesOpenRecord(kind, line)) {
                close(source);
                openKind = kind;
                openLine = number;
                open.append(line);
                return;
            }
        }
        if (line.startsWith(CONFIG_TITLE)) {
            close(source);
            configTime = TimeBase.CALENDAR.parse(line.substring(CONFIG_TITLE.length()));
            config.put("", new ConfigLine(source, number, ""));
        } else if (line.startsWith("No jobs in the system")) {
            saysNoJobs = true;
        } else if (line.length() == "2026-01-01T00:00:00".length()
                && TIME_ALONE.matcher(line).matches()) {
            statedTime = TimeBase.CALENDAR.parse(line);
        } else if (line.startsWith("SwitchName=") || line.startsWith("BlockName=")) {
            close(source);
            sawTopology = true;
        } else if (openKind != null) {
            open.append('\n').append(line);
        } else {
            Matcher setting = CONFIG_LINE.matcher(line);
            if (setting.matches()) {
                config.putIfAbsent(setting.group(1), new ConfigLine(source, number, setting.group(2)));
            }
        }
    }

    /** Some lines only begin like a record: a node's reservation, a reservation's cores, a wrapped job's QOS. */
    private boolean continuesOpenRecord(Entry.Kind kind, String line) {
        if (kind == Entry.Kind.QOS) {
            return !line.matches("QOS=\\S+\\(\\d+\\).*");
        }
        if (kind == Entry.Kind.RESERVATION && openKind == Entry.Kind.NODE) {
            return !line.contains("StartTime=");
        }
        return openKind == Entry.Kind.RESERVATION
                && kind != openKind
                && (line.contains(" CoreIDs=") || line.contains(" Flags="));
    }

    private void close(String source) {
        if (openKind != null) {
            entries.computeIfAbsent(openKind, kind -> new ArrayList<>())
                    .add(new Entry(source, openLine, open.toString().stripTrailing()));
        }
        open.setLength(0);
        openKind = null;
    }

    /** The records of a kind, each parsed as it is reached. One that lacks a landmark of the first is cut off. */
    Stream<Fields> of(Entry.Kind kind) {
        List<Entry> all = entries.getOrDefault(kind, List.of());
        List<String> expected = all.isEmpty()
                ? List.of()
                : kind.landmarks.stream().filter(all.get(0).fields()::lists).toList();
        return all.stream().map(entry -> {
            Fields fields = entry.fields();
            for (String landmark : expected) {
                if (!fields.lists(landmark)) {
                    throw fields.cutOff(landmark);
                }
            }
            return fields;
        });
    }

    /** For jobs that come with no nodes. Such excerpts may show one job at several times, of which the first is kept. */
    void implyNodes(Notes warnings) {
        Map<String, Fields> jobs = new LinkedHashMap<>();
        of(Entry.Kind.JOB)
                .filter(job -> jobs.putIfAbsent(job.text("JobId"), job) != null)
                .forEach(job -> warnings.add("Of jobs that are listed twice, the first is kept", job.text("JobId")));
        if (!jobs.isEmpty()) {
            entries.put(
                    Entry.Kind.JOB, jobs.values().stream().map(Fields::entry).toList());
            entries.put(Entry.Kind.NODE, ImpliedNodes.of(List.copyOf(jobs.values())));
            warnings.add(
                    "For want of 'scontrol show nodes', the machine is taken to be the nodes that the jobs name or need, so the plan means little");
        }
    }

    boolean has(Entry.Kind kind) {
        return entries.containsKey(kind) || (kind == Entry.Kind.JOB && saysNoJobs);
    }

    Map<String, ConfigLine> config() {
        return config;
    }

    /** A time on a line of its own, as {@code date +%FT%T} prints it, or {@link Times#NONE}. */
    long statedTime() {
        return statedTime;
    }

    long configTime() {
        return configTime;
    }
}
