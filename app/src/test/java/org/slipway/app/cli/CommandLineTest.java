package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.app.cli.Cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.api.Study;

class CommandLineTest {

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void inspectCountsWhatWasRead() throws IOException {
        JsonNode json = new ObjectMapper()
                .readTree(run("inspect", "sample:backfill", "--format", "json").out());
        assertThat(Stream.of("nodes", "cpus", "jobs", "running", "pending")
                        .map(key -> json.get(key).asInt()))
                .containsExactly(24, 768, 20, 4, 10);
        assertThat(json.get("warnings").isArray() && json.get("notModelled").isArray())
                .isTrue();
        assertThat(run("inspect", "sample:campus").out())
                .containsPattern("nodes +500\n")
                .containsPattern("tasks +20000\n");
    }

    @Test
    void verifyingAddsALineAndLeavesTheResultAsItIs() {
        for (String command : List.of("plan", "simulate")) {
            String[] plain = {command, "sample:backfill", "--at", "+3h", "--do", "at +2h scontrol hold 104"};
            Cli verified =
                    run(Stream.concat(Stream.of(plain), Stream.of("--verify")).toArray(String[]::new));

            assertThat(verified.status()).isZero();
            assertThat(verified.out()).isEqualTo(run(plain).out());
            assertThat(verified.err()).startsWith("The slow twin agrees on ");
        }
    }

    @Test
    void planFollowsPresetSettingsAndCommands() {
        assertThat(run("plan", "sample:backfill", "--format", "csv").out())
                .startsWith("job,start,end,nodes,reason,")
                .contains("\n104,2026-03-02T12:00:00,2026-03-02T14:30:00,n[01-20],promised,", "\n114,,,,held,");
        assertThat(run("plan", "sample:backfill", "--format", "csv", "--set", "bf_window=120")
                        .out())
                .containsPattern("\n104,[^,]*,[^,]*,,beyond-window,");
        assertThat(run("plan", "sample:backfill", "--format", "csv", "--preset", "fcfs", "--do", "scontrol hold 104")
                        .out())
                .contains("\n104,,,,held,", "\n105,,,,blocked,");
        assertThat(run("plan", "sample:backfill", "--format", "csv", "--at", "+4h")
                        .out())
                .doesNotContain("\n104,")
                .contains("\n116,");
    }

    @Test
    void aTraceIsOnItsOwnClock() throws IOException {
        String trace = file(
                "t.swf",
                "; MaxProcs: 4\n1 10 0 50 3 -1 -1 3 90 -1 1 1 1 -1 -1 -1 -1 -1\n2 20 0 5 2 -1 -1 2 9 -1 1 1 1 -1 -1 -1 -1 -1\n");
        assertThat(run("simulate", trace, "--format", "csv")
                        .out()
                        .lines()
                        .map(line -> line.replaceFirst("(,[^,]*){3}$", "")))
                .containsExactly("job,submit,start,end,nodes", "1,10,10,60,p[1-3]", "2,20,60,65,p[1-2]");
        assertThat(run("plan", trace, "--format", "csv", "--now", "30").out()).contains("\n2,100,109,p[1-2],promised");
        assertThat(run("simulate", trace).out()).containsPattern("Mean wait +20s");
        assertThat(new ObjectMapper()
                        .readTree(run("simulate", trace, "--format", "json").out())
                        .at("/jobs/1/start")
                        .asLong())
                .isEqualTo(60);
    }

