package org.slipway.model.time;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.message.BadInputException;

class PrintedTimesTest {
    @Test
    void whatIsPrintedIsReadBack() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            long time = random.nextLong(-100 * Times.YEAR, 500 * Times.YEAR);
            assertEquals(time, PrintedTimes.stamp(TimeBase.CALENDAR.format(time)));
            long length = random.nextLong(i % 2 == 0 ? Times.DAY : 20 * Times.YEAR);
            assertEquals(length, PrintedTimes.clock(Durations.clock(length)));
        }
    }

    @Test
    void aDateOfATraceCountsFromItsOrigin() {
        assertEquals(86_300, new TimeBase(true, 100).parse("1970-01-02T00:00:00"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-29T00:00:00",
                "2026-13-01T00:00:00",
                "2026-01-00T00:00:00",
                "2026-01-01T24:00:00",
                "2026-01-01T00:60:00",
                "2026-01-01T00:00:60",
                "2026-01-01T00-00:00",
                "20x6-01-01T00:00:00"
            })
    void aTimeThatDoesNotExistIsRefused(String text) {
        assertThrows(BadInputException.class, () -> TimeBase.CALENDAR.parse(text));
    }

    @ParameterizedTest
    @CsvSource({"48:00:00, 172800", "100:00:00, 360000", "1-00:90:00, 91800", "10-02:30, 873000"})
    void otherClocksAreStillRead(String text, long seconds) {
        assertEquals(seconds, Durations.parse(text, 1));
    }
}
