package org.slipway.model.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;

/** Expands Slurm's host lists: {@code n[01-04,07],gpu1}, {@code r[1-2]n[1-4]} and boxes like {@code bgp[000x011]}. */
public final class HostList {
    public static final int MOST_HOSTS = 2_000_000;

    private static final int MOST_DIGITS = 18;
    private static final Pattern MIDPLANE = Pattern.compile("[0-9A-Z]{3,4}");
    private static final Pattern BOX = Pattern.compile("([0-9A-Z]{2,5})x([0-9A-Z]{2,5})");

    private HostList() {}

    public static List<String> expand(String list) {
        List<String> hosts = new ArrayList<>();
        int start = 0;
        boolean inBrackets = false;
        for (int i = 0; i <= list.length(); i++) {
            char c = i < list.length() ? list.charAt(i) : ',';
            if (c == '[' || c == ']') {
                if (inBrackets == (c == '[')) {
                    throw bad(list, "its brackets do not pair up");
                }
                inBrackets = !inBrackets;
            } else if (!inBrackets && (c == ',' || Character.isWhitespace(c))) {
                if (i > start) {
                    hosts.addAll(expandTerm(list.substring(start, i), list));
                    checkSize(hosts.size(), list);
                }
                start = i + 1;
            }
        }
        if (inBrackets) {
            throw bad(list, "a '[' is never closed");
        }
        return hosts;
    }

    /** The same text, once it is known to be a host list. */
    public static String checked(String list) {
        expand(list);
        return list;
    }

    private static List<String> expandTerm(String term, String list) {
        List<String> names = List.of("");
        int at = 0;
        for (int open = term.indexOf('['); open >= 0; open = term.indexOf('[', at)) {
            int close = term.indexOf(']', open);
            names = product(names, term.substring(at, open), numbers(term.substring(open + 1, close), list), list);
            at = close + 1;
        }
        return at == term.length() ? names : product(names, term.substring(at), List.of(""), list);
    }

    private static List<String> product(List<String> heads, String middle, List<String> tails, String list) {
        checkSize((long) heads.size() * tails.size(), list);
        List<String> names = new ArrayList<>(heads.size() * tails.size());
        for (String head : heads) {
            String prefix = head.concat(middle);
            for (String tail : tails) {
                names.add(prefix.concat(tail));
            }
        }
        return names;
    }

    private static List<String> numbers(String ranges, String list) {
        List<String> numbers = new ArrayList<>();
        for (String part : ranges.split(",", -1)) {
            String range = part.strip();
            int dash = range.indexOf('-');
            int width = dash < 0 ? range.length() : dash;
            long low = number(range, 0, width);
            long high = dash < 0 ? low : number(range, dash + 1, range.length());
            if (low >= 0 && high >= 0) {
                if (high < low) {
                    throw bad(list, "the range " + part + " runs backwards");
                }
                checkSize(numbers.size() + high - low + 1, list);

                for (long number = low; number <= high; number++) {
                    numbers.add(padded(number, width));
                }
                continue;
            }
            Matcher box = BOX.matcher(part.strip());
            if (box.matches() && box.group(1).length() == box.group(2).length()) {
                numbers.addAll(box(box.group(1), box.group(2), list));
                checkSize(numbers.size(), list);
            } else if (MIDPLANE.matcher(part.strip()).matches()) {
                numbers.add(part.strip());
            } else {
                throw bad(list, "'" + part + "' is not a number or a range");
            }
        }
        return numbers;
    }

    /** Negative unless that part of the text is a plain number. */
    private static long number(String text, int from, int to) {
        if (to == from || to - from > MOST_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            char digit = text.charAt(at);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            value = 10 * value + (digit - '0');
        }
        return value;
    }

    private static List<String> box(String low, String high, String list) {
        List<String> names = List.of("");
        for (int axis = 0; axis < low.length(); axis++) {
            List<String> digits = IntStream.rangeClosed(
                            Character.digit(low.charAt(axis), 36), Character.digit(high.charAt(axis), 36))
                    .mapToObj(digit -> Integer.toString(digit, 36).toUpperCase(Locale.ROOT))
                    .toList();
            if (digits.isEmpty()) {
                throw bad(list, "the box " + low + "x" + high + " runs backwards");
            }
            names = product(names, "", digits, list);
        }
        return names;
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() >= width
                ? digits
                : "0".repeat(width - digits.length()).concat(digits);
    }

    private static void checkSize(long count, String list) {
        if (count > MOST_HOSTS) {
            throw bad(list, String.format(Locale.ROOT, "it names more than %,d hosts", MOST_HOSTS));
        }
    }

    private static BadInputException bad(String list, String cause) {
        String shown = list.length() > 80 ? list.substring(0, 80) + "..." : list;
        return new BadInputException("'" + shown + "' is not a host list: " + cause);
    }
}
