package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slipway.app.work.Opening;
import org.slipway.model.io.Anonymizer;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Writes the input and any edits as a Slipway file.")
final class ConvertCommand extends InputCommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The file to write, or - for standard output.")
    private Path output = Path.of("");

    @Option(
            names = "--anonymize",
            description =
                    "Replaces users, accounts, job names and hosts, so that the file can be shared. The plan stays the same.")
    private boolean anonymize;

    @Override
    void run() throws IOException {
        Opening opening = open();
        Input input = anonymize ? Anonymizer.of(opening.input()) : opening.input();
        if (anonymize) {
            console.warn(
                    "Partitions, QOS, features and licences keep their names. Edits become part of the snapshot, and other scenarios are left out.");
        }
        if (output.toString().equals("-")) {
            NativeWriter.write(input, console.out());
            return;
        }
        for (String location : inputs) {
            if ((anonymize || !opening.ownFormat())
                    && Files.exists(output)
                    && Files.exists(Source.path(location))
                    && Files.isSameFile(output, Source.path(location))) {
                throw new BadInputException(output.toString(), "this is the input itself; name another file to write");
            }
        }
        NativeWriter.save(input, output);
    }
}
