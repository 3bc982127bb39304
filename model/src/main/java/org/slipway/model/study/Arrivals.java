package org.slipway.model.study;

import java.util.List;
import org.slipway.model.workload.Job;

/** A source of jobs that have not been submitted yet. */
interface Arrivals {
    /** Copies of other jobs, submitted after one time and up to another, in any order and under any ids. */
    List<Job> between(long from, long until, int seed);

    /** Completes "New jobs arrive …". */
    String manner();
}
