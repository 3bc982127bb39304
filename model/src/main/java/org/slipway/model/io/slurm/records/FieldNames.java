package org.slipway.model.io.slurm.records;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of a listing repeat the same keys in the same order, so they share the keys and the index to them. */
final class FieldNames {
    private static final int SLOTS = 1024;

    private final @Nullable String[] recent = new String[SLOTS];
    private final Map<List<String>, Map<String, Integer>> indexes = new HashMap<>();

    /** A part of a text, as the string that last stood for the same. */
    String key(String text, int from, int to) {
        int length = to - from;
        int slot =
                (((length * 31 + text.charAt(from)) * 31 + text.charAt(from + length / 2)) * 31 + text.charAt(to - 1))
                        & (SLOTS - 1);
        String known = recent[slot];
        if (known == null || known.length() != length || !text.startsWith(known, from)) {
            known = text.substring(from, to);
            recent[slot] = known;
        }
        return known;
    }

    /** Where each key first stands, in their order. */
    Map<String, Integer> places(List<String> keys) {
        return indexes.computeIfAbsent(keys, FieldNames::index);
    }

    private static Map<String, Integer> index(List<String> keys) {
        Map<String, Integer> places = new LinkedHashMap<>(4 * keys.size());
        for (int place = 0; place < keys.size(); place++) {
            // Readers ask with literals, which then match at a glance.
            places.putIfAbsent(keys.get(place).intern(), place);
        }
        return places;
    }
}
