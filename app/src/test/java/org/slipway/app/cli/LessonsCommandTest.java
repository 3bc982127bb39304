package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LessonsCommandTest {
    @TempDir
    Path folder;

    private Cli check(String good, String bad) throws IOException {
        String lesson = Files.readString(Path.of("../docs/teaching.md"))
                .split("```yaml\n")[1]
                .split("```")[0];
        assertThat(lesson).contains(good);
        return Cli.run(
                "lessons",
                "--check",
                Files.writeString(folder.resolve("hole.yaml"), lesson.replace(good, bad))
                        .toString());
    }

    @Test
    void everyLessonIsBorneOutAndHasNoNumberOfItsOwn() {
        Cli outcome = Cli.run("lessons", "--check", "--format", "csv");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().lines().filter(row -> row.contains(",passed,")))
                .hasSize(new File("../lessons").list().length - 1);
    }

    @Test
    void theManualsLessonPassesAsWindowsSavesItToo() throws IOException {
        assertThat(check("\n", "\r\n")).extracting(Cli::status, Cli::err).containsExactly(0, "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "preset easy # set backfill=off # 1 # hole.yaml:18: 'start 3 = now' does not hold: the start of job 3 is 12:00",
                "start 3 = now, # start 3 > now, # 1 # hole.yaml:17: the goal is reached with nothing done",
                "{machine} # 5 # 0 # hole.yaml:11: 5 does not come from the engine",
                "answer: start 3 # answer: start 9 # 2 # hole.yaml:14: there is no job 9",
                "{idle} # {idel} # 2 # hole.yaml:11: 'idel' is not a quantity",
                "hint: # hnit: # 2 # hole.yaml:15: 'hnit' is not a key here",
                "point: chart # point: graph # 2 # hole.yaml:12: 'graph' is no part of the window",
                "It may not # Note: it may not # 2 # hole.yaml:15: this is not valid YAML",
                "nodes: 4, limit: 1h # nodes: 4, limit: soon # 2 # hole.yaml:8:",
                "preset easy # scontrol hold 9 # 2 # hole.yaml:19:"
            })
    void aBrokenLessonGetsItsLine(String good, String bad, int status, String message) throws IOException {
        Cli outcome = check(good, bad);
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.status()).isEqualTo(status);
    }
}
