package org.slipway.model.study;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A job of a history, with the start that it really got. */
public record Recorded(Job job, long start) {
    /** In order of submission, without those whose wait is not known. */
    public static List<Recorded> of(List<Job> jobs, List<Long> waits) {
        return IntStream.range(0, Math.min(jobs.size(), waits.size()))
                .filter(i -> waits.get(i) >= 0)
                .mapToObj(i -> new Recorded(jobs.get(i), jobs.get(i).submit() + waits.get(i)))
                .sorted(Comparator.comparingLong(Recorded::submit))
                .toList();
    }

    public long submit() {
        return job.submit();
    }

    public long waited() {
        return start - job.submit();
    }

    public boolean finished() {
        return job.runTime() != Times.NONE;
    }

    /** At its limit, if the history ends first. */
    public long end() {
        return start + (finished() ? job.runTime() : job.limit());
    }
}
