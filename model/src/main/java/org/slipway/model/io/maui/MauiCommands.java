package org.slipway.model.io.maui;

import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Durations;

/** Reads the commands of Maui, Moab and Torque that are edits. */
public final class MauiCommands {

    private static final Set<String> KNOWN = Set.of(
            "sethold", "qhold", "releasehold", "qrls", "qrun", "releaseres", "qdel", "canceljob", "setspri", "setres");
    private static final Pattern TIME =
            Pattern.compile("(\\d{1,2})(?::(\\d\\d)(?::(\\d\\d))?)?(?:_(\\d{1,2})/(\\d{1,2})(?:/(\\d\\d))?)?");

    private MauiCommands() {}

    public static boolean knows(String program) {
        return KNOWN.contains(program);
    }

    /** The kinds of hold, as in {@code releasehold -a}, are not told apart. */
    public static List<Edit> parse(List<String> words, Snapshot snapshot) {
        if (words.get(0).equals("setres")) {
            return List.of(reserve(words, snapshot));
        }
        if (words.get(0).equals("setspri")) {
            if (words.size() != 3 || !words.get(1).matches("\\d{1,3}|1000") || Long.parseLong(words.get(1)) == 0) {
                throw new BadInputException("write 'setspri PRIORITY JOB', with a priority from 1 to 1000");
            }
            return List.of(new JobEdit.SetPriority(
                    id(words.get(2), snapshot), MauiSettings.SYSTEM_PRIORITY + Long.parseLong(words.get(1))));
        }
        List<String> jobs = words.stream()
                .skip(1)
                .filter(word -> !word.matches("-[abdsu]+"))
                .map(word -> id(word, snapshot))
                .toList();
        if (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.startsWith("-"))) {
            throw new BadInputException("write '" + words.get(0) + " JOB'");
        }
        return jobs.stream()
                .map(job -> switch (words.get(0)) {
                    case "sethold", "qhold" -> new JobEdit.Hold(job, true);
                    case "releasehold", "qrls" -> new JobEdit.Hold(job, false);
                    case "qrun" -> new JobEdit.Force(job);
                    case "qdel", "canceljob" -> new QueueEdit.Cancel(job);
                    default -> release(job, snapshot);
                })
                .toList();
    }

    /** Without the server's name, unless the snapshot has that too. */
    private static String id(String word, Snapshot snapshot) {
        return snapshot.jobs().stream().anyMatch(job -> job.answersTo(word))
                ? word
                : word.replaceFirst("^(\\d+)\\..*", "$1");
    }

    private static Edit release(String name, Snapshot snapshot) {
        if (snapshot.reservations().stream().anyMatch(one -> one.name().equals(name))) {
            return new ReservationEdit.Delete(name);
        }
        return snapshot.faults().stream()
                .filter(fault -> fault.job().equals(name))
                .findFirst()
                .map(fault -> new FaultEdit.Repair(fault.kind(), name))
                .orElseThrow(() -> new BadInputException(
                        name + " is no reservation, and no job with one beyond what it really holds"));
    }

    private static Edit reserve(List<String> words, Snapshot snapshot) {
        Map<String, String> options = new HashMap<>();
        for (int i = 1; i + 2 < words.size(); i += 2) {
            options.put(words.get(i), words.get(i + 1));
        }
        if (words.size() % 2 != 0
                || !Set.of("-s", "-e", "-d", "-n").containsAll(options.keySet())
                || options.containsKey("-e") == options.containsKey("-d")) {
            throw new BadInputException(
                    "write 'setres [-s START] -e END|-d DURATION [-n NAME] HOSTS', where HOSTS is a regular expression or ALL");
        }
        long start = time(options.getOrDefault("-s", "+0"), snapshot);
        long end = options.containsKey("-e")
                ? time(options.get("-e"), snapshot)
                : start + duration(options.getOrDefault("-d", ""));
        String hosts = words.get(words.size() - 1);
        Pattern pattern = BadInputException.parsing(() -> Pattern.compile(hosts.equals("ALL") ? "" : hosts));
        NodeSet nodes =
                snapshot.cluster().where(node -> pattern.matcher(node.name()).find());
        return new ReservationEdit.Reserve(
                options.getOrDefault("-n", snapshot.unusedReservationName("SYSTEM")),
                start,
                end,
                snapshot.cluster().hostList(nodes),
                true);
    }

    /** Maui's {@code [[[DD:]HH:]MM:]SS}. */
    private static long duration(String text) {
        return Durations.parse(text.replaceFirst("^(\\d+):(\\d+:\\d+:\\d+)$", "$1-$2"), 1);
    }

    /** Maui's {@code HH:MM:SS_MO/DD/YY}, of which the date may be left out, or an offset. */
    private static long time(String text, Snapshot snapshot) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return text.startsWith("+")
                    ? snapshot.now() + duration(text.substring(1))
                    : snapshot.timeBase().parse(text, snapshot.now());
        }
        LocalDateTime today = snapshot.timeBase().local(snapshot.now());
        BiFunction<Integer, Integer, Integer> part =
                (group, fallback) -> time.group(group) == null ? fallback : Integer.valueOf(time.group(group));
        return snapshot.timeBase()
                .parse(String.format(
                        Locale.ROOT,
                        "%04d-%02d-%02dT%02d:%02d:%02d",
                        today.getYear() / 100 * 100 + part.apply(6, today.getYear() % 100),
                        part.apply(4, today.getMonthValue()),
                        part.apply(5, today.getDayOfMonth()),
                        part.apply(1, 0),
                        part.apply(2, 0),
                        part.apply(3, 0)));
    }
}
