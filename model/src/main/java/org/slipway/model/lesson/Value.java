package org.slipway.model.lesson;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * What the engine says of something.
 *
 * @param right the names that count as this value, where it is one of some choices
 * @param choices all that a learner may pick from; empty where the answer is typed
 */
public record Value(Kind kind, double number, String text, List<String> right, List<String> choices) {
    /** How a value is typed. */
    public enum Kind {
        TIME("a time, such as 14:30"),
        DURATION("a duration, such as 1h 30m"),
        NUMBER("a number"),
        NAME("a name or an id");
        private final String form;

        Kind(String form) {
            this.form = form;
        }

        public String form() {
            return form;
        }
    }

    private static final int WRONG_CHOICES = 3;
    private static final double NEVER = Double.POSITIVE_INFINITY;
    private static final Pattern UNIT =
            Pattern.compile("(?<=[\\d ])([dhms])(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)\\b");
    private static final Pattern CLOCK = Pattern.compile("(\\d{1,2})(?:[:.h](\\d\\d))? ?([ap]m)?");

    static Value of(Kind kind, double number, String text) {
        return new Value(kind, number, text, List.of(text), List.of());
    }

    static Value count(long count) {
        return of(Kind.NUMBER, (double) count, Phrases.count(count));
    }

    static Value duration(long seconds) {
        return of(Kind.DURATION, (double) seconds, Durations.brief(seconds));
    }

    static Value name(String name) {
        return of(Kind.NAME, 0, name);
    }

    /** The first right one is offered among a few wrong ones, in the order of the alphabet, which gives nothing away. */
    static Value choice(List<String> right, Stream<String> all) {
        List<String> wrong =
                new ArrayList<>(all.filter(name -> !right.contains(name)).toList());
        Collections.shuffle(wrong, new Random(right.get(0).hashCode()));
        Stream<String> offered =
                Stream.concat(Stream.of(right.get(0)), wrong.stream().limit(WRONG_CHOICES));
        return new Value(Kind.NAME, 0, right.get(0), right, offered.sorted().toList());
    }

    /** Reads what someone has typed as a value of this kind. @throws BadInputException if it is none */
    Value read(String typed, Snapshot snapshot) {
        String plain = typed.strip().toLowerCase(Locale.ROOT);
        if (plain.equalsIgnoreCase(text)) {
            return this;
        }
        try {
            return switch (kind) {
                case TIME ->
                    of(kind, plain.equals("never") ? NEVER : (double) time(plain, typed.strip(), snapshot), plain);
                case DURATION ->
                    duration(
                            Durations.parse(UNIT.matcher(plain).replaceAll("$1").replace(" ", ""), Times.MINUTE));
                case NUMBER -> {
                    String digits = plain.replaceFirst(" ?(%|[a-z]+)$", "").replaceAll(",(?=\\d{3})", "");
                    yield of(kind, Double.parseDouble(digits.replace(',', '.')), plain);
                }
                case NAME -> name(typed.strip().replaceFirst("(?i)^job ", ""));
            };
        } catch (BadInputException | NumberFormatException | DateTimeException e) {
            throw new BadInputException("'" + typed.strip() + "' is not " + kind.form(), e);
        }
    }

    /** A time of day is the next such, from the snapshot's own minute on. */
    private static long time(String plain, String typed, Snapshot snapshot) {
        Matcher clock = CLOCK.matcher(plain);
        if (!clock.matches()) {
            return snapshot.timeBase().parse(typed, snapshot.now());
        }
        int hour = Integer.parseInt(clock.group(1));
        hour = clock.group(3) == null ? hour : hour % 12 + (clock.group(3).equals("pm") ? 12 : 0);
        int minute = Integer.parseInt(requireNonNullElse(clock.group(2), "0"));
        LocalDate today = snapshot.timeBase().local(snapshot.now()).toLocalDate();
        long time = snapshot.timeBase().instant(today.atTime(hour, minute));
        return time + Times.MINUTE <= snapshot.now() ? time + Times.DAY : time;
    }

    /** Times count to the minute, and names in any case. */
    int against(Value other) {
        if (kind == Kind.NAME) {
            return right.stream().anyMatch(name -> other.right.stream().anyMatch(name::equalsIgnoreCase)) ? 0 : 1;
        }
        return kind == Kind.TIME
                ? Double.compare(Math.floor(number / 60), Math.floor(other.number / 60))
                : Double.compare(number, other.number);
    }
}
