package org.slipway.model.io.slurm.commands;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slipway.model.message.BadInputException;

/** The options that were given to {@code sbatch}, by their long names. One that takes no value has an empty one. */
record SbatchOptions(Map<String, String> values) {
    boolean has(String option) {
        return values.containsKey(option);
    }

    String text(String option) {
        return values.getOrDefault(option, "");
    }

    <T> T read(String option, Function<String, T> reader, T fallback) {
        return has(option) ? BadInputException.about("--" + option, () -> reader.apply(text(option))) : fallback;
    }

    /** Empty if it is not given. */
    String oneOf(String option, String... choices) {
        if (has(option) && !List.of(choices).contains(text(option))) {
            throw new BadInputException(
                    "--" + option + "=" + text(option) + " is not modelled; it can be " + String.join(" or ", choices));
        }
        return text(option);
    }
}
