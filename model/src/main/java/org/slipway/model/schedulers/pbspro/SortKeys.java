package org.slipway.model.schedulers.pbspro;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;

/** The lines of {@code job_sort_key} or {@code node_sort_key}. Each decides only where those before it tie. */
public record SortKeys(List<Key> keys) {
    public static final SortKeys NONE = new SortKeys(List.of());
    static final Domain<SortKeys> OF_JOBS =
            new Domain.Text<>(SortKeys.class, SortKeys::ofJobs, "keys such as ncpus HIGH, mem LOW, or none");
    static final Domain<SortKeys> OF_VNODES =
            new Domain.Text<>(SortKeys.class, SortKeys::parse, "keys such as mem LOW, ncpus HIGH unused, or none");

    /** Which amount of a vnode's resource is meant. */
    public enum Amount {
        TOTAL,
        ASSIGNED,
        UNUSED
    }

    /** A resource, and whether more of it comes first. */
    public record Key(String name, boolean high, Amount amount) {
        @Override
        public String toString() {
            return name
                    + (high ? " HIGH" : " LOW")
                    + (amount == Amount.TOTAL ? "" : " " + amount.name().toLowerCase(Locale.ROOT));
        }
    }

    public SortKeys {
        keys = List.copyOf(keys);
    }

    public static SortKeys parse(String text) {
        return text.isBlank() || text.strip().equals("none")
                ? NONE
                : new SortKeys(Stream.of(text.split(",", -1)).map(SortKeys::key).toList());
    }

    public static boolean isKey(String text) {
        return text.matches("(?i)[\\w-]+\\s+(HIGH|LOW)(\\s+(total|assigned|unused))?");
    }

    private static Key key(String text) {
        if (!isKey(text.strip())) {
            throw new BadInputException("'" + text.strip() + "' is not a sort key, such as ncpus HIGH or mem LOW");
        }
        String[] words = StringUtils.split(text);
        Amount amount = words.length > 2 ? Amount.valueOf(words[2].toUpperCase(Locale.ROOT)) : Amount.TOTAL;
        return new Key(words[0], words[1].equalsIgnoreCase("HIGH"), amount);
    }

    private static SortKeys ofJobs(String text) {
        SortKeys keys = parse(text);
        if (keys.followLoad()) {
            throw new BadInputException("only a key of vnodes can be on what is assigned or unused");
        }
        return keys;
    }

    /** Whether the order changes as jobs start. */
    public boolean followLoad() {
        return keys.stream().anyMatch(key -> key.amount() != Amount.TOTAL);
    }

    <T> Comparator<T> comparator(ToDoubleBiFunction<T, Key> value) {
        Comparator<T> order = Comparator.comparingInt(any -> 0);
        for (Key key : keys) {
            order = order.thenComparingDouble(one -> (key.high() ? -1 : 1) * value.applyAsDouble(one, key));
        }
        return order;
    }

    @Override
    public String toString() {
        return keys.isEmpty() ? "none" : keys.stream().map(Key::toString).collect(Collectors.joining(", "));
    }
}
