package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Settings;
import org.slipway.model.report.Summary;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class FormatsTest {
    static final Path INPUTS = Path.of("src/test/resources/inputs");

    @TempDir
    Path folder;

    private static Input open(String... names) {
        return Inputs.open(
                Stream.of(names).map(name -> INPUTS.resolve(name).toString()).toArray(String[]::new));
    }

    private static String text(String name) throws IOException {
        return Files.readString(INPUTS.resolve(name));
    }

    private static String jobs(Input input) {
        return input.snapshot().jobs().stream()
                .map(job -> String.join(
                        " ",
                        job.id(),
                        job.name(),
                        job.owner().user(),
                        job.request().cores() + "c",
                        Durations.brief(job.limit()),
                        job.running() == null
                                ? "-"
                                : input.snapshot()
                                        .cluster()
                                        .hostList(job.running().allocation().nodes())))
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "sacct.txt # 31 a|b=c user1 16c 2h -; 32 fit user2 8c 1d -",
                "sacct.json # 51 md user1 16c 1h -",
                "squeue.json # 41 md user1 8c 2h c1; 42 old schema user2 16c 30m -",
                "qstat.xml # 71 a & b user1 4c 2h c1; 72 next user2 4c 30m -",
                "qstat.json # 81 md user1 8c 2h c[1-2]; 82 next user2 4c 30m -",
                "accounting.log # 91 md user1 8c 2h -",
                "jobs.csv # 1 mesh, fine user1 8c 2h -; 2 fit user2 4c 30m -"
            })
    void eachFormatOpensAloneAndRunsEveryJob(String name, String expected) {
        Input input = open(name);
        assertThat(jobs(input)).isEqualTo(expected);
        assertThat(Fixtures.starts(Fixtures.run(input.scenario()))).doesNotContain("never");
    }

    @Test
    void tablesWithNoSizesSayWhatWouldTell() {
        Input input = open("squeue.txt", "sinfo.txt");
        assertThat(input.snapshot().jobs())
                .extracting(
                        Job::name,
                        Job::taskCount,
                        Job::limit,
                        job -> job.gates().held())
                .containsExactly(
                        tuple("two ok", 1, 4 * Times.HOUR, false),
                        tuple("wide", 1, 4 * Times.HOUR, false),
                        tuple("scan", 4, 4 * Times.HOUR, false),
                        tuple("held", 1, 4 * Times.HOUR, true));
        assertThat(input.snapshot()
                        .cluster()
                        .hostList(input.snapshot().cluster().up()))
                .isEqualTo("c[1-4]");
        assertThat(input.warnings()).anyMatch(warning -> warning.contains("'scontrol -d show jobs'"));
        assertThat(Summary.of(open("qstat.txt"))).contains("1 running and 1 waiting job, 1 job left out");
    }

    @Test
    void aConfigurationIsAnEmptyMachineThatTakesJobs() throws IOException {
        Files.writeString(folder.resolve("more.conf"), "NodeName=c5\n");
        Path conf = Files.writeString(
                folder.resolve("slurm.conf"),
                text("slurm.conf")
                        .replace("PartitionName=DEFAULT", "Include /etc/slurm/more.conf\nPartitionName=DEFAULT"));
        Scenario scenario = Inputs.open(conf.toString()).scenario();
        assertThat(scenario.base().cluster().nodes())
                .extracting(Node::name, Node::size)
                .contains(
                        tuple("c5", new Resources(8, 32_000, 0)),
                        tuple("g1", new Resources(16, 32_000, 2).with(Resource.GPUS.ofType("a100"), 2)))
                .hasSize(6);
        assertThat(scenario.base().policy().get(Settings.WINDOW)).isEqualTo(2 * Times.DAY);
        assertThat(Fixtures.plan(scenario.withAll(Commands.parse("sbatch --gres=gpu:2 -t 10", scenario.base()))))
                .singleElement()
                .asString()
                .endsWith(" g1");
    }

    @Test
    void whatNoListedJobHoldsIsNeverFree() {
        Input input = open("squeue.json", "nodes.json");
        Job unseen = input.snapshot().jobs().get(2);
        assertThat(unseen.name()).isEqualTo("unseen jobs");
        assertThat(input.snapshot()
                        .cluster()
                        .hostList(unseen.running().allocation().nodes()))
                .isEqualTo("c2");
        assertThat(Fixtures.run(input.scenario()).start(1))
                .isEqualTo(unseen.running().start() + unseen.limit());
        assertThat(Summary.of(input)).contains("1 running and 1 waiting job");
    }

    @Test
    void sourcesThatContradictEachOtherAreKept() {
        assertThat(Inputs.open(
                                "src/test/resources/capture",
                                INPUTS.resolve("slurm.conf").toString())
                        .observations()
                        .events())
                .extracting(Event::text)
                .anyMatch(
                        text -> text.matches("Node c1 has 16 cores in .*nodes.txt:1, and has 8 cores in .*slurm.conf"));
    }

    @Test
    void aPasteOfSeveralCommandsReadsLikeTheirFiles() throws IOException {
        String paste = "[root@login ~]# sinfo\n" + text("sinfo.txt") + "[root@login ~]# squeue\n" + text("squeue.txt")
                + "[root@login ~]# ";
        assertThat(jobs(Inputs.pasted(paste).input())).isEqualTo(jobs(open("squeue.txt", "sinfo.txt")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"squeue.txt", "sinfo.txt", "sacct.txt", "slurm.conf", "qstat.txt", "accounting.log", "jobs.csv"})
    void textAsPeopleSaveItReadsLikeTheCleanOne(String name) throws IOException {
        String clean = text(name);
        for (String saved : List.of(
                "\uFEFF" + clean.replace("\n", "\r\n"),
                clean.stripTrailing(),
                "\n" + clean + "\n\n",
                clean.replaceAll("(?m)^", "> "),
                "admin@login:~$ cat it\n" + clean + "admin@login:~$ ")) {
            assertThat(Inputs.pasted(saved).input().snapshot())
                    .as(saved)
                    .isEqualTo(Inputs.pasted(clean).input().snapshot());
        }
    }

    @Test
    void otherCommandsOfASessionAreSkippedWithAWarning() throws IOException {
        Input input = Inputs.pasted(
                        "0 [ada@login ~]$  sinfo\n" + text("sinfo.txt") + "spare up 8:00:00 0 n/a\nlogin:work$ squeue\n"
                                + text("squeue.txt") + "login:work$ tail out.log\nstep 12 of 40\n")
                .input();
        assertThat(jobs(input)).isEqualTo(jobs(open("squeue.txt", "sinfo.txt")));
        assertThat(input.warnings()).anyMatch(warning -> warning.startsWith("Skipped, because it is no output"));
    }

    @Test
    void aCellMayHaveItsOwnUnitButNotADatesSerialNumber() {
        assertThat(Inputs.pasted("cores,limit (min)\n1,0.5 h\n1,2 days\n1,1.2E+02\n")
                        .input()
                        .snapshot()
                        .jobs())
                .extracting(Job::limit)
                .containsExactly(30 * Times.MINUTE, 2 * Times.DAY, 2 * Times.HOUR);
        assertThatThrownBy(() -> Inputs.pasted("submit,cores,limit\n46146.35,1,5\n"))
                .hasMessageContaining(":2: submit: '46146.35' could be a spreadsheet's number for a date");
    }

    @Test
    void aSpreadsheetOfAnotherLocaleIsTheSame() {
        assertThat(Inputs.pasted(
                                "Jobs of May;;;;;;\n;;;;;;\nJOB;NAME;USER;SUBMIT;CORES;LIMIT (H);RUN TIME (MIN)\n1;mesh, fine;user1;04.05.2026 08:00;8;2;90\n;;;;;;\n2;fit;user2;4 May 2026 8:30 AM;4;0,5;20\n")
                        .input()
                        .snapshot()
                        .jobs())
                .isEqualTo(open("jobs.csv").snapshot().jobs());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "squeue.json # 1777881600}}, # 1777881600}} # :11: this is not valid JSON",
                "squeue.json # 1777881600}}, # 1777881600000}}, # is not a time in seconds",
                "slurm.conf # NodeName=c[1-4] Features # NodeName=\"c[1-4] A=b\" Features # :8: the quote marks of NodeName",
                "qstat.xml # </Data> # </Dat # the XML is cut off",
                "slurm.conf # c[1-4] Features # c[1-99999999] Features # :8:"
            })
    void badInputIsLocated(String name, String good, String bad, String message) {
        assertThatThrownBy(() -> Inputs.pasted(text(name).replace(good, bad)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "jobs.csv # 2026-05-04 08:30 # 04/05/2026 08:30 # :3: Submit: in '04/05/2026', either number could be the month",
                "jobs.csv # ,8,2,90 # ,eight,2,90 # :2: Cores: 'eight' is not a whole number",
                "jobs.csv # ,4,0.5,20 # ,4 # :3: the row has 5 fields and the header 7",
                "sacct.txt # |1-00:00:00|1|8|CANCELLED by 5|c1 # | # :4: the row has 8 fields and the header 12",
                "jobs.csv # ,fit, # ,\"fit, # :3: the row that begins here never ends",
                "jobs.csv # ,0.5,20 # ,0,5,20 # :3: the row has 8 fields and the header 7",
                "jobs.csv # 2026-05-04 08:30 # n/a # :3: Submit: the job needs a time"
            })
    void aBadRowOfAHistoryCostsThatRow(String name, String good, String bad, String message) throws IOException {
        Input input = Inputs.pasted(text(name).replace(good, bad)).input();
        assertThat(input.warnings())
                .anyMatch(warning -> warning.startsWith("A row is left out: pasted text" + message));
        assertThat(input.snapshot().jobs())
                .isNotEmpty()
                .isSubsetOf(open(name).snapshot().jobs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct.json", "squeue.json", "qstat.json"})
    void wholeNumbersWithAPointAreTheSame(String name) throws IOException {
        String saved = text(name).replaceAll("(\":\\s*\\d+)(?=\\s*[,}])", "$1.0");
        assertThat(saved).isNotEqualTo(text(name));
        assertThat(Inputs.pasted(saved).input().snapshot())
                .isEqualTo(Inputs.pasted(text(name)).input().snapshot());
    }

    @Test
    void rowsWithTabsMayStandUnderAPrintedHeader() {
        Input input = Inputs.pasted("""
       JobID    UID               Start                 End TimelimitR   NNodes
------------ ------ ------------------- ------------------- ---------- --------
7\t501\t2026-05-04T08:00:00\t2026-05-04T09:00:00\t120\t2
""").input();
        assertThat(input.snapshot().jobs())
                .extracting(
                        job -> job.owner().user(),
                        Job::limit,
                        job -> job.request().minNodes())
                .containsExactly(tuple("501", 2 * Times.HOUR, 2));
    }

    @Test
    void aNameMayHoldALineBreakAndALostBeginningIsReported() throws IOException {
        Input input = Inputs.pasted(text("sacct.txt").replace("|fit|", "|fit\nagain|")
                        + "2026-05-04T07:30:00|None|None|01:00:00|1|1|FAILED|c1\n")
                .input();
        assertThat(input.snapshot().job("32").name()).isEqualTo("fit\nagain");
        assertThat(input.warnings()).anyMatch(warning -> warning.endsWith("beginnings are lost, lines: pasted text:7"));
    }

    @Test
    void anAnonymousSnapshotHasNoNamesAndTheSameRun() throws IOException {
        for (String location : List.of("src/test/resources/capture", "sample:bluegene", "sample:backfill")) {
            Input real = Inputs.open(location);
            Path saved = folder.resolve("anonymous.json");
            NativeWriter.save(Anonymizer.of(real), saved);
            assertThat(Fixtures.starts(
                            Fixtures.run(Inputs.open(saved.toString()).scenario())))
                    .isEqualTo(Fixtures.starts(Fixtures.run(real.scenario())));
            assertThat(Files.readString(saved))
                    .doesNotContain(
                            "/home", "\"" + real.snapshot().cluster().node(0).name())
                    .doesNotContain(real.snapshot().jobs().stream()
                            .flatMap(job -> Stream.of(job.name(), job.owner().account()))
                            .filter(name -> name.length() > 1)
                            .map(name -> ": \"" + name + "\"")
                            .toList());
        }
    }
}
