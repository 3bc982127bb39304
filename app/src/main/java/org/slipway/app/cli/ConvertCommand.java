package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slipway.app.work.Opening;
import org.slipway.model.format.json.NativeWriter;
import org.slipway.model.format.text.BadInputException;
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

    @Override
    void run() throws IOException {
        Opening opening = open();
        if (output.toString().equals("-")) {
            NativeWriter.write(opening.input(), console.out());
            return;
        }
        for (String location : inputs) {
            if (!opening.ownFormat()
                    && Files.exists(output)
                    && Files.exists(Path.of(location))
                    && Files.isSameFile(output, Path.of(location))) {
                throw new BadInputException(output.toString(), "this is the input itself; name another file to write");
            }
        }
        NativeWriter.save(opening.input(), output);
    }
}
