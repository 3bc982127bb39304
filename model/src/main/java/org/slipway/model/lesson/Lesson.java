package org.slipway.model.lesson;

import java.util.List;
import java.util.Optional;
import org.slipway.model.scenario.Input;

/** A scenario, and steps that explain it or ask about it. The source is its file, for messages. */
public record Lesson(String source, String title, String summary, Input input, List<Step> steps) {
    /** A text of the file, with the line that it is on. */
    public record Text(String text, int line) {
        public boolean isEmpty() {
            return text.isEmpty();
        }
    }

    /** The parts of the window that a step can point at. */
    public enum Part {
        CHART,
        METRICS,
        PLAYHEAD,
        COMMAND,
        POLICY,
        MACHINE,
        INSPECTOR,
        QUEUE,
        SLIPPAGE,
        STEPS,
        IDLE,
        FINDINGS,
        FAULTS
    }

    /**
     * With an answer it asks for a prediction, with a goal for an action, and with neither it only explains.
     *
     * @param setting the key of the one that is pointed at in the policy, or empty
     * @param explain the part to point at once the step is answered
     * @param forecast whether the chart shows the forecast, and not the plan, wherever that gives no answer away
     * @param columns the keys of those that the list of jobs shows
     * @param reset whether it begins from the lesson's own scenario, and not where the last step ended
     * @param before the commands that are given as it begins
     * @param after those that a prediction is about, or that solve a task
     * @param claims what the texts assert, as conditions on the step's end
     */
    public record Step(
            Text say,
            Optional<Part> point,
            String setting,
            Optional<Part> explain,
            boolean forecast,
            List<Text> columns,
            Text select,
            Text at,
            boolean reset,
            List<Text> before,
            Text question,
            Text answer,
            List<Text> goal,
            List<Text> after,
            Text hint,
            Text then,
            List<Text> claims) {}
}
