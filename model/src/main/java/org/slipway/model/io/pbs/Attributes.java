package org.slipway.model.io.pbs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;

/** The {@code key = value} pairs of one of Torque's records. Inside a value, an equals sign has no space before it. */
final class Attributes {
    private static final Pattern KEY = Pattern.compile("(?<!\\S)([A-Za-z_][\\w.-]*)\\s+=(?!\\S)");
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15})([kmgtp]?)([bw]?)");

    private final Map<String, String> values = new LinkedHashMap<>();

    /** A line that begins with a tab goes on in the middle of a word. */
    Attributes(String record) {
        String text = record.replace("\n\t", "");
        List<MatchResult> keys = KEY.matcher(text).results().toList();
        for (int i = 0; i < keys.size(); i++) {
            int end = i + 1 < keys.size() ? keys.get(i + 1).start() : text.length();
            values.putIfAbsent(
                    keys.get(i).group(1), text.substring(keys.get(i).end(), end).strip());
        }
    }

    Attributes(Map<String, String> given) {
        values.putAll(given);
    }

    /** Each with its first word. */
    Map<String, String> words() {
        Map<String, String> words = new LinkedHashMap<>();
        values.keySet().forEach(key -> words.put(key, word(key)));
        return words;
    }

    /** Empty if it is not there. */
    String text(String key) {
        return values.getOrDefault(key, "");
    }

    /** Its first word, which leaves out a prompt or a signature after the last value. */
    String word(String key) {
        String text = text(key);
        int end = StringUtils.indexOfAny(text, " \t\n\r");
        return end < 0 ? text : text.substring(0, end);
    }

    /** A value that has no spaces of its own, however it was wrapped. */
    String joined(String key) {
        return text(key).split("\n\\s*\n", 2)[0].replaceAll("\\s", "");
    }

    /** The word of the first of some keys that has one. */
    Optional<String> optional(String... keys) {
        return Stream.of(keys).map(this::word).filter(word -> !word.isEmpty()).findFirst();
    }

    static int count(String text) {
        if (!text.matches("\\d{1,7}(\\.0+)?")) {
            throw new BadInputException("'" + text + "' is not a number");
        }
        return Integer.parseInt(StringUtils.substringBefore(text, '.'));
    }

    /** Reads a size such as {@code 32877888kb}. */
    static long megabytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new BadInputException("'" + text + "' is not a size such as 2gb");
        }
        int power =
                size.group(2).isEmpty() ? 0 : 1 + "kmgtp".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return (long) (Long.parseLong(size.group(1))
                * Math.pow(1024, power - 2.0)
                * (size.group(3).equalsIgnoreCase("w") ? 8 : 1));
    }
}
