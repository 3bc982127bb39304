package org.slipway.model.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class SwfTest {
    private static final String TRACE = """
            ; Version: 2.2
            ; MaxProcs: 4
            1 100 5  60 2 -1 -1  3  50 -1 1 7 2 -1 -1 -1 -1 -1
            2 110 5   0 2 -1 -1  2  50 -1 5 7 2 -1 -1 -1 -1 -1
            3 120 5 30.00 2 1.5 -1 -1  -1 -1 0 8 2 -1 -1 -1 -1 -1
            4 130 5  10 9 -1 -1  9  20 -1 1 8 2 -1 -1 -1 -1 -1
            """;

    @TempDir
    Path folder;

    private Input open(byte[] bytes) throws IOException {
        return Inputs.open(Files.write(folder.resolve("trace"), bytes).toString());
    }

    private static byte[] gzipped(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void cleansJobsAndSaysSo() throws IOException {
        Input input = open(TRACE.getBytes(UTF_8));
        assertThat(input.snapshot().jobs())
                .extracting(job -> job.id() + ":" + job.request().cores() + "x" + job.runTime() + "/" + job.limit())
                .containsExactly("1:3x50/50", "3:2x30/30", "4:9x10/20");
        assertThat(input.warnings())
                .anyMatch(warning -> warning.endsWith("left out: line 4"))
                .anyMatch(warning -> warning.endsWith("never start: 4"));
        Run run = Fixtures.run(input.scenario());
        assertThat(IntStream.range(0, 3).mapToLong(run::start)).containsExactly(100L, 150L, Times.NONE);
    }

    @Test
    void gzippedAndWindowsFilesReadTheSame() throws IOException {
        Snapshot plain = open(TRACE.getBytes(UTF_8)).snapshot();
        assertThat(open(gzipped(TRACE)).snapshot()).isEqualTo(plain);
        assertThat(open(("\uFEFF" + TRACE.replace("\n", "\r\n\r\n").replace(" -1", "\t-1")).getBytes(UTF_8))
                        .snapshot())
                .isEqualTo(plain);
    }

    @Test
    void aBadLineCostsThatLine() throws IOException {
        Input input = open(
                TRACE.substring(0, TRACE.length() - 12).replace("30.00", "half").getBytes(UTF_8));
        assertThat(input.snapshot().jobs()).extracting(Job::id).containsExactly("1");
        assertThat(input.warnings())
                .anyMatch(warning -> warning.endsWith("trace:5: field 4 is not a number: 'half'"))
                .anyMatch(warning -> warning.matches(".*trace:6: .*cut off"));
    }

    @Test
    void badFilesSayWhereAndWhy() throws IOException {
        assertThatThrownBy(() -> open(TRACE.replace(" -1 -1 -1 -1 -1", "").getBytes(UTF_8)))
                .hasMessageContaining("trace:3: a job's line has 18 fields");
        assertThatThrownBy(() -> open(Arrays.copyOf(gzipped(TRACE), 60))).hasMessageContaining("cut off");
        assertThatThrownBy(() -> open(new byte[0])).hasMessageContaining("empty");
        assertThatThrownBy(() -> open(new byte[] {1, 0, 2, -7})).hasMessageContaining("binary");
        assertThatThrownBy(() -> Inputs.open(folder.resolve("absent").toString()))
                .hasMessageContaining("absent: there is no such file");
    }
}
