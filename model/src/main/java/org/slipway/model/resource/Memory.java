package org.slipway.model.resource;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.message.BadInputException;

/** Reads and writes amounts of memory. A megabyte is 2^20 bytes. */
public final class Memory {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) ?([KMGTP]?)(?:I?B)?");
    private static final String UNITS = "KMGTP";
    private static final double MOST_MB = 1L << 40;

    private Memory() {}

    /** Megabytes from {@code 4000}, {@code 4000M} or {@code 62.5G}. */
    public static long parse(String text) {
        Matcher amount = AMOUNT.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (amount.matches()) {
            int power = amount.group(2).isEmpty() ? 0 : UNITS.indexOf(amount.group(2)) - 1;
            double megabytes = Double.parseDouble(amount.group(1)) * Math.pow(1024, power);
            if (megabytes <= MOST_MB) {
                return Math.round(megabytes);
            }
        }
        throw new BadInputException("'" + text + "' is not an amount of memory; write 4000M or 64G");
    }

    public static String exact(long megabytes) {
        return megabytes > 0 && megabytes % 1024 == 0 ? megabytes / 1024 + "G" : megabytes + "M";
    }

    public static String brief(long megabytes) {
        if (megabytes < 1024) {
            return megabytes + " MB";
        }
        boolean tera = megabytes >= 1024 * 1024;
        String number = String.format(Locale.ROOT, "%.1f", megabytes / (tera ? 1024.0 * 1024 : 1024.0));
        return number.replace(".0", "") + (tera ? " TB" : " GB");
    }
}
