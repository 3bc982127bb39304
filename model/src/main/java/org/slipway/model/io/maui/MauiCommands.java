package org.slipway.model.io.maui;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.pbs.PbsCommands;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.AdvanceReservation;

/** Reads and prints the commands of Maui and Moab that are edits. */
final class MauiCommands {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("HH:mm:ss_MM/dd/uu", Locale.ROOT);
    private static final Pattern TIME =
            Pattern.compile("(\\d{1,2})(?::(\\d\\d)(?::(\\d\\d))?)?(?:_(\\d{1,2})/(\\d{1,2})(?:/(\\d\\d))?)?");

    private static final long MOST_SYSTEM_PRIORITY = 1000;

    private MauiCommands() {}

    static Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return switch (words.get(0)) {
            case "sethold" -> PbsCommands.onJobs(words, snapshot, job -> new JobEdit.Hold(job, true));
            case "releasehold" -> PbsCommands.onJobs(words, snapshot, job -> new JobEdit.Hold(job, false));
            case "canceljob" -> PbsCommands.onJobs(words, snapshot, QueueEdit.Cancel::new);
            case "releaseres" -> PbsCommands.onJobs(words, snapshot, name -> release(name, snapshot));
            case "setres" -> Optional.of(List.of(reserve(words, snapshot)));
            case "setspri" -> Optional.of(List.of(priority(words, snapshot)));
            default -> Optional.empty();
        };
    }

    static Optional<String> print(Edit edit, Snapshot snapshot) {
        if (edit instanceof JobEdit.Hold hold) {
            return Shell.command(hold.held() ? "sethold" : "releasehold", hold.held() ? "-b" : "-a", hold.job());
        }
        if (edit instanceof JobEdit.SetPriority set
                && set.priority() > MauiSettings.SYSTEM_PRIORITY
                && set.priority() <= MauiSettings.SYSTEM_PRIORITY + MOST_SYSTEM_PRIORITY) {
            return Shell.command("setspri", Long.toString(set.priority() - MauiSettings.SYSTEM_PRIORITY), set.job());
        }
        // Such a reservation is open to nobody.
        if (edit instanceof ReservationEdit.Reserve made && made.terms().equals(AdvanceReservation.Terms.PLAIN)) {
            String start = STAMP.format(snapshot.timeBase().local(made.start()));
            String end = STAMP.format(snapshot.timeBase().local(made.end()));
            Stream<String> each = PbsCommands.hosts(made.nodes(), snapshot).map(host -> host.replace(".", "[.]"));
            String hosts = made.nodes().equals("ALL") ? "ALL" : each.collect(Collectors.joining("|", "^(", ")$"));
            return Shell.command("setres", "-s", start, "-e", end, "-n", made.name(), hosts);
        }
        if (edit instanceof FaultEdit.Repair repair && repair.kind() == Fault.Kind.CONDENSED_HOST_LIST) {
            return Shell.command("releaseres", repair.job())
                    .filter(any -> !repair.job().isEmpty());
        }
        return edit instanceof ReservationEdit.Delete one ? Shell.command("releaseres", one.name()) : Optional.empty();
    }

    private static Edit priority(List<String> words, Snapshot snapshot) {
        if (words.size() != 3 || !words.get(1).matches("\\d{1,3}|1000") || Long.parseLong(words.get(1)) == 0) {
            throw new BadInputException("write 'setspri PRIORITY JOB', with a priority from 1 to 1000");
        }
        long priority = MauiSettings.SYSTEM_PRIORITY + Long.parseLong(words.get(1));
        return new JobEdit.SetPriority(PbsCommands.id(words.get(2), snapshot), priority);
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
        String name = options.getOrDefault("-n", snapshot.unusedReservationName("SYSTEM"));
        return new ReservationEdit.Reserve(name, start, end, snapshot.cluster().hostList(nodes), true);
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
        int year = today.getYear() / 100 * 100 + part.apply(6, today.getYear() % 100);
        int month = part.apply(4, today.getMonthValue());
        String date = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, part.apply(5, today.getDayOfMonth()));
        String clock =
                String.format(Locale.ROOT, "%02d:%02d:%02d", part.apply(1, 0), part.apply(2, 0), part.apply(3, 0));
        return snapshot.timeBase().parse(date + "T" + clock);
    }
}
