package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.sched.queue.Reason;

/** The default format is for people, so it has no key of CSV or JSON, and no column with nothing in it. */
class TablesForPeopleTest {
    private static final Pattern CAMEL_CASE = Pattern.compile("\\b[a-z][a-z\\d]*[A-Z][a-z]\\w*");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inspect sample:gpus",
                "plan sample:backfill --set bf_window=60",
                "simulate sample:backfill",
                "slips sample:slipping",
                "idle sample:gpus",
                "doctor sample:gpus",
                "steps sample:backfill --set bf_window=60",
                "compare sample:backfill --preset fcfs --runs 0 --by user",
                "forecast sample:backfill --runs 2",
                "sweep sample:backfill --vary bf_window=60,600"
            })
    void noKeyIsShown(String command) {
        String out = Cli.run(command.split(" ")).out();
        Stream<String> keys = Stream.of(
                        Stream.of(Reason.values()).map(Reason::key),
                        Stream.of(Cause.values()).map(Cause::key),
                        Stream.of(Finding.Kind.values()).map(Finding.Kind::key))
                .flatMap(own -> own)
                .filter(key -> key.contains("-"));
        assertThat(out.lines()).hasSizeGreaterThan(2);
        assertThat(out).doesNotContainPattern(CAMEL_CASE).doesNotContain(keys.toList());
    }

    @Test
    void aTableLeavesOutWhatIsEmptyAndCsvKeepsIt(@TempDir Path folder) throws IOException {
        String site = Files.writeString(folder.resolve("site.json"), """
                {"slipway": 3, "nodes": [{"names": "n1", "cores": 4}],
                 "jobs": [{"id": 1, "nodes": 2, "limit": "1h", "array": "1-12"}, {"id": 2, "limit": "1h", "held": true}]}
                """).toString();
        assertThat(Cli.run("plan", site).out().lines())
                .containsExactly("Job  Reason      Tasks", "1    Never fits     12", "2    Held            1");
        assertThat(Cli.run("plan", site, "--format", "csv").out().lines().skip(1))
                .containsExactly("1,,,,never-fits,0,12,,,,", "2,,,,held,0,1,,,,");
        assertThat(Cli.run("plan", site, "--do", "scancel 1", "--do", "scancel 2")
                        .out())
                .isEqualTo("No job is waiting.\n");
    }
}
