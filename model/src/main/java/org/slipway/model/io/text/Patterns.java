package org.slipway.model.io.text;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The searches that readers make in text. */
public final class Patterns {
    /** Those after which {@code ^} matches. */
    private static final String LINE_ENDS = "\n\r\u0085\u2028\u2029";

    private Patterns() {}

    public static boolean found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).find();
    }

    /** Whether it matches from the start of some line. */
    public static boolean opensLine(Pattern pattern, String text) {
        return pattern.matcher(text).lookingAt()
                || LINE_ENDS.chars().anyMatch(end -> foundBy((char) end, 1, pattern, text));
    }

    /** Whether it matches from so far after some mark. That is far quicker than a try at every character. */
    public static boolean foundBy(char mark, int offset, Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text).useTransparentBounds(true);
        for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
            if (at + offset >= 0 && matcher.region(at + offset, text.length()).lookingAt()) {
                return true;
            }
        }
        return false;
    }

    public static Stream<MatchResult> all(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    /** The first group of the first match. */
    public static Optional<String> first(String pattern, String text) {
        return all(pattern, text).map(match -> match.group(1)).findFirst();
    }
}
