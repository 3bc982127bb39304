package org.slipway.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.Arrival;
import org.slipway.model.io.Capture;
import org.slipway.model.io.SshLogin;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.Summary;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs the scheduler's read-only queries, here or over ssh, and saves what they print.")
final class CaptureCommand implements Callable<Integer> {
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

    @Option(
            names = "--slip",
            paramLabel = "DURATION",
            description = "In a series, flags a promise that slips by more than this; by default, ${DEFAULT-VALUE}.")
    private String slip = Durations.exact(Arrival.USUAL_SLIP);

    @Option(
            names = "--history",
            paramLabel = "DURATION",
            description = "Also takes so much of Slurm's accounting, such as 30d, to replay from DIR/history.")
    private String history = "";

    private @Nullable Input known;
    private boolean anyFailed;

    @Override
    public Integer call() {
        long interval =
                every.isEmpty() ? 5 * Times.MINUTE : BadInputException.in("--every", () -> Durations.parse(every, 1));
        long patience = BadInputException.in("--timeout", () -> Durations.parse(timeout, 1));
        long allowed = BadInputException.in("--slip", () -> Durations.parse(slip, 1));
        int times = count != 0 ? count : every.isEmpty() ? 1 : Integer.MAX_VALUE;
        if (!history.isEmpty() && times != 1) {
            throw new BadInputException("--history", "it goes with one capture, and not with a series");
        }
        try (SshLogin login =
                host.isEmpty() || times == 1 ? null : new SshLogin(List.of("ssh"), host, interval + patience)) {
            Capture capture = login == null ? Capture.on(host, patience) : login.capture(patience);
            withHistory(capture)
                    .repeat(
                            output,
                            times,
                            interval,
                            share -> {},
                            taken -> {
                                announce(taken);
                                if (times > 1) {
                                    follow(taken.folder(), allowed);
                                }
                            },
                            cause -> {
                                anyFailed = true;
                                console.warn("slipway: " + cause);
                            });
        }
        return anyFailed ? SlipwayCommand.BAD_INPUT : 0;
    }

    private Capture withHistory(Capture capture) {
        return history.isEmpty()
                ? capture
                : BadInputException.in("--history", () -> capture.withHistory(Durations.parse(history, Times.DAY)));
    }

    private void announce(Capture.Taken taken) {
        console.say(taken.folder().toString());
        console.out().flush();
        if (!taken.missing().isEmpty() && known == null) {
            console.warn("These gave nothing, which is usual where they are not in use: "
                    + String.join(", ", taken.missing()));
        }
    }

    /** A capture that cannot be read is kept all the same. */
    private void follow(Path folder, long allowed) {
        try {
            Arrival arrival = known == null ? Arrival.first(folder) : Arrival.after(known, folder, allowed);
            known = arrival.input().withOthers(List.of());
            console.warn(Summary.of(known));
            arrival.slips().forEach(console::warn);
        } catch (BadInputException e) {
            console.warn("slipway: " + e.getMessage());
        }
    }
}
