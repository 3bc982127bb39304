package org.slipway.model.schedulers.slurm.settings;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import org.slipway.model.time.Times;

/** How often all usage is forgotten: at the midnight that begins a day, a Sunday, a month, a quarter or a year. */
public enum UsageReset {
    NONE,
    DAILY,
    WEEKLY,
    MONTHLY,
    QUARTERLY,
    YEARLY;

    /** The first after a time, or {@link Times#FOREVER}. */
    public long after(long time) {
        if (this == NONE) {
            return Times.FOREVER;
        }
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(time, Times.DAY));
        LocalDate next = switch (this) {
            case WEEKLY -> day.with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
            case MONTHLY -> day.withDayOfMonth(1).plusMonths(1);
            case QUARTERLY -> day.withDayOfMonth(1).plusMonths(3 - (day.getMonthValue() - 1L) % 3);
            case YEARLY -> day.withDayOfYear(1).plusYears(1);
            default -> day.plusDays(1);
        };
        return next.toEpochDay() * Times.DAY;
    }
}
