package org.slipway.model.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            answer: start 2                         | start    | 2  | true
            answer: next                            | next     | 2  | true
            answer: start 2 = promise 2             | start    | '' | true
            answer: meanWait                        | meanWait | '' | true
            answer: idle                            | idle     | '' | false
            answer: start 2, if: scancel 1          | start    | '' | false
            answer: start 2, if: scontrol hold 3    | start    | 2  | true
            """)
    void whatAlreadyShowsTheAnswerIsKeptBack(String keys, String quantity, String job, boolean forecast)
            throws IOException {
        Path file = Files.writeString(folder.resolve("own.yaml"), """
                title: Own
                scenario:
                  policy: {preset: easy}
                  nodes: [{names: "n[1-2]", cores: 8}]
                  jobs:
                    - {id: 1, limit: 2h, running: {on: "n[1-2]"}}
                    - {id: 2, nodes: 2, limit: 1h}
                    - {id: 3, nodes: 2, limit: 1h}
                steps:
                  - {ask: Well, %s}
                """.formatted(keys));

        assertThat(Exercise.of(Lessons.open(file.toString())).get(0).secret())
                .contains(new Secret(quantity, job, forecast));
    }
}
