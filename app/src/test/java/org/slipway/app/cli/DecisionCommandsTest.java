package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aMaintenancePlanIsOneScriptAndOpensAsAScenario() throws IOException {
        Path script = folder.resolve("apply.sh");
        Path saved = folder.resolve("options.json");
        Path html = folder.resolve("report.html");
        Cli plan = Cli.run(
                "maintain",
                "sample:backfill",
                "--for",
                "2h",
                "--racks",
                "4",
                "--at-once",
                "1",
                "--runs",
                "0",
                "--format",
                "csv",
                "--script",
                script.toString(),
                "-o",
                saved.toString(),
                "--html",
                html.toString());
        assertThat(plan.status()).as(plan.err()).isZero();
        assertThat(plan.out().lines().map(line -> line.split(",", -1)[0]))
                .containsExactly("option", "Rolling plan", "Plain outage", "Reboot ASAP");
        assertThat(Files.readAllLines(script))
                .hasSizeGreaterThan(1)
                .allMatch(line -> line.startsWith("scontrol create reservation"));
        assertThat(Cli.run("export", saved.toString(), "--scenario", "Rolling plan")
                        .out())
                .isEqualToNormalizingNewlines(Files.readString(script));
        assertThat(Cli.run("export", saved.toString(), "--scenario", "Reboot ASAP")
                        .out())
                .contains("scontrol reboot ASAP");
        assertThat(Files.readString(html)).contains("Roll through the racks", "<svg", "maint-2");
    }

    @Test
    void aConstraintThatCannotBeMetIsBadInput() {
        Cli plan = Cli.run("maintain", "sample:backfill", "--for", "2h", "--racks", "4", "--keep-up", "99");
        assertThat(plan.status()).isEqualTo(SlipwayCommand.BAD_INPUT);
        assertThat(plan.err()).contains("99% of partition");
    }

    @Test
    void aPurchaseIsAdvisedOnlyIfTheNoiseWasMeasured() throws IOException {
        Path html = folder.resolve("report.html");
        Cli untested = Cli.run(
                "purchase",
                "sample:backfill",
                "--type",
                "cpu 10k like n01",
                "--budget",
                "80k",
                "--mixes",
                "2",
                "--runs",
                "0",
                "--format",
                "json");
        assertThat(untested.out()).contains("There is no recommendation").doesNotContain("\"advised\"");
        Cli tested = Cli.run(
                "purchase",
                "sample:backfill",
                "--type",
                "cpu 10k like n01",
                "--budget",
                "80k",
                "--mixes",
                "2",
                "--html",
                html.toString());
        assertThat(tested.out()).contains("Buy 8 cpu for 80,000", "+25%");
        assertThat(Files.readString(html)).contains("Buy 8 cpu for 80,000", "<svg");
    }
}
