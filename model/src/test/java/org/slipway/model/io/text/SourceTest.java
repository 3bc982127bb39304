package org.slipway.model.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    private static byte[] packed(String header, String rows, int times) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(header.getBytes(UTF_8));
        }
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(block)) {
            out.write(rows.getBytes(UTF_8));
        }
        // Gzipped files that are joined unpack as one.
        for (int i = 0; i < times; i++) {
            block.writeTo(bytes);
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkGivesTheEncoding(String encoding) {
        assertThat(Source.of("a", "\ufeffuser=Zoë\r\n".getBytes(Charset.forName(encoding)))
                        .head())
                .isEqualTo("user=Zoë\r\n");
    }

    @Test
    void tooManyRowsAreRefusedBeforeMostAreRead() throws IOException {
        Source source = Source.of("many.gz", packed("n\n", "1\n".repeat(10_000), 1001));
        int[] handled = {0};
        assertThatThrownBy(() -> source.forEachRow(line -> true, (line, number) -> handled[0]++))
                .hasMessage("many.gz:10000001: there are more than 10,000,000 jobs, which is the limit");
        assertThat(handled[0]).isLessThan(Limits.JOBS / 20);
    }

    @Test
    void progressFollowsTheRowsOfAWellPackedFile() throws IOException {
        byte[] bytes = packed("", "1,60\n".repeat(1000), 1000);
        long[] read = {0};
        long[] atHalf = {0};
        Source source = Source.of("rows.gz", bytes).watched(count -> read[0] += count);
        source.head();
        source.forEachRow(line -> true, (line, number) -> atHalf[0] = number == 500_000 ? read[0] : atHalf[0]);
        assertThat((double) atHalf[0] / bytes.length).isBetween(0.45, 0.55);
        assertThat(read[0]).isEqualTo(bytes.length);
    }
}
