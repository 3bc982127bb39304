package org.slipway.model.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.scenario.Input;

/** The small capture of the tests, with some of its text replaced. */
final class ChangedCapture {
    private ChangedCapture() {}

    static Input open(Path folder, Map<String, String> changes) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/capture"))) {
            for (Path original : files.toList()) {
                String text = Files.readString(original);
                for (Map.Entry<String, String> change : changes.entrySet()) {
                    text = text.replace(change.getKey(), change.getValue());
                }
                Files.writeString(folder.resolve(original.getFileName()), text);
            }
        }
        return Inputs.open(folder.toString());
    }
}
