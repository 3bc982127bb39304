package org.slipway.model.io.slurm.records;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.Location;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** The records in a capture's files, sorted by kind. One file may hold several listings, and prompts between them. */
public final class Listings {
    /** A line of {@code scontrol show config}. */
    public record ConfigLine(Location at, String value) {}

    private static final Stanza.Kind[] KINDS = Stanza.Kind.values();
    private static final String CONFIG_TITLE = "Configuration data as of ";
    private static final Pattern CONFIG_LINE = Pattern.compile("([A-Za-z][\\w\\[\\]]*)\\s+=\\s*(.*)");
    private static final Pattern TIME_ALONE =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(?:[+-](?:0\\d|1[0-4]):?[0-5]\\d)?");
    private static final Pattern JOB_OPENING = Pattern.compile("(?<=\\S) (?=JobId=\\d+ (?:Job)?Name=)");
    private static final Pattern MAIL_QUOTE = Pattern.compile("^(?:>\\s*)+");
    private static final Pattern SIGNS = Pattern.compile(
            "JobId=\\d+ (Job)?Name=|(?m)^[>\\h]*(Configuration data as of |JobId=|ReservationName=|LicenseName=|Current Association Manager state"
                    + "|No (jobs|reservations|licenses|partitions|topology) |SLURM_VERSION\\s+=)|CPUAlloc=|TotalCPUs=|DisableRootJobs=\\S+ ");

    private final Map<Stanza.Kind, List<Stanza>> stanzas = new EnumMap<>(Stanza.Kind.class);
    private final Map<String, ConfigLine> config = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final FieldNames names = new FieldNames();
    private final IdentityHashMap<Stanza, Fields> scanned = new IdentityHashMap<>();
    private final StringBuilder open = new StringBuilder();
    private Stanza.@Nullable Kind openKind;
    private Location openAt = new Location("", 0);
    private int printed;
    private boolean saysNoJobs;
    private boolean configured;
    private String version = "";
    private String clusterName = "";
    private long unixTime;
    private OptionalLong zone = OptionalLong.empty();
    private boolean sawTopology;
    private long statedTime = Times.NONE;
    private long configTime = Times.NONE;

    public static boolean recognises(String head) {
        return SIGNS.matcher(head).find()
                || (head.length() < 300 && Patterns.found("(?m)^[>\\h]*" + TIME_ALONE + "\\h*$", head));
    }

    /** Returns whether the file also has lines of the topology, which are not taken here. */
    public boolean read(Source source) {
        sawTopology = false;
        source.forEachLine((line, number) -> line(source.name(), line, number));
        close();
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
        for (Stanza.Kind kind : KINDS) {
            if (line.startsWith(kind.opening) && !continuesOpenRecord(kind, line)) {
                close();
                openKind = kind;
                openAt = new Location(source, number);
                open.append(line);
                return;
            }
        }
        if (line.startsWith(CONFIG_TITLE)) {
            close();
            configTime = TimeBase.CALENDAR.parse(line.substring(CONFIG_TITLE.length()));
            config.put("", new ConfigLine(new Location(source, number), ""));
        } else if (line.startsWith("Current Association Manager state")) {
            close();
        } else if (line.startsWith("No jobs in the system")) {
            saysNoJobs = true;
        } else if (line.length() <= "2026-01-01T00:00:00+01:00".length()
                && line.startsWith("-", 4)
                && TIME_ALONE.matcher(line).matches()) {
            statedTime = TimeBase.CALENDAR.parse(line.substring(0, 19));
            zone = line.length() > 19
                    ? OptionalLong.of(ZoneOffset.of(line.substring(19)).getTotalSeconds())
                    : zone;
        } else if (line.startsWith("SwitchName=") || line.startsWith("BlockName=")) {
            close();
            sawTopology = true;
        } else if (openKind != null) {
            open.append('\n').append(line);
        } else {
            Matcher setting = CONFIG_LINE.matcher(line);
            if (setting.matches()) {
                config.putIfAbsent(setting.group(1), new ConfigLine(new Location(source, number), setting.group(2)));
            }
        }
    }

    /** Some lines only begin like a record: a node's reservation, a reservation's cores, a wrapped job's QOS. */
    private boolean continuesOpenRecord(Stanza.Kind kind, String line) {
        if (kind == Stanza.Kind.QOS) {
            return !line.matches("QOS=\\S+\\(\\d+\\).*");
        }
        if (kind == Stanza.Kind.RESERVATION && openKind == Stanza.Kind.NODE) {
            return !line.contains("StartTime=");
        }
        return openKind == Stanza.Kind.RESERVATION
                && kind != openKind
                && (line.contains(" CoreIDs=") || line.contains(" Flags="));
    }

    private void close() {
        if (openKind != null) {
            printed++;
            add(openKind, new Stanza(openAt, open.toString().stripTrailing(), Stanza.Origin.TEXT, List.of()));
        }
        open.setLength(0);
        openKind = null;
    }

