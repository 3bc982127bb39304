package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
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
    /** The first lines of the further values of a key that comes more than once. */
    private final Map<String, List<String>> repeats = new HashMap<>();

    /** A line that begins with a tab goes on in the middle of a word. */
    Attributes(String record) {
        String text = record.replace("\n\t", "");
        List<MatchResult> keys = KEY.matcher(text).results().toList();
        for (int i = 0; i < keys.size(); i++) {
            int end = i + 1 < keys.size() ? keys.get(i + 1).start() : text.length();
            String value = text.substring(keys.get(i).end(), end).strip();
            if (values.putIfAbsent(keys.get(i).group(1), value) != null) {
                repeats.computeIfAbsent(keys.get(i).group(1), any -> new ArrayList<>())
                        .add(firstLine(value));
            }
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

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("").strip();
    }

    /** Hands on each key with the first line of its value, as often as it comes. */
    void forEachLine(BiConsumer<String, String> action) {
        values.forEach((key, value) -> {
            action.accept(key, firstLine(value));
            repeats.getOrDefault(key, List.of()).forEach(more -> action.accept(key, more));
        });
    }

    /** Those whose keys begin so, by the rest of their keys. */
    Map<String, String> under(String prefix) {
        Map<String, String> found = new LinkedHashMap<>();
        values.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .forEach(key -> found.put(key.substring(prefix.length()), word(key)));
        return found;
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

    static int signed(String text) {
        return text.startsWith("-") ? -count(text.substring(1)) : count(StringUtils.stripStart(text, "+"));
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
