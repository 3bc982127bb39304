package org.slipway.model.policy;

import java.util.List;
import java.util.Locale;

/** What to tell someone who has misnamed a setting. */
final class Hints {
    private Hints() {}

    static String forUnknown(String name, List<Setting<?>> settings) {
        List<String> words = List.of(name.toLowerCase(Locale.ROOT).split("[-_ ]", -1));
        List<String> near = settings.stream()
                .map(Setting::key)
                .filter(key -> words.stream().anyMatch(word -> word.length() > 3 && key.contains(word.substring(0, 4))))
                .limit(8)
                .toList();
        return (near.isEmpty() ? "" : "near it are " + String.join(", ", near) + "; ")
                + "settings.md in the manual lists them all";
    }
}