    /** The records of a kind, each parsed as it is reached. One that lacks a landmark of the first is cut off. */
    public Stream<Fields> of(Stanza.Kind kind) {
        List<Stanza> all = stanzas.getOrDefault(kind, List.of());
        boolean printed = !all.isEmpty() && all.get(0).origin() == Stanza.Origin.TEXT;
        Stream<String> landmarks = Names.of(kind.landmarks).stream();
        List<String> expected =
                printed ? landmarks.filter(fields(all.get(0))::lists).toList() : List.of();
        return all.stream().map(stanza -> {
            Fields fields = fields(stanza);
            for (String landmark : expected) {
                if (!fields.lists(landmark) && stanza.origin() == Stanza.Origin.TEXT) {
                    throw fields.cutOff(landmark);
                }
            }
            return fields;
        });
    }

    /** The jobs that run or have ended. Most of a long queue is passed over without being parsed. */
    public Stream<Fields> startedJobs() {
        return stanzas(Stanza.Kind.JOB).stream()
                .filter(job -> !job.text().contains("\nJobState=PENDING "))
                .map(this::fields)
                .filter(job -> JobPhase.of(job) != JobPhase.WAITING);
    }

    public boolean has(Stanza.Kind kind) {
        return stanzas.containsKey(kind) || (kind == Stanza.Kind.JOB && saysNoJobs);
    }

    /** How many records were read as text. */
    public int printed() {
        return printed;
    }

    public Map<String, ConfigLine> config() {
        return config;
    }

    /** A time on a line of its own, as {@code date +%FT%T} prints it, or {@link Times#NONE}. */
    public long statedTime() {
        return statedTime;
    }

    public long configTime() {
        return configTime;
    }

    public void add(Stanza.Kind kind, Stanza stanza) {
        List<Stanza> all = stanzas.computeIfAbsent(kind, any -> new ArrayList<>());
        all.add(stanza);
        boolean jobs = kind == Stanza.Kind.JOB;
        Limits.check(all.size(), jobs ? Limits.JOBS : Limits.NODES, jobs ? "jobs" : "records of one kind");
    }

    public void add(Stanza.Kind kind, String name, Location at, Stanza.Origin origin, Map<String, String> fields) {
        add(kind, kind.stanza(name, at, origin, fields));
    }

    public List<Stanza> stanzas(Stanza.Kind kind) {
        return stanzas.getOrDefault(kind, List.of());
    }

    public void replace(Stanza.Kind kind, Function<Stanza, Stream<Stanza>> change) {
        stanzas.computeIfPresent(
                kind, (any, all) -> new ArrayList<>(all.stream().flatMap(change).toList()));
    }

    /** Leaves one record of each thing, and returns what the sources disagree on. */
    public List<Event> merge() {
        Merger merger = new Merger();
        stanzas.replaceAll(merger::merge);
        return merger.contradictions();
    }

    /** There is a list of jobs, if only an empty one. */
    public void sawQueue() {
        saysNoJobs = true;
    }

    public void sawVersion(String release, String cluster) {
        version = version.isEmpty() ? release : version;
        clusterName = clusterName.isEmpty() ? cluster : clusterName;
    }

    /** As the JSON has it, or empty. */
    public String version() {
        return version;
    }

    public String clusterName() {
        return clusterName;
    }

    /** A line of slurm.conf. What the controller itself reports comes first. */
    public void configure(String key, ConfigLine line) {
        configured |= config.isEmpty();
        if (configured) {
            config.put(key, line);
        }
    }

    /** Whether the settings are those of slurm.conf, which has no version and leaves out defaults. */
    public boolean configured() {
        return configured;
    }

    public void sawUnixTime(long time) {
        unixTime = time < 1L << 34 ? Math.max(unixTime, time) : unixTime;
    }

    /** When the JSON was made, or {@link Times#NONE}. */
    public long updateTime(Notes warnings) {
        return unixTime > 0 ? unixTime + zone(warnings) : Times.NONE;
    }

    /** What must be added to a Unix time to give the cluster's own. */
    public long zone(Notes warnings) {
        if (zone.isEmpty()) {
            boolean told =
                    statedTime != Times.NONE && unixTime > 0 && Math.abs(statedTime - unixTime) < 15 * Times.HOUR;
            zone = OptionalLong.of(told ? Times.floor(statedTime - unixTime + 450, 900) : 0);
            if (!told) {
                warnings.add("For want of 'date +%FT%T%z', Unix times are shown in UTC");
            }
        }
        return zone.getAsLong();
    }

    /** A record is scanned once, however many readers go through it. */
    public Fields fields(Stanza stanza) {
        return scanned.computeIfAbsent(stanza, one -> new Fields(one, names));
    }
}