    @Test
    void aConvertedFileKeepsItsEditsAndGivesTheSameRun() {
        String saved = folder.resolve("saved.json").toString();
        assertThat(run("convert", "sample:bluegene", "--do", "scontrol update NodeName=bgp000 State=DRAIN", "-o", saved)
                        .status())
                .isZero();
        assertThat(run("simulate", saved, "--format", "csv"))
                .isEqualTo(run(
                        "simulate",
                        "sample:bluegene",
                        "--do",
                        "scontrol update NodeName=bgp000 State=DRAIN",
                        "--format",
                        "csv"))
                .isNotEqualTo(run("simulate", "sample:bluegene", "--format", "csv"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gantt", "machine"})
    void renderDrawsRunningAndBackfilledJobs(String view) throws IOException {
        File png = folder.resolve("view.png").toFile();
        assertThat(run(
                                "render",
                                "sample:backfill",
                                "--view",
                                view,
                                "-o",
                                png.toString(),
                                "--width",
                                "600",
                                "--height",
                                "400")
                        .status())
                .isZero();
        int[] pixels = ImageIO.read(png).getRGB(0, 0, 600, 400, null, 0, 600);
        assertThat(IntStream.of(pixels)
                        .filter(rgb -> (rgb & 0xFF0000) == 0 && (rgb & 0xFF) > (rgb >> 8 & 0xFF))
                        .count())
                .as("blue")
                .isGreaterThan(3000);
        assertThat(IntStream.of(pixels)
                        .filter(rgb -> (rgb & 0xFF0000) == 0 && (rgb & 0xFF) < (rgb >> 8 & 0xFF))
                        .count())
                .as("green")
                .isGreaterThan(3000);
    }

    @Test
    void namesStayTextInCsvSvgAndTables() throws Exception {
        String input = file(
                "odd.json",
                "{\"slipway\": 1, \"nodes\": [{\"names\": \"a\"}], \"jobs\": [{\"id\": 1, \"name\": \"=1+1,<b>&\\u001b\", \"limit\": \"1h\"}]}");
        assertThat(run("plan", input, "--format", "csv").out()).contains("\"'=1+1,<b>&");
        assertThat(run("plan", input).out()).contains("=1+1,<b>&?");
        run("render", input, "-o", folder.resolve("odd.svg").toString());
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("odd.svg").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("1 =1+1,<b>&");
    }

    @Test
    void hostsPrintsOneALine() {
        assertThat(run("hosts", "n[09-10],gpu1")).isEqualTo(new Cli(0, "n09\nn10\ngpu1\n", ""));
    }

    @Test
    void badInputExitsTwoWithOneClearMessage() throws IOException {
        Map<List<String>, String> cases = Map.of(
                List.of("plan", folder.resolve("absent").toString()),
                "absent: there is no such file",
                List.of("inspect", file("empty", "")),
                "empty:1: the file is empty",
                List.of("simulate", file("binary", "\0\1\2")),
                "binary:1: the file is binary",
                List.of("plan", file("cut.json", "{\"slipway\": 1,\n\"nodes\": [{\"na")),
                "cut.json:2: the file ends too early",
                List.of("plan", "sample:backfill", "--set", "bf_window=x"),
                "--set: bf_window: 'x' is not",
                List.of("plan", "sample:backfill", "--do", "scontrol hold 9"),
                "there is no job 9",
                List.of("render", "sample:backfill", "-o", "a.gif"),
                "must end in .png or .svg",
                List.of(
                        "convert",
                        "sample:backfill",
                        "-o",
                        folder.resolve("no/dir.json").toString()),
                "cannot write",
                List.of("hosts", "n[3-1]"),
                "runs backwards",
                List.of("plan"),
                "INPUT");
        cases.forEach((args, message) -> {
            Cli outcome = run(args.toArray(String[]::new));
            assertThat(outcome.status()).as(message).isEqualTo(2);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).startsWith("slipway: ").contains(message).doesNotContain("Exception");
        });
    }

    @Test
    void whyExplainsAJobAndAnIdleNode() {
        assertThat(run("why", "206", "sample:slipping").out())
                .contains("Priority", "waits for job 204", "a limit of at most 2h");
        assertThat(run("why", "206", "sample:slipping").out().lines())
                .containsExactlyElementsOf(
                        Study.open("sample:slipping").why("206").reply().lines().toList());
        assertThat(run("why", "206", "sample:slipping", "--ahead", "1h").out()).contains("Likely start: not before");
        assertThat(run("why", "206", "sample:slipping", "--runs", "3").out()).contains("the median of 3 runs");
        assertThat(run("why", "n11", "sample:slipping").out())
                .contains("kept for job 204, from 11:00", "for at most 2h");
        assertThat(run("why", "999", "sample:slipping"))
                .extracting(Cli::status, Cli::out)
                .containsExactly(2, "");
    }

    @Test
    void slipsNamesEachCauseAndWhatIsBehindIt() {
        String csv = run("slips", "sample:slipping", "--job", "204", "--format", "csv")
                .out();
        assertThat(csv).startsWith("job,at,from,to,cause,");
        assertThat(csv.lines().skip(1).map(line -> line.split(",")).map(cells -> cells[4] + " " + cells[5]))
                .containsExactly("overrun 202", "overtaken 208", "node n03", "reservation firmware");
    }

    @Test
    void doctorExitsWithOneOnlyIfItFindsSomething() {
        assertThat(run("doctor", "sample:slipping").status()).isZero();
        Cli ill = run("doctor", "sample:slipping", "--set", "bf_window=60");
        assertThat(ill.status()).isEqualTo(1);
        assertThat(ill.out()).contains("The backfill window is shorter", "bf_window=");
    }

    @Test
    void stepsAndIdleTimeAreListed() {
        assertThat(run("steps", "sample:slipping").out())
                .containsSubsequence("Job 204", "is promised 11:00", "Job 205", "Job 206");
        assertThat(run("idle", "sample:slipping", "--format", "csv").out())
                .startsWith("partition,unit,from,until,idle,drained,")
                .contains("(cluster),core-hours,2026-03-02T09:00:00,");
    }

    @ParameterizedTest
    @CsvSource({
        "slippage, +1h 20m: n03 failed",
        "idle, Kept for a waiting job",
        "gantt, was 11:00",
        "machine, In its way"
    })
    void renderExplainsAJob(String view, String label) throws IOException {
        Path svg = folder.resolve("view.svg");
        run("render", "sample:slipping", "--view", view, "--job", "204", "--at", "+270m", "-o", svg.toString());
        assertThat(Files.readString(svg)).contains(label);
    }

    @Test
    void aResultThatCannotBeWrittenIsAnError() {
        StringWriter err = new StringWriter();
        int status = SlipwayCommand.execute(
                new String[] {"plan", "sample:backfill"}, new PrintWriter(BrokenWriter.INSTANCE), new PrintWriter(err));
        assertThat(status).isEqualTo(1);
        assertThat(err.toString()).startsWith("slipway: cannot write to standard output");
    }

    @Test
    void renderDrawsTheRacksOfAnOrdinaryClusterByTime(@TempDir Path folder) throws IOException {
        String file = folder.resolve("racks.svg").toString();
        assertThat(run("render", "sample:backfill", "--view", "racks", "--shade", "time-left", "-o", file)
                        .status())
                .isZero();
        assertThat(Files.readString(Path.of(file))).contains(">n24<", "Limit ends in");
        assertThat(run("render", "sample:backfill", "--view", "racks", "--shade", "age", "-o", file)
                        .status())
                .isEqualTo(2);
        assertThat(run("render", "sample:bluegene", "--view", "racks", "-o", file)
                        .status())
                .isEqualTo(2);
    }
}
