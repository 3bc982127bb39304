package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.text.Shell;

class ExportsTest {
    @TempDir
    Path folder;

    private static String run(String... args) {
        StringWriter out = new StringWriter();
        assertThat(SlipwayCommand.execute(args, new PrintWriter(out), new PrintWriter(System.err)))
                .isZero();
        return out.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "<b>", "a; rm x", "$(rm x)'"})
    void aNameStaysTextInEveryExport(String name) throws IOException, InterruptedException {
        String site = Files.writeString(folder.resolve("site.json"), """
     {"slipway": 2, "name": "N", "now": "2026-01-05", "nodes": [{"names": "n1"}],
      "jobs": [{"id": "1", "limit": "1h"}, {"id": "2", "limit": "1h", "name": "N", "user": "N"}]}""".replace("N", name))
                .toString();
        String submit = Shell.line("sbatch", "-t", "5", "--job-name=" + name);
        Path report = folder.resolve("report.html");
        String csv = run(
                "compare",
                site,
                "--do",
                "scontrol hold 1",
                "--do",
                submit,
                "--format",
                "csv",
                "--html",
                report.toString());
        assertThat(csv + run("forecast", site, "--format", "csv"))
                .contains(name)
                .doesNotContain(",=1");

        org.jsoup.nodes.Document page = org.jsoup.Jsoup.parse(report);
        assertThat(page.select("td").eachText()).contains(name);
        assertThat(page.select("b, script, link, [src]")).isEmpty();
        assertThat(page.select("svg")).hasSizeGreaterThan(2);

        assumeTrue(Files.exists(Path.of("/bin/sh")), "there is no shell");
        Path x = Files.createFile(folder.resolve("x"));
        Process shell = new ProcessBuilder(
                        "/bin/sh", "-c", "sbatch() { printf %s \"$1\"; }\n" + run("export", site, "--do", submit))
                .directory(folder.toFile())
                .start();
        assertThat(shell.inputReader().readLine()).isEqualTo("--job-name=" + name);
        assertThat(shell.waitFor()).isZero();
        assertThat(x).exists();
    }

    @Test
    void noExportCarriesAControlCharacter() throws IOException {
        String site = Files.writeString(folder.resolve("site.json"), """
{"slipway": 2, "name": "N", "now": "2026-01-05", "nodes": [{"names": "n1"}],
 "jobs": [{"id": "1", "limit": "1h"}, {"id": "2", "limit": "1h", "name": "N", "user": "N"}]}""".replace("N", "a\\u001b[2J\\u0007\\u009b\\rb"))
                .toString();
        Path report = folder.resolve("report.html");
        run("compare", site, "--do", "scontrol hold 1", "--html", report.toString());
        for (String text : List.of(Files.readString(report), run("plan", site, "--format", "csv"))) {
            assertThat(text).contains("a?[2J???b").doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
        }
    }
}
