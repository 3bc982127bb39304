package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Input;

/** What a capture says of a node's sockets and specialised cores. */
class SocketCaptureTest {
    @TempDir
    Path folder;

    private Input open(String from, String to) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/capture"))) {
            for (Path original : files.toList()) {
                Files.writeString(
                        folder.resolve(original.getFileName()),
                        Files.readString(original).replace(from, to));
            }
        }
        return Inputs.open(folder.toString());
    }

    @ParameterizedTest
    @CsvSource({"CR_CORE_MEMORY, false", "CR_SOCKET_MEMORY, true"})
    void aPartlyUsedSocketIsReportedWhereSocketsGoWhole(String unit, boolean reported) throws IOException {
        assertThat(open("CR_CORE_MEMORY", unit).notModelled().stream()
                        .anyMatch(note -> note.matches("A partly used socket.*c1.*")))
                .isEqualTo(reported);
    }

    @Test
    void specialisedCoresOutlastSaving() throws IOException {
        Input input = open("CPUEfctv=16", "CPUEfctv=14");
        assertThat(input.snapshot().cluster().node(0).layout().specialised()).isEqualTo(2);
        NativeWriter.save(input, folder.resolve("saved.json"));
        assertThat(Inputs.open(folder.resolve("saved.json").toString()).snapshot())
                .isEqualTo(input.snapshot());
    }
}
