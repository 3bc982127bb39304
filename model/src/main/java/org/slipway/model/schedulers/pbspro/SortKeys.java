package org.slipway.model.schedulers.pbspro;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;

/** The lines of {@code job_sort_key} or {@code node_sort_key}. Each decides only where those before it tie. */
public record SortKeys(List<Key> keys) {
    public static final SortKeys NONE = new SortKeys(List.of());
    static final Domain<SortKeys> DOMAIN =
            new Domain.Text<>(SortKeys.class, SortKeys::parse, "keys such as ncpus HIGH, mem LOW, or none");

    /** A resource, and whether more of it comes first. */
    public record Key(String name, boolean high) {
        @Override
        public String toString() {
            return name + (high ? " HIGH" : " LOW");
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

    private static Key key(String text) {
        if (!text.strip().matches("(?i)[\\w-]+\\s+(HIGH|LOW)")) {
            throw new BadInputException("'" + text.strip() + "' is not a sort key, such as ncpus HIGH or mem LOW");
        }
        String[] words = StringUtils.split(text);
        return new Key(words[0], words[1].equalsIgnoreCase("HIGH"));
    }

    <T> Comparator<T> comparator(ToDoubleBiFunction<T, String> value) {
        Comparator<T> order = Comparator.comparingInt(any -> 0);
        for (Key key : keys) {
            order = order.thenComparingDouble(one -> (key.high() ? -1 : 1) * value.applyAsDouble(one, key.name()));
        }
        return order;
    }

    @Override
    public String toString() {
        return keys.isEmpty() ? "none" : keys.stream().map(Key::toString).collect(Collectors.joining(", "));
    }
}
