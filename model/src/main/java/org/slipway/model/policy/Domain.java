package org.slipway.model.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;

/** The values that a setting can take, and how they are written. */
public sealed interface Domain<T> {
    Class<T> type();

    /** Reads a value, or throws with what would be accepted. */
    T parse(String text);

    /** As {@link #parse} reads it. */
    String format(T value);

    /** What is accepted, for messages and the manual. */
    String describe();

    /** On or off. */
    record Flag() implements Domain<Boolean> {
        @Override
        public Class<Boolean> type() {
            return Boolean.class;
        }

        @Override
        public Boolean parse(String text) {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "on", "true", "yes", "1" -> true;
                case "off", "false", "no", "0" -> false;
                default -> throw new BadInputException("'" + text + "' is not " + describe());
            };
        }

        @Override
        public String format(Boolean value) {
            return value ? "on" : "off";
        }

        @Override
        public String describe() {
            return "on or off";
        }
    }

    /** A constant of an enum, written as its {@code toString()} in lower case with hyphens. */
    record Choice<E extends Enum<E>>(Class<E> type) implements Domain<E> {
        public List<E> values() {
            return List.of(type.getEnumConstants());
        }

        @Override
        public E parse(String text) {
            Stream<E> named = values().stream().filter(value -> format(value).equalsIgnoreCase(text.strip()));
            return named.findFirst().orElseThrow(() -> new BadInputException("'" + text + "' is not " + describe()));
        }

        @Override
        public String format(E value) {
            return value.toString().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        @Override
        public String describe() {
            return values().stream().map(this::format).collect(Collectors.joining(", ", "one of ", ""));
        }
    }

    /** A value with a notation of its own, which its {@code toString()} writes. */
    record Text<T>(Class<T> type, Function<String, T> reader, String describe) implements Domain<T> {
        @Override
        public T parse(String text) {
            return reader.apply(text);
        }

        @Override
        public String format(T value) {
            return String.valueOf(value);
        }
    }

    /** What a number counts. */
    enum Unit {
        COUNT,
        SECONDS,
        PERCENT
    }

    /**
     * A whole number.
     *
     * @param written the values at which a slider rests, in order
     * @param words values with a meaning of their own, which may lie outside the range
     */
    record Range(Unit unit, long min, long max, String written, Map<String, Long> words) implements Domain<Long> {
        public Range or(String word, long value) {
            Map<String, Long> more = new HashMap<>(words);
            more.put(word, value);
            return new Range(unit, min, max, written, Map.copyOf(more));
        }

        public List<Long> stops() {
            return Stream.of(written.split(" ")).map(this::parse).toList();
        }

        @Override
        public Class<Long> type() {
            return Long.class;
        }

        @Override
        public Long parse(String text) {
            return parse(text, 1);
        }

        /** Reads a value whose plain numbers are in units of {@code scale} seconds. */
        public long parse(String text, long scale) {
            String word = text.strip().toLowerCase(Locale.ROOT);
            Long named = words.get(word);
            if (named != null) {
                return named;
            }
            String refusal = "'" + text + "' is not " + describe();
            long value;
            try {
                value = unit == Unit.SECONDS
                        ? Durations.parse(word, scale)
                        : Long.parseLong(unit == Unit.PERCENT ? word.replaceFirst(" ?%$", "") : word);
            } catch (BadInputException | NumberFormatException e) {
                throw new BadInputException(refusal, e);
            }
            if ((value < min || value > max) && !words.containsValue(value)) {
                throw new BadInputException(refusal);
            }
            return value;
        }

        @Override
        public String format(Long value) {
            return words.entrySet().stream()
                    .filter(word -> word.getValue().equals(value))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElseGet(() -> number(value));
        }

        String number(long value) {
            return switch (unit) {
                case COUNT -> Long.toString(value);
                case SECONDS -> Durations.exact(value);
                case PERCENT -> value + "%";
            };
        }

        @Override
        public String describe() {
            Stream<String> others = words.keySet().stream().sorted().map(word -> ", or " + word);
            return "from " + number(min) + " to " + number(max) + others.collect(Collectors.joining());
        }
    }
}
