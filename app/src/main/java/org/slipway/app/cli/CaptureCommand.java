package org.slipway.app.cli;

import java.nio.file.Path;
import org.slipway.model.io.Capture;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs the scheduler's read-only queries, here or over ssh, and saves what they print.")
final class CaptureCommand implements Runnable {
    @Mixin
    private final Console console = new Console();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "A new or empty folder.")
    private Path output = Path.of("");

    @Option(names = "--ssh", paramLabel = "HOST", description = "A login node, as your ssh knows it.")
    private String host = "";

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "For each capture; by default, ${DEFAULT-VALUE}.")
    private String timeout = Durations.exact(Capture.USUAL_TIMEOUT);

    @Option(
            names = "--every",
            paramLabel = "DURATION",
            description = "Repeats at this interval, with a folder in DIR for each capture.")
    private String every = "";

    @Option(
            names = "--count",
            paramLabel = "COUNT",
            description = "How many captures to take; by default one or, with --every, until it is stopped.")
    private int count;

    @Override
    public void run() {
        long interval =
                every.isEmpty() ? 5 * Times.MINUTE : BadInputException.in("--every", () -> Durations.parse(every, 1));
        Capture.on(host, BadInputException.in("--timeout", () -> Durations.parse(timeout, 1)))
                .repeat(
                        output,
                        count != 0 ? count : every.isEmpty() ? 1 : Integer.MAX_VALUE,
                        interval,
                        share -> {},
                        taken -> {
                            console.say(taken.folder().toString());
                            console.out().flush();
                            if (!taken.missing().isEmpty()) {
                                console.warn("These gave nothing, which is usual where they are not in use: "
                                        + String.join(", ", taken.missing()));
                            }
                        });
    }
}
