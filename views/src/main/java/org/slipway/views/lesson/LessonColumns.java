package org.slipway.views.lesson;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.lesson.Lesson;
import org.slipway.model.message.Location;
import org.slipway.views.queue.JobColumn;

/** The columns that the list of jobs has in a step of a lesson. */
public final class LessonColumns {
    private static final List<JobColumn> USUAL =
            List.of(JobColumn.PLACE, JobColumn.JOB, JobColumn.SIZE, JobColumn.LIMIT);
    /** They hold most answers, so they come once there is none to keep. */
    private static final List<JobColumn> ANSWERS = List.of(JobColumn.STATE, JobColumn.START, JobColumn.FORECAST);

    private LessonColumns() {}

    /** Refuses a lesson that names a column that there is not, with its line. */
    public static void check(Lesson lesson) {
        lesson.steps().forEach(step -> of(lesson, step, true));
    }

    static List<JobColumn> of(Lesson lesson, Lesson.Step step, boolean asking) {
        Stream<JobColumn> named = step.columns().stream()
                .map(key -> new Location(lesson.source(), key.line()).check(() -> JobColumn.ofKey(key.text())));
        return Stream.concat(
                        step.columns().isEmpty() ? USUAL.stream() : named, asking ? Stream.empty() : ANSWERS.stream())
                .distinct()
                .toList();
    }
}
