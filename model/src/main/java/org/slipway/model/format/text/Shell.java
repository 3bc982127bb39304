package org.slipway.model.format.text;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes commands that are safe to paste into a shell. */
public final class Shell {
    private Shell() {}

    /** A job's id comes from a file, and must stay one word. */
    public static String line(String... words) {
        return Stream.of(words)
                .map(word -> word.matches("[\\w=:.,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
