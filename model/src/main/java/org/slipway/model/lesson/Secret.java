package org.slipway.model.lesson;

import java.util.Set;
import org.slipway.model.message.BadInputException;

/**
 * What the window keeps back while a question is open.
 *
 * @param quantity the name of the one that is asked for, such as {@code start} or {@code meanWait}
 * @param job the id of the job whose promise would give the answer away, or empty
 * @param forecast whether the forecast would
 */
public record Secret(String quantity, String job, boolean forecast) {
    private static final Set<String> OF_A_START = Set.of("start", "end", "wait", "promise");
    private static final Set<String> OF_THE_PLAYHEAD = Set.of(
            "now",
            "machine",
            "idle",
            "largest",
            "limit",
            "reason",
            "slips",
            "cause",
            "believed",
            "cost",
            "finding",
            "setting",
            "fits");

    /** The scenario as the step begins gives nothing away if the commands that the question supposes change the answer. */
    static Secret of(String asked, Expressions beginning, Value answer) {
        String[] words = asked.strip().replaceFirst("^was ", "").split("[\\s<>=!]+", -1);
        String quantity = words[0];
        boolean showing = isAlready(beginning, asked, answer);
        // A condition is no reading of the chart, and often speaks of a promise that must be seen.
        boolean ofAStart = words.length == 2 && OF_A_START.contains(quantity);
        String job = showing && ofAStart ? words[1] : "";
        if (showing && quantity.equals("next")) {
            job = answer.text();
        }
        return new Secret(quantity, job, showing && !OF_THE_PLAYHEAD.contains(quantity));
    }

    private static boolean isAlready(Expressions beginning, String asked, Value answer) {
        try {
            return beginning.value(asked).text().equals(answer.text());
        } catch (BadInputException e) {
            // It asks about a job that the supposed commands submit.
            return false;
        }
    }
}
