package org.slipway.model.io.maui;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Access;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.AdvanceReservation.Repeat;

/** Makes advance reservations of {@code SRCFG}. */
record StandingReservations(Cluster cluster, long now, Notes notModelled) {
    private static final long WEEK = 7 * Times.DAY;

    List<AdvanceReservation> of(Parameter parameter) {
        String name = parameter.index();
        Map<String, String> given = parameter.attributes();
        MauiFields.STANDING.report(given, notModelled, Notes.Reach.RESERVATION, name);
        NodeSet nodes = nodes(given);
        if (nodes.isEmpty()) {
            notModelled.add("Standing reservations on none of the known nodes", name);
            return List.of();
        }
        AdvanceReservation.Terms terms = new AdvanceReservation.Terms(Set.of(), List.of(), List.of(), access(given));
        String period = given.getOrDefault("PERIOD", "DAY").toUpperCase(Locale.ROOT);
        if (period.equals("INFINITY")) {
            long end = now + 10 * Times.YEAR;
            return List.of(new AdvanceReservation(name, now, end, nodes, false, Repeat.NEVER, terms, Times.NONE));
        }
        if (!period.matches("DAY|WEEK")) {
            throw new BadInputException("PERIOD must be DAY, WEEK or INFINITY, not " + period);
        }
        long from = Dates.span(given.getOrDefault("STARTTIME", "0"));
        long until = Dates.span(given.getOrDefault("ENDTIME", period.equals("DAY") ? "24:00:00" : "7:00:00:00"));
        long length = until > from ? until - from : until - from + (period.equals("DAY") ? Times.DAY : WEEK);
        // Weeks begin on Sunday, and 1 January 1970 was a Thursday.
        long sunday = Times.floor(now + 4 * Times.DAY, WEEK) - 4 * Times.DAY;
        return (period.equals("WEEK") ? IntStream.of(0) : days(given.getOrDefault("DAYS", "ALL")))
                .mapToLong(day -> sunday + day * Times.DAY + from)
                .map(start -> start + Times.ceiling(now + 1 - start - length, WEEK))
                .sorted()
                .mapToObj(start -> new AdvanceReservation(
                        name, start, start + length, nodes, false, Repeat.WEEKLY, terms, Times.NONE))
                .toList();
    }

    private static IntStream days(String names) {
        List<String> week = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
        return Stream.of(names.toUpperCase(Locale.ROOT).split("[,:]", -1))
                .flatMapToInt(day -> {
                    if (!day.equals("ALL") && !week.contains(day)) {
                        throw new BadInputException("'" + day + "' is not a day such as MON, or ALL");
                    }
                    return day.equals("ALL") ? IntStream.range(0, week.size()) : IntStream.of(week.indexOf(day));
                })
                .distinct();
    }

    /** The hosts are regular expressions. A count of tasks is one of whole nodes, the last that qualify. */
    private NodeSet nodes(Map<String, String> given) {
        Pattern hosts = Pattern.compile(
                given.getOrDefault("HOSTLIST", "ALL").replaceAll("^ALL$", ".*").replace(',', '|'));
        List<String> features = Stream.of(given.getOrDefault("NODEFEATURES", "").split("[,:]", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        NodeSet matching = cluster.where(
                node -> hosts.matcher(node.name()).find() && node.features().containsAll(features));
        int count = given.containsKey("TASKCOUNT")
                ? Integer.parseInt(given.get("TASKCOUNT"))
                : given.containsKey("HOSTLIST") ? matching.size() : 0;
        return NodeSet.of(matching.stream().skip(Math.max(0, matching.size() - count)));
    }

    private static List<Access> access(Map<String, String> given) {
        List<Access> access = new ArrayList<>();
        given.forEach((key, list) -> {
            if (key.matches("(USER|GROUP|ACCOUNT|CLASS|QOS)LIST")) {
                Stream.of(list.split("[,:]", -1))
                        .forEach(name -> access.add(
                                Access.parse(key.replace("LIST", ":") + name.replaceFirst("[-+=](\\*?)$", "$1"))));
            } else if (key.matches("TIMELIMIT|MAXTIME")) {
                long most = Dates.span(list.replaceAll("[*+=-]+$", ""));
                access.add(new Access(Access.Kind.TIMELIMIT, Long.toString(most), list.contains("*")));
            }
        });
        return access;
    }
}
