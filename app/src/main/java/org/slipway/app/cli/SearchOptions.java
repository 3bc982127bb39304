package org.slipway.app.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slipway.model.study.Trials;
import picocli.CommandLine.Option;

/** Where a search runs its scenarios: on the cores here, or as a job array. */
final class SearchOptions {
    @Option(names = "--threads", paramLabel = "COUNT", description = "By default, one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--array",
            paramLabel = "FOLDER",
            description = "Runs nothing, and writes the study and the batch script of a job array into this folder.")
    @Nullable
    Path array;

    @Option(
            names = "--program",
            paramLabel = "PATH",
            description = "Slipway on the compute nodes; by default, ${DEFAULT-VALUE}.")
    String program = "slipway";

    @Option(
            names = "--merge",
            description =
                    "Goes on from that array's results, or names the shards that are missing. INPUT is the folder.")
    boolean merge;

    Trials trials(Console console) {
        return new Trials(threads, console.trials().progress(), console.runs);
    }
}
