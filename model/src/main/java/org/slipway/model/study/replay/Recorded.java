package org.slipway.model.study.replay;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A job of a history, with the start that it really got. */
public record Recorded(Job job, long start) {
    /** In order of submission, without those whose wait is not known. */
    static List<Recorded> of(Snapshot base, Past past) {
        List<Recorded> all = IntStream.range(
                        0, Math.min(base.jobs().size(), past.waits().size()))
                .filter(i -> past.waits().get(i) >= 0 && base.jobs().get(i).runTime() != Times.NONE)
                .mapToObj(i -> new Recorded(
                        base.jobs().get(i),
                        base.jobs().get(i).submit() + past.waits().get(i)))
                .sorted(Comparator.comparingLong(Recorded::submit))
                .toList();
        if (all.isEmpty()) {
            throw new BadInputException(
                    "this is no history with recorded starts; open the output of sacct, with Submit, Start and End, and no queue");
        }
        return all;
    }

    long submit() {
        return job.submit();
    }

    long waited() {
        return start - job.submit();
    }

    long end() {
        return start + job.runTime();
    }
}
