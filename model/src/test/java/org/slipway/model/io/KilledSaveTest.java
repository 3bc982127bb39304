package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.scenario.Input;

class KilledSaveTest {
    @TempDir
    Path folder;

    /** The process that is killed. It says when half of a save is written, and then waits. */
    public static void main(String[] args) {
        AtomicFile.write(Path.of(args[0]), out -> {
            out.write(new byte[1 << 20]);
            out.flush();
            System.out.println("writing");
            System.in.read();
        });
    }

    @Test
    void aKillInTheMiddleOfASaveLeavesTheEarlierOneAndTheNextSaveClearsUp() throws IOException, InterruptedException {
        Path file = folder.resolve("work.slipway.json");
        Input input = Inputs.open("sample:backfill");
        NativeWriter.save(input, file);
        Process saver = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString())
                .start();
        try {
            assertThat(saver.inputReader().readLine()).isEqualTo("writing");
            NativeWriter.save(input, file);
            assertThat(folder.toFile().list())
                    .as("the draft of a save that is under way")
                    .hasSize(2);
        } finally {
            saver.destroyForcibly().waitFor();
        }
        assertThat(Inputs.open(file.toString()).snapshot()).isEqualTo(input.snapshot());
        assertThat(folder.toFile().list()).hasSize(2);
        NativeWriter.save(input, file);
        assertThat(folder.toFile().list()).containsExactly("work.slipway.json");
    }
}
