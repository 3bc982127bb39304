package org.slipway.model.message;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Counts and lists, as every message words them. */
public final class Phrases {
    private static final int NAMED = 3;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private static final Pattern CONTROL_BUT_TAB = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private Phrases() {}

    public static String list(List<String> items) {
        boolean cut = items.size() > NAMED + 1;
        String last = cut ? count(items.size() - NAMED) + " more" : items.isEmpty() ? "" : items.get(items.size() - 1);
        return items.size() < 2
                ? last
                : String.join(", ", items.subList(0, cut ? NAMED : items.size() - 1)) + " and " + last;
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as {@code 1 job} or {@code 2 jobs}. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Text from a file must not drive the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** The same for a file, in which a tab shifts no column. */
    public static String printableWithTabs(String text) {
        return CONTROL_BUT_TAB.matcher(text).replaceAll("?");
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
