package org.slipway.model.io.trace;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/** Reads numbers as spreadsheets write them. One number of a file that shows its decimal mark settles it for all. */
final class Numbers {
    private static final Pattern PLAIN = Pattern.compile("\\d{1,18}(?:\\.\\d{1,30})?(?:[eE][+-]?\\d{1,2})?");
    private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2}([.,])\\d{3}");
    private static final Pattern GROUPED =
            Pattern.compile("([1-9]\\d{0,2}([.,'’\\h])(?:\\d{3}\\2|\\d\\d,){0,5}\\d{3})(?:(?!\\2)([.,])(\\d{1,30}))?");
    private static final Pattern FRACTION = Pattern.compile("\\d{0,18}([.,])\\d{1,30}(?:[eE][+-]?\\d{1,2})?");

    private final Set<String> decimalMarks = new HashSet<>();
    private final char separator;

    Numbers(Stream<String> sample, char separator) {
        this.separator = separator;
        sample.map(String::strip).filter(EITHER.asMatchPredicate().negate()).forEach(this::learn);
    }

    private void learn(String cell) {
        Matcher grouped = GROUPED.matcher(cell);
        Matcher fraction = FRACTION.matcher(cell);
        if (fraction.matches()) {
            decimalMarks.add(fraction.group(1));
        } else if (grouped.matches() && grouped.group(3) != null) {
            decimalMarks.add(grouped.group(3));
        } else if (grouped.matches() && ".,".contains(grouped.group(2))) {
            decimalMarks.add(grouped.group(2).equals(".") ? "," : ".");
        }
    }

    static boolean isNumber(String text) {
        return PLAIN.matcher(text).matches()
                || FRACTION.matcher(text).matches()
                || GROUPED.matcher(text).matches();
    }

    double decimal(String text) {
        Matcher either = EITHER.matcher(text);
        if (either.matches() && decimalMarks.size() != 1) {
            throw new BadInputException("'" + text
                    + "' could be thousands or a fraction; write it with no separator, or with fewer decimals");
        }
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches() && !(either.matches() && decimalMarks.contains(either.group(1)))) {
            return Double.parseDouble(
                    grouped.group(1).replaceAll("\\D", "") + "." + requireNonNullElse(grouped.group(4), "0"));
        }
        if (!isNumber(text)) {
            throw new BadInputException("'" + text + "' is not a number");
        }
        return Double.parseDouble(text.replace(',', '.'));
    }

    long whole(String text) {
        // A count has no fraction, so only one such as 8.000 is in doubt, and not 8,000 in a file of commas.
        boolean thousands = decimalMarks.size() != 1
                && EITHER.matcher(text).matches()
                && (!text.endsWith("000") || text.indexOf(separator) >= 0);
        double value = thousands ? Double.parseDouble(text.replaceAll("\\D", "")) : isNumber(text) ? decimal(text) : -1;
        if (value < 0 || value != Math.rint(value)) {
            throw new BadInputException("'" + text + "' is not a whole number");
        }
        return (long) value;
    }
}
