package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.dmfs.rfc5545.DateTime;
import org.dmfs.rfc5545.recur.InvalidRecurrenceRuleException;
import org.dmfs.rfc5545.recur.RecurrenceRule;
import org.dmfs.rfc5545.recur.RecurrenceRuleIterator;
import org.slipway.model.message.BadInputException;
import org.slipway.model.workload.AdvanceReservation;

/** Reads the {@code reserve_rrule} of a standing reservation. */
final class Recurrence {
    private Recurrence() {}

    /** The starts that follow one occurrence. The server has counted them, so the rule's own end is not needed. */
    static List<Long> after(long start, String rule, int count) {
        String endless = Stream.of(StringUtils.split(rule, ';'))
                .filter(part -> !part.matches("(?i)(COUNT|UNTIL)=.*"))
                .collect(Collectors.joining(";"));
        List<Long> starts = new ArrayList<>();
        try {
            RecurrenceRuleIterator all =
                    new RecurrenceRule(endless).iterator(new DateTime(null, TimeUnit.SECONDS.toMillis(start)));
            while (starts.size() < Math.min(count, AdvanceReservation.MOST_OCCURRENCES - 1) && all.hasNext()) {
                long next = TimeUnit.MILLISECONDS.toSeconds(all.nextMillis());
                if (next > start) {
                    starts.add(next);
                }
            }
        } catch (InvalidRecurrenceRuleException | IllegalArgumentException | IllegalStateException e) {
            throw new BadInputException(
                    "'" + rule + "' is not a recurrence rule such as FREQ=WEEKLY;BYDAY=MO;COUNT=10", e);
        }
        return starts;
    }
}
