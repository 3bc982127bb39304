package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    @TempDir
    Path folder;

    private Document report(String... args) throws IOException {
        Path file = folder.resolve("report.html");
        Cli result = Cli.run(Stream.concat(Stream.of("report", "-o", file.toString()), Stream.of(args))
                .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        return Jsoup.parse(file);
    }

    private Path site() throws IOException {
        return Files.writeString(folder.resolve("site.json"), """
                {"slipway": 3, "name": "</title><i>", "policy": {"preset": "easy"},
                 "nodes": [{"names": "n[1-3]", "cores": 10}, {"names": "n4", "cores": 10, "state": "drained", "note": "<script>fan</script>"}],
                 "notModelledByJob": {"*": ["Jobs of <u>others"]},
                 "jobs": [{"id": 1, "limit": "3h", "running": {"since": "-1h", "on": "n[1-2]"}},
                          {"id": 2, "user": "<img src=x>", "nodes": 3, "limit": "1h", "submit": "-2h"}]}
                """);
    }

    @Test
    void theFileHasTheFiguresNeedsNoOtherAndKeepsNamesAsText() throws IOException {
        Document page = report(site().toString());
        assertThat(page.select(".figure").eachText()).containsExactly("50%", "1", "1");
        assertThat(page.text())
                .contains(
                        "Overview of </title><i>",
                        "10 kept for a waiting job",
                        "n4 drained <script>fan</script>",
                        "2h job 2 of <img src=x>",
                        "the time of the snapshot.");
        assertThat(page.select(".alert").text()).contains("in doubt", "Jobs of <u>others");
        assertThat(page.select("script, img, i, u, link, [src], [href]")).isEmpty();
    }

    @Test
    void aLaterTimeOrAnEditIsSaidToBeSimulated() throws IOException {
        Document page = report(site().toString(), "--do", "scontrol update NodeName=n4 State=RESUME", "--at", "+30m");
        assertThat(page.select(".figure").eachText()).containsExactly("50%", "1", "0");
        assertThat(page.text()).contains("Simulated: ", "30m into a run with no new jobs, after 1 what-if edit.");
    }

    @Test
    void itNeverReplacesItsInput() throws IOException {
        String site = site().toString();
        Cli result = Cli.run("report", site, "-o", site);
        assertThat(result.status()).isEqualTo(2);
        assertThat(Path.of(site)).content().startsWith("{");
    }

    @Test
    void jobsThatAreNotListedCountAsUseAndAreSaidToBeHidden() throws IOException {
        Path site = Files.writeString(site(), Files.readString(site()).replace("\"id\": 1,", "\"id\": \"unseen-1\","));
        assertThat(report(site.toString()).text())
                .contains("20 of 40", "0 running", "partly hidden: jobs that are not listed hold 20 cores");
    }

    @Test
    void aSeriesGivesTheSlipsThatWereSeen() throws IOException {
        assertThat(report("../model/src/test/resources/series").text())
                .contains("3 slips seen from", "job 4 4h 45m later, in 2 slips", "agrees with Slurm on 2 of 2");
    }
}
