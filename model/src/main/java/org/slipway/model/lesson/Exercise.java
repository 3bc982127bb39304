package org.slipway.model.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.TimeBase;

/** A step of a lesson with its scenario worked out, its texts filled in and its answer known. */
public final class Exercise {
    /** Whether a try is right, and what to say to it. A {@code revealed} answer is right, but was not earned. */
    public record Verdict(boolean right, String text, boolean revealed) {
        public Verdict(boolean right, String text) {
            this(right, text, false);
        }
    }

    private final String source;
    private final Lesson.Step step;
    private final Expressions beginning;
    private final Expressions end;
    private final Optional<Value> answer;
    private final List<String> texts;

    private Exercise(Lesson lesson, Lesson.Step step, Scenario from) {
        source = lesson.source();
        this.step = step;
        Scenario scenario = given(step.before(), from);
        long now = scenario.base().now();
        TimeBase clock = scenario.base().timeBase();
        long usual = lesson.input().observations().focus().at();
        long at = Math.max(now, step.at().isEmpty() ? usual : located(step.at(), text -> clock.parse(text, now)));
        Situation entry = new Situation(scenario, at);
        beginning = new Expressions(entry, entry);
        end = new Expressions(entry, step.after().isEmpty() ? entry : new Situation(given(step.after(), scenario), at));
        answer = step.answer().isEmpty() ? Optional.empty() : Optional.of(located(step.answer(), end::value));
        texts = List.of(
                located(step.say(), beginning::fill),
                located(step.question(), beginning::fill),
                located(step.hint(), beginning::fill),
                located(step.then(), end::fill));
        Stream.concat(step.goal().stream(), step.claims().stream())
                .forEach(condition -> located(condition, end::failure));
        if (!step.select().isEmpty()) {
            located(step.select(), scenario.edited()::job);
        }
    }

    /** Each step begins where the one before it ends when it is solved as the lesson has it. */
    public static List<Exercise> of(Lesson lesson) {
        List<Exercise> exercises = new ArrayList<>();
        for (Lesson.Step step : lesson.steps()) {
            boolean afresh = step.reset() || exercises.isEmpty();
            Scenario from = afresh
                    ? lesson.input().scenario()
                    : exercises.get(exercises.size() - 1).solved();
            exercises.add(new Exercise(lesson, step, from));
        }
        return exercises;
    }

    private <T> T located(Lesson.Text text, Function<String, T> work) {
        return new Location(source, text.line()).check(() -> work.apply(text.text()));
    }

    private Scenario given(List<Lesson.Text> commands, Scenario from) {
        Scenario scenario = from;
        for (Lesson.Text command : commands) {
            Scenario before = scenario;
            scenario = located(command, text -> before.withAll(Commands.parse(text, before)));
        }
        return scenario;
    }

    public Lesson.Step step() {
        return step;
    }

    public Scenario scenario() {
        return beginning.is().scenario();
    }

    public Scenario solved() {
        return end.is().scenario();
    }

    public long at() {
        return beginning.is().at();
    }
    /** When the last job ends, before the step or after it. */
    public long finish() {
        return Math.max(beginning.is().finish(), end.is().finish());
    }

    public String say() {
        return texts.get(0);
    }

    public String question() {
        return texts.get(1);
    }

    public String hint() {
        return texts.get(2);
    }

    public String then() {
        return texts.get(3);
    }

    /** Present for a prediction. */
    public Optional<Value> answer() {
        return answer;
    }

    /** What would give a prediction's answer away. */
    public Optional<Secret> secret() {
        return answer.map(known -> Secret.of(step.answer().text(), beginning, known));
    }

    public boolean isTask() {
        return !step.goal().isEmpty();
    }

    /** Judges a prediction. */
    public Verdict judge(String typed) {
        Value known = answer.orElseThrow();
        try {
            return known.against(known.read(typed, scenario().base())) == 0
                    ? new Verdict(true, then())
                    : new Verdict(false, ("Not quite. " + hint()).strip());
        } catch (BadInputException e) {
            return new Verdict(false, "Answer with " + known.kind().form() + ".");
        }
    }

    /** Judges a task by running the learner's scenario, so any edits that reach the goal will do. */
    public Verdict judge(Scenario tried) {
        try {
            Expressions outcome = new Expressions(beginning.is(), new Situation(tried, at()));
            return step.goal().stream()
                    .flatMap(goal -> outcome.failure(goal.text()).stream())
                    .findFirst()
                    .map(failure -> new Verdict(false, ("Not yet: " + failure + ". " + hint()).strip()))
                    .orElseGet(() -> new Verdict(true, outcome.fill(step.then().text())));
        } catch (BadInputException e) {
            return new Verdict(false, "Not this way: " + e.getMessage() + ". Edit > Undo takes that back.");
        }
    }

    /** Where the engine does not bear the step out, each with its line. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        Stream.concat(step.goal().stream(), step.claims().stream())
                .forEach(condition -> end.failure(condition.text())
                        .ifPresent(failure -> faults.add(source + ":" + condition.line() + ": '" + condition.text()
                                + "' does not hold: " + failure)));
        if (isTask() && judge(scenario()).right()) {
            faults.add(source + ":" + step.question().line() + ": the goal is reached with nothing done");
        }
        return faults;
    }

    /** The numbers in its texts that the engine has not given, each with its line. */
    public List<String> unchecked() {
        return Stream.of(step.say(), step.question(), step.hint(), step.then())
                .flatMap(text -> beginning.unchecked(text.text()).stream()
                        .map(number -> source + ":" + text.line() + ": " + number + " does not come from the engine"))
                .toList();
    }
}
