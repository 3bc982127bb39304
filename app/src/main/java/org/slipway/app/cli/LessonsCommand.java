package org.slipway.app.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.lesson.Exercise;
import org.slipway.model.lesson.Lesson;
import org.slipway.model.lesson.Lessons;
import org.slipway.model.lesson.Value;
import org.slipway.model.report.Rows;
import org.slipway.views.lesson.LessonColumns;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Lists the lessons, or plays their answers through the engine.")
final class LessonsCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description = "A lesson's file, or the name of one that is built in; by default, all of those.")
    private List<String> locations = new ArrayList<>();

    @Option(names = "--check", description = "Exits with 1 if the engine does not bear a lesson out.")
    private boolean check;

    @Option(names = "--print", description = "Prints each step with its numbers and its answer, as a handout.")
    private boolean print;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table, csv or json.")
    private Rows.Format format = Rows.Format.TABLE;

    @Mixin
    private final Console console = new Console();

    @Override
    public Integer call() throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        boolean failed = false;
        for (String location : locations.isEmpty() ? Lessons.BUILT_IN : locations) {
            Lesson lesson = Lessons.open(location);
            LessonColumns.check(lesson);
            List<Exercise> exercises = check || print ? Exercise.of(lesson) : List.of();
            List<String> faults = exercises.stream()
                    .flatMap(exercise -> exercise.faults().stream())
                    .toList();
            faults.forEach(console::warn);
            exercises.stream()
                    .flatMap(exercise -> exercise.unchecked().stream())
                    .forEach(number -> console.warn("warning: " + number));
            failed |= !faults.isEmpty();
            rows.add(List.of(
                    location,
                    lesson.title(),
                    lesson.steps().size(),
                    lesson.steps().stream()
                            .filter(step -> !step.question().isEmpty())
                            .count(),
                    !check ? "" : faults.isEmpty() ? "passed" : "failed",
                    lesson.summary()));
            if (print) {
                console.say("# " + lesson.title() + "\n");
                exercises.forEach(this::print);
            }
        }
        if (!print) {
            console.print(
                    "lessons",
                    Rows.of(List.of("lesson", "title", "steps", "questions", "check", "summary"), rows),
                    format);
        }
        return check && failed ? 1 : 0;
    }

    private void print(Exercise exercise) {
        String solution = exercise.answer()
                .map(Value::text)
                .orElseGet(() ->
                        exercise.step().after().stream().map(Lesson.Text::text).collect(Collectors.joining("; ")));
        Stream.of(exercise.say(), exercise.question(), solution.isEmpty() ? "" : "Answer: " + solution, exercise.then())
                .filter(text -> !text.isEmpty())
                .forEach(console::say);
        console.say("");
    }
}
