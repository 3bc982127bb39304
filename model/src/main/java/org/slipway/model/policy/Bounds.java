package org.slipway.model.policy;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.time.Times;

/**
 * The numbers that a real scheduler takes for a setting. Slipway itself can rehearse more.
 *
 * @param step what a number must be a multiple of
 * @param words the values outside the range that the scheduler can be told too, and how; with an empty text, by leaving
 *     the setting out
 */
public record Bounds(long least, long most, long step, Map<Long, String> words) {
    public static Bounds of(long least, long most) {
        return new Bounds(least, most, 1, Map.of());
    }

    public static Bounds inMinutes(long least, long most) {
        return new Bounds(least * Times.MINUTE, most * Times.MINUTE, Times.MINUTE, Map.of());
    }

    public Bounds or(long value, String written) {
        Map<Long, String> more = new TreeMap<>(words);
        more.put(value, written);
        return new Bounds(least, most, step, Collections.unmodifiableMap(more));
    }

    public boolean admit(long value) {
        return words.containsKey(value) || (value >= least && value <= most && value % step == 0);
    }

    /** The nearest that is admitted and not less, or else the most. */
    public long atLeast(long value) {
        return admit(value) ? value : Times.ceiling(Math.max(least, Math.min(most, value)), step);
    }

    /** As the scheduler reads it, in units of {@code scale}. */
    public String written(long value, long scale) {
        return words.getOrDefault(value, Long.toString(value / scale));
    }

    public String describe(Domain.Range range) {
        Stream<String> others = words.keySet().stream().map(value -> ", or " + range.format(value));
        return (step == Times.MINUTE ? "whole minutes " : "") + "from " + range.number(least) + " to "
                + range.number(most) + others.collect(Collectors.joining());
    }
}
