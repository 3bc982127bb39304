package org.slipway.model.io.pbs;

import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** Reads and prints {@code pbs_rsub} for maintenance reservations, which are those that name their hosts. */
final class Rsub {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuuMMddHHmm.ss", Locale.ROOT);

    private Rsub() {}

    static Edit parse(List<String> words, Snapshot snapshot) {
        int hosts = words.indexOf("--hosts");
        Map<String, String> options = new HashMap<>();
        for (int i = 1; i + 1 < hosts; i += 2) {
            options.put(words.get(i), words.get(i + 1));
        }
        if (hosts % 2 != 1
                || hosts + 1 == words.size()
                || !options.containsKey("-R")
                || !Set.of("-R", "-E", "-D", "-N").containsAll(options.keySet())
                || options.containsKey("-E") == options.containsKey("-D")) {
            throw new BadInputException(
                    "write 'pbs_rsub -R START -E END|-D DURATION [-N NAME] --hosts HOST...', with times such as 202605041400");
        }
        long start = time(options.getOrDefault("-R", ""), snapshot);
        long end = options.containsKey("-E")
                ? time(options.get("-E"), snapshot)
                : start + PbsCommands.walltime(options.getOrDefault("-D", ""));
        NodeSet nodes = snapshot.cluster().someNamed(String.join(",", words.subList(hosts + 1, words.size())));
        return new ReservationEdit.Reserve(
                options.getOrDefault("-N", snapshot.unusedReservationName("maintenance")),
                start,
                end,
                snapshot.cluster().hostList(nodes),
                true);
    }

    /** Reads {@code [[[[CC]YY]MM]DD]hhmm[.SS]}. A time of day that has passed is tomorrow's. */
    private static long time(String text, Snapshot snapshot) {
        if (!text.matches("(\\d\\d){2,6}(\\.\\d\\d)?")) {
            throw new BadInputException("'" + text + "' is not a time such as 1400 or 202605041400");
        }
        String given = text.contains(".") ? text : text + ".00";
        String today = STAMP.format(snapshot.timeBase().local(snapshot.now()));
        String whole = today.substring(0, today.length() - given.length()) + given;
        long time = snapshot.timeBase().parse(whole.replaceFirst("(.{4})(..)(..)(..)(..)\\.", "$1-$2-$3T$4:$5:"));
        return time < snapshot.now() && given.length() == "hhmm.SS".length() ? time + Times.DAY : time;
    }

    /** Empty for a reservation that admits anyone's jobs. */
    static Optional<String> print(ReservationEdit.Reserve made, Snapshot snapshot) {
        Stream<String> head = Stream.of(
                "pbs_rsub",
                "-R",
                STAMP.format(snapshot.timeBase().local(made.start())),
                "-E",
                STAMP.format(snapshot.timeBase().local(made.end())),
                "-N",
                made.name(),
                "--hosts");
        return Shell.command(Stream.concat(head, PbsCommands.hosts(made.nodes(), snapshot))
                        .toArray(String[]::new))
                .filter(any -> made.terms().equals(AdvanceReservation.Terms.PLAIN));
    }
}
