package org.slipway.model.format.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Memory;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;

/** Reads {@code scontrol} commands as edits. Nothing is ever run. */
public final class SlurmCommands {
    private static final String KNOWN =
            "the commands are 'scontrol hold|release JOB', 'scontrol update JobId=JOB TimeLimit=TIME|MinMemoryNode=MB|Features=LIST',"
                    + " 'scontrol update NodeName=NODES State=DRAIN|RESUME', 'scontrol create reservation StartTime=TIME Duration=TIME Nodes=NODES',"
                    + " 'sethold|qhold|releasehold|qrls|qrun|releaseres JOB' and 'fault on|off KIND'";
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");
    private static final Pattern FROM_NOW = Pattern.compile("(?i)now\\+(\\d{1,7})(second|minute|hour|day|week)s?");
    private static final Map<String, Long> UNITS =
            Map.of("second", 1L, "minute", Times.MINUTE, "hour", Times.HOUR, "day", Times.DAY, "week", 7 * Times.DAY);

    private final Snapshot snapshot;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private SlurmCommands(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** The edits that a command stands for, given the snapshot that they will apply to. */
    public static List<Edit> parse(String command, Snapshot snapshot) {
        SlurmCommands parser = new SlurmCommands(snapshot);
        List<String> words = new ArrayList<>();
        WORD.matcher(command)
                .results()
                .map(word -> word.group().replaceAll("[\"']", ""))
                .forEach(word -> {
                    String[] option = word.split("=", 2);
                    if (option.length == 2) {
                        parser.options.put(option[0], option[1]);
                    } else {
                        words.add(word);
                    }
                });
        if (words.size() < 2 || !words.get(0).equals("scontrol")) {
            throw new IllegalArgumentException(KNOWN);
        }
        List<Edit> edits = switch (words.get(1).toLowerCase(Locale.ROOT)) {
            case "hold", "uhold" -> parser.holds(words, true);
            case "release" -> parser.holds(words, false);
            case "update" -> List.of(parser.update());
            case "create" -> List.of(parser.reserve());
            default -> throw new IllegalArgumentException(KNOWN);
        };
        if (!parser.options.isEmpty()) {
            throw new IllegalArgumentException(
                    String.join(", ", parser.options.keySet()) + " cannot be changed; " + KNOWN);
        }
        return edits;
    }

    private List<Edit> holds(List<String> words, boolean held) {
        Stream<String> lists = words.size() > 2 ? words.stream().skip(2) : Stream.of(take("JobId"));
        return lists.flatMap(list -> SlurmValues.list(list).stream())
                .<Edit>map(job -> new Edit.Hold(job, held))
                .toList();
    }

    private Edit update() {
        if (options.containsKey("NodeName")) {
            return drain();
        }
        if (options.containsKey("Features")) {
            return new Edit.SetConstraint(take("JobId"), Constraint.parse(take("Features")));
        }
        return options.containsKey("MinMemoryNode")
                ? new Edit.SetMemory(take("JobId"), Memory.parse(take("MinMemoryNode")))
                : limit();
    }

    private Edit limit() {
        String id = take(options.containsKey("Job") ? "Job" : "JobId");
        String text = take("TimeLimit");
        boolean relative = text.startsWith("+") || text.startsWith("-");
        long limit = Math.min(Times.YEAR, SlurmValues.limit(relative ? text.substring(1) : text));
        if (relative) {
            long present = snapshot.jobs().stream()
                    .filter(job -> job.answersTo(id))
                    .mapToLong(Job::limit)
                    .findFirst()
                    .orElse(0);
            limit = text.startsWith("+") ? present + limit : present - limit;
        }
        return new Edit.SetLimit(id, limit);
    }

    private Edit drain() {
        String nodes = take("NodeName");
        String state = take("State");
        options.remove("Reason");
        return switch (state.toUpperCase(Locale.ROOT)) {
            case "DRAIN" -> new Edit.Drain(nodes, true);
            case "RESUME", "UNDRAIN", "IDLE" -> new Edit.Drain(nodes, false);
            default -> throw new IllegalArgumentException("State must be DRAIN or RESUME, not " + state);
        };
    }

    private Edit reserve() {
        String key = options.containsKey("Reservation") ? "Reservation" : "ReservationName";
        String name = options.containsKey(key) ? take(key) : snapshot.unusedReservationName("reservation");
        long start = time(take("StartTime"));
        long end = options.containsKey("EndTime")
                ? time(take("EndTime"))
                : start + Math.min(Times.YEAR, SlurmValues.limit(take("Duration")));
        List<String> flags =
                SlurmValues.list(requireNonNullElse(options.remove("Flags"), "").toUpperCase(Locale.ROOT));
        if (!Set.of("MAINT", "IGNORE_JOBS", "OVERLAP").containsAll(flags)) {
            throw new IllegalArgumentException("the flags that are modelled are MAINT, IGNORE_JOBS and OVERLAP");
        }
        // No job in the snapshot can name a new reservation, so it does not matter whom it is for.
        List.of("User", "Users", "Account", "Accounts").forEach(options::remove);
        return new Edit.Reserve(name, start, end, take("Nodes"), flags.contains("MAINT"));
    }

    private long time(String text) {
        Matcher offset = FROM_NOW.matcher(text);
        if (offset.matches()) {
            return snapshot.now()
                    + Long.parseLong(offset.group(1))
                            * requireNonNull(UNITS.get(offset.group(2).toLowerCase(Locale.ROOT)));
        }
        return snapshot.timeBase().parse(text, snapshot.now());
    }

    private String take(String option) {
        String value = options.remove(option);
        if (value == null) {
            throw new IllegalArgumentException(option + "= is missing; " + KNOWN);
        }
        return value;
    }
}
