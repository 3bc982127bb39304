package org.slipway.model.io.text;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads the tables of a scheduler's names that the readers are made of. Each keeps the order that it is written in. */
public final class Names {
    private Names() {}

    public static Set<String> of(String words) {
        return Collections.unmodifiableSet(new LinkedHashSet<>(List.of(words.split("\\s+", -1))));
    }

    /** Of {@code Key=value} words. */
    public static Map<String, String> pairs(String words) {
        return pairs(words, value -> value);
    }

    public static <T> Map<String, T> pairs(String words, Function<String, T> parser) {
        Map<String, T> pairs = new LinkedHashMap<>();
        of(words).stream().map(word -> word.split("=", 2)).forEach(pair -> pairs.put(pair[0], parser.apply(pair[1])));
        return Collections.unmodifiableMap(pairs);
    }
}
