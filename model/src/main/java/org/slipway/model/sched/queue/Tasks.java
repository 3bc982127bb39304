package org.slipway.model.sched.queue;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.slipway.model.message.BadInputException;
import org.slipway.model.workload.Job;

/**
 * A scenario's jobs, then those of its continuing load, with their tasks numbered in that order. Numbers can differ between scenarios, where ids do not.
 */
public final class Tasks {
    public static final int MOST = 20_000_000;

    private final Job[] byNumber;
    private final int[] firstTasks;

    public Tasks(List<Job> jobs) {
        byNumber = jobs.toArray(Job[]::new);
        firstTasks = new int[jobs.size() + 1];
        for (int job = 0; job < jobs.size(); job++) {
            firstTasks[job + 1] = firstTasks[job] + jobs.get(job).taskCount();
            if (firstTasks[job + 1] > MOST) {
                throw new BadInputException(
                        String.format(Locale.ROOT, "the jobs have more than %,d tasks in all", MOST));
            }
        }
    }

    public List<Job> jobs() {
        return Collections.unmodifiableList(Arrays.asList(byNumber));
    }

    public Job job(int job) {
        return byNumber[job];
    }

    public int count() {
        return firstTasks[byNumber.length];
    }

    public int first(int job) {
        return firstTasks[job];
    }

    /** The number of the job that a task belongs to. */
    public int jobOf(int task) {
        if (count() == byNumber.length) {
            return task;
        }
        int found = Arrays.binarySearch(firstTasks, task);
        return found >= 0 ? found : -found - 2;
    }

    /** The job that a task belongs to. */
    public Job recordOf(int task) {
        return job(jobOf(task));
    }

    public String id(int task) {
        int job = jobOf(task);
        return job(job).taskId(task - first(job));
    }
}
