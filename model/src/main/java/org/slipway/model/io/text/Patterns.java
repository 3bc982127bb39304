package org.slipway.model.io.text;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The searches that readers make in text. */
public final class Patterns {
    private Patterns() {}

    public static boolean found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).find();
    }

    public static Stream<MatchResult> all(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    /** The first group of the first match. */
    public static Optional<String> first(String pattern, String text) {
        return all(pattern, text).map(match -> match.group(1)).findFirst();
    }
}
