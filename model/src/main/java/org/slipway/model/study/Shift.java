package org.slipway.model.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * A task that both of two runs have, and that had not started at the snapshot's time.
 *
 * @param task its number in the second run
 * @param before its start in the first, or {@link Times#NONE} if it never starts
 */
public record Shift(int task, String id, Job job, long before, long after) {
    /** Every such task, matched by id. */
    static List<Shift> between(Run before, Run after) {
        Map<String, Integer> numbers = new HashMap<>();
        List<Shift> shifts = new ArrayList<>();
        for (int task = 0; task < after.tasks().count(); task++) {
            String id = after.tasks().id(task);
            boolean sameNumber =
                    task < before.tasks().count() && before.tasks().id(task).equals(id);
            if (!sameNumber && numbers.isEmpty()) {
                IntStream.range(0, before.tasks().count())
                        .forEach(other -> numbers.put(before.tasks().id(other), other));
            }
            int other = sameNumber ? task : numbers.getOrDefault(id, -1);
            Job job = after.tasks().recordOf(task);
            if (other >= 0 && job.running() == null) {
                // Under another load the same arrival comes at another time, and it is its wait that counts.
                long offset = job.submit() - before.tasks().recordOf(other).submit();
                long start = before.start(other) == Times.NONE ? Times.NONE : before.start(other) + offset;
                shifts.add(new Shift(task, id, job, start, after.start(task)));
            }
        }
        return shifts;
    }

    static int count(List<Shift> shifts, LongPredicate delay) {
        return (int) shifts.stream().mapToLong(Shift::delay).filter(delay).count();
    }

    public boolean startsInBoth() {
        return before != Times.NONE && after != Times.NONE;
    }

    /** How much later it starts; {@link Times#FOREVER}, with a sign, if it starts in only one run. */
    public long delay() {
        return startsInBoth()
                ? after - before
                : before == after ? 0 : after == Times.NONE ? Times.FOREVER : -Times.FOREVER;
    }

    /** As far as is known at a time, when a task that has not started yet has waited until then. */
    Shift asOf(long time) {
        if (before == Times.NONE) {
            return this;
        }
        return new Shift(task, id, job, Math.min(before, time), after == Times.NONE ? time : Math.min(after, time));
    }
}
