package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slipway.app.work.Opening;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.Rows;
import org.slipway.model.sim.Run;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A subcommand that works on an input. */
abstract class InputCommand implements Callable<Integer> {
    @Parameters(paramLabel = "INPUT", arity = "1..*", description = ScenarioOptions.INPUT_HELP)
    List<String> inputs = new ArrayList<>();

    @Mixin
    final ScenarioOptions options = new ScenarioOptions();

    @Mixin
    final Console console = new Console();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table, csv or json, for what is printed.")
    Rows.Format format = Rows.Format.TABLE;

    /** The exit status, once it has run. */
    int status;

    abstract void run() throws IOException;

    Opening open() {
        return options.open(inputs, console);
    }

    /** The run as far as the playhead. */
    Run runTo(Opening opening) {
        return console.run(opening.input().scenario(), opening.playhead());
    }

    void print(String name, Rows rows) throws IOException {
        console.print(name, rows, format);
    }

    @Override
    public final Integer call() throws IOException {
        run();
        return status;
    }

    static void refuseToReplace(List<String> inputs, Path output) throws IOException {
        for (String location : inputs) {
            Path input = Source.path(location);
            if (Files.exists(output) && Files.exists(input) && Files.isSameFile(output, input)) {
                throw new BadInputException(output.toString(), "this is the input itself; name another file to write");
            }
        }
    }
}
