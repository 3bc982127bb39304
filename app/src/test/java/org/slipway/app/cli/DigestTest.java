package org.slipway.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the plan and the run of every sample, capture and trace, so that reshaping the code cannot move a result unseen.
 * After a change that is meant to, {@code -Ddigests=update} records them again.
 */
class DigestTest {
    private static final Path FILE = Path.of("src/test/resources/digests.tsv");
    private static final String MODE = System.getProperty("digests", "quick");

    /** Each line has a digest, {@code quick} or {@code slow}, and a command. */
    static Stream<String> lines() throws IOException {
        return Files.readAllLines(FILE).stream().filter(line -> !MODE.equals("quick") || line.contains("\tquick\t"));
    }

    @ParameterizedTest
    @MethodSource("lines")
    void aCommandPrintsWhatItDidWhenItsDigestWasRecorded(String line) throws IOException {
        List<String> fields = List.of(line.split("\t"));
        String[] command = (fields.get(2) + " --format csv").split(" ");
        assumeTrue(
                !command[1].startsWith("../../shared/") || Files.exists(Path.of(command[1])),
                command[1] + " is absent");

        Cli result = Cli.run(command);
        String digest = UUID.nameUUIDFromBytes(result.out().getBytes(UTF_8)).toString();

        assertThat(result.status()).as(result.err()).isZero();
        if (MODE.equals("update")) {
            Files.writeString(FILE, Files.readString(FILE).replace(line, line.replace(fields.get(0), digest)));
        } else {
            assertThat(digest).as(fields.get(2)).isEqualTo(fields.get(0));
        }
    }
}
