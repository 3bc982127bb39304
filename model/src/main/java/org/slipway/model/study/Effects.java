package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * What a change does to some tasks, in all.
 *
 * @param gained seconds of waiting saved by those that start sooner
 * @param lost seconds of waiting added to those that start later
 * @param stranded how many no longer start at all
 * @param payers the users who lose most, the first most
 */
public record Effects(
        int sooner, int later, long gained, long lost, int stranded, Optional<Shift> worst, List<String> payers) {
    private static final int PAYERS = 3;

    static Effects of(List<Shift> shifts) {
        List<Shift> timed = shifts.stream().filter(Shift::startsInBoth).toList();
        List<Shift> losers = timed.stream().filter(shift -> shift.delay() > 0).toList();
        Map<String, Long> byUser = timed.stream()
                .collect(Collectors.groupingBy(
                        shift -> shift.job().owner().user(), TreeMap::new, Collectors.summingLong(Shift::delay)));
        List<String> payers = byUser.entrySet().stream()
                .filter(user -> user.getValue() > 0 && !user.getKey().isEmpty())
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(PAYERS)
                .map(Map.Entry::getKey)
                .toList();
        long lost = losers.stream().mapToLong(Shift::delay).sum();
        long gained = lost - timed.stream().mapToLong(Shift::delay).sum();
        int stranded = Shift.count(shifts, delay -> delay == Times.FOREVER);
        Optional<Shift> worst = losers.stream().max(Comparator.comparingLong(Shift::delay));
        return new Effects(
                Shift.count(shifts, delay -> delay < 0), losers.size(), gained, lost, stranded, worst, payers);
    }

    public String sentence() {
        List<String> parts = new ArrayList<>();
        if (sooner > 0) {
            parts.add(Phrases.count(sooner, "job") + (sooner == 1 ? " starts" : " start") + " sooner"
                    + (gained > 0 ? ", by " + Durations.brief(gained) + " in all" : ""));
        }
        worst.ifPresent(shift -> parts.add(
                later == 1
                        ? "job " + shift.id() + " starts " + Durations.brief(lost) + " later"
                        : Phrases.count(later) + " start later, by " + Durations.brief(lost) + " in all and at most "
                                + Durations.brief(shift.delay()) + " (job " + shift.id() + ")"));
        if (stranded > 0) {
            parts.add(Phrases.count(stranded, "job") + " would never start");
        }
        return parts.isEmpty()
                ? "No start moves."
                : Phrases.capitalised(String.join("; ", parts)) + "."
                        + (payers.isEmpty() ? "" : " Most of it falls on " + Phrases.list(payers) + ".");
    }

    /** For a run that cannot show all that a change does, and why. */
    public String sentenceDespite(String cause) {
        return sooner + later + stranded == 0
                ? "The effect is unknown: " + cause + "."
                : sentence() + " The whole effect is unknown: " + cause + ".";
    }

    /** Seconds of waiting added, less those saved. */
    public long net() {
        return lost - gained;
    }
}
