package org.slipway.model.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads the two forms that fill a scheduler's files by the million. Any other text gives {@link Times#NONE}. */
final class PrintedTimes {
    private static final int STAMP = "2026-03-01T14:58:48".length();
    private static final int CLOCK = "12:00:00".length();
    private static final int MOST_DAYS = "9999-".length();

    private PrintedTimes() {}

    /** The seconds since 1970 of {@code 2026-03-01T14:58:48}. */
    static long stamp(String text) {
        if (text.length() != STAMP || text.charAt(4) != '-' || text.charAt(7) != '-' || text.charAt(10) != 'T') {
            return Times.NONE;
        }
        int year = digits(text, 0, 4);
        int month = digits(text, 5, 7);
        int day = digits(text, 8, 10);
        int time = timeOfDay(text, 11);
        boolean exists = year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return exists && time >= 0 ? LocalDate.of(year, month, day).toEpochDay() * Times.DAY + time : Times.NONE;
    }

    /** The seconds in {@code 12:00:00} or {@code 1-12:00:00}. */
    static long clock(String text) {
        int from = text.length() - CLOCK;
        if (from != 0 && (from < 2 || from > MOST_DAYS || text.charAt(from - 1) != '-')) {
            return Times.NONE;
        }
        int days = digits(text, 0, from - 1);
        int time = timeOfDay(text, from);
        return days >= 0 && time >= 0 ? days * Times.DAY + time : Times.NONE;
    }

    private static int timeOfDay(String text, int from) {
        int hour = digits(text, from, from + 2);
        int minute = digits(text, from + 3, from + 5);
        int second = digits(text, from + 6, from + 8);
        boolean formed = text.charAt(from + 2) == ':' && text.charAt(from + 5) == ':' && (hour | minute | second) >= 0;
        return formed && hour < 24 && minute < 60 && second < 60 ? (hour * 60 + minute) * 60 + second : -1;
    }

    /** Negative if there is anything else. */
    private static int digits(String text, int from, int to) {
        int value = 0;
        for (int at = from; at < to; at++) {
            char digit = text.charAt(at);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            value = 10 * value + (digit - '0');
        }
        return value;
    }
}
