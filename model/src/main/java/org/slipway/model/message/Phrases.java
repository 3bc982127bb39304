package org.slipway.model.message;

import java.util.List;
import java.util.Locale;

/** Counts and lists, as every message words them. */
public final class Phrases {
    private static final int NAMED = 3;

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
        return printableWithTabs(text).replace('\t', '?');
    }

    /** The same for a file, in which a tab shifts no column. */
    public static String printableWithTabs(String text) {
        String shown = text;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            shown = Character.isISOControl(c) && c != '\n' && c != '\t' ? shown.replace(c, '?') : shown;
        }
        return shown;
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
