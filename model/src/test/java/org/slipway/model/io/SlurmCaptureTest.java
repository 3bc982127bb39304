package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Node;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

class SlurmCaptureTest {
    private static final Path CAPTURE = Path.of("src/test/resources/capture");

    @TempDir
    Path folder;

    private Input open(String file, UnaryOperator<String> change) throws IOException {
        try (Stream<Path> files = Files.list(CAPTURE)) {
            for (Path original : files.toList()) {
                String text = Files.readString(original);
                Files.writeString(
                        folder.resolve(original.getFileName()),
                        original.getFileName().toString().matches(file) ? change.apply(text) : text);
            }
        }
        return Inputs.open(folder.toString());
    }

    @Test
    void readsTheMachineThePolicyAndTheJobs() {
        Input input = Inputs.open(CAPTURE.toString());
        Snapshot snapshot = input.snapshot();
        assertThat(snapshot.cluster().nodes())
                .extracting(Node::name, Node::size, Node::state)
                .containsExactly(
                        tuple("c1", new Resources(16, 64_000, 0), Node.State.UP),
                        tuple("c2", new Resources(16, 64_000, 0), Node.State.DRAINED),
                        tuple(
                                "g1",
                                new Resources(32, 128_000, 4).with(Resource.GPUS.ofType("a100"), 4),
                                Node.State.UP));
        assertThat(snapshot.policy().get(Settings.WINDOW)).isEqualTo(3 * Times.DAY);
        assertThat(snapshot.policy().get(SlurmSettings.SLURM_VERSION)).isEqualTo(SlurmVersion.V23_02);
        assertThat(snapshot.jobs()).extracting(Job::id).containsExactly("7", "8", "9");
        assertThat(snapshot.jobs().get(0).running().allocation().on(2))
                .isEqualTo(new Resources(8, 16_000, 2).with(Resource.GPUS.ofType("a100"), 2));
        assertThat(snapshot.jobs().get(1).name()).isEqualTo("scan Priority=1 | x");
        assertThat(snapshot.jobs().get(1).priority()).isEqualTo(900);
        assertThat(snapshot.jobs().get(1).taskCount()).isEqualTo(5);
        assertThat(input.endedJobs()).isEqualTo(1);
        assertThat(input.observations().estimates()).containsOnlyKeys("8");
        assertThat(input.notModelled()).isEmpty();
    }

    @Test
    void filesAsPeopleSaveAndPasteThemReadLikeCleanOnes() throws IOException {
        Snapshot clean = open("", text -> text).snapshot();
        List<UnaryOperator<String>> changes = List.of(
                text -> "\uFEFF" + text.replace("\n", "\r\n"),
                text -> "[root@login ~]# scontrol show it\n" + text + "[root@login ~]# ",
                text -> text.replaceAll("(?m)^", "> "),
                String::strip,
                text -> text.replaceAll("\n +(?=\\S)", " "),
                text -> text.replace("\n", "\n\n"));
        for (UnaryOperator<String> change : changes) {
            assertThat(open(".*", change).snapshot()).isEqualTo(clean);
        }
    }

    @Test
    void allTheListingsMayBeInOneFile() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : List.of("jobs", "now", "nodes", "config", "reservations", "partitions")) {
            all.append(Files.readString(CAPTURE.resolve(name + ".txt")));
        }
        assertThat(Inputs.open(Files.writeString(folder.resolve("all"), all).toString())
                        .snapshot())
                .isEqualTo(Inputs.open(CAPTURE.toString()).snapshot());
    }

    @Test
    void withoutDetailsAJobsSharesFollowFromWhatTheNodesReport() throws IOException {
        assertThat(open("jobs.txt", text -> text.replaceAll("(?m)^ +Nodes=.*\n", ""))
                        .snapshot()
                        .jobs()
                        .get(0)
                        .running()
                        .allocation()
                        .shares())
                .extracting(share -> share.each().cores())
                .containsExactly(4, 8);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "jobs.txt; NumCPUs=12; NumCPUs=many; jobs.txt:11: NumCPUs: 'many' is not a number",
                "jobs.txt; NodeList=c1,g1; NodeList=c9; there is no node c9",
                "nodes.txt; NodeName=c2; NodeName=c1; nodes.txt:9: node c1 is listed twice",
                "reservations.txt; EndTime=2026-05-05; EndTime=2026-05-01; must end after it starts"
            })
    void aBadValueIsReportedWithItsFileAndLine(String file, String good, String bad, String message) {
        assertThatThrownBy(() -> open(file, text -> text.replace(good, bad)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "jobs.txt, NumNodes=1-1",
        "jobs.txt, Contiguous",
        "nodes.txt, Weight",
        "partitions.txt, State",
        "config.txt, SelectType"
    })
    void aFileThatIsCutOffIsRefused(String file, String cutAt) {
        assertThatThrownBy(() -> open(file, text -> text.substring(0, text.lastIndexOf(cutAt))))
                .hasMessageContaining(file + ":")
                .hasMessageContaining("cut off");
    }

    @Test
    void anyCutGivesAResultOrALocatedError() throws IOException {
        for (String file : List.of("jobs.txt", "nodes.txt", "partitions.txt", "config.txt", "reservations.txt")) {
            for (int length = 0; length < Files.size(CAPTURE.resolve(file)); length += 13) {
                int cut = length;
                try {
                    assertThat(Fixtures.run(open(file, text -> text.substring(0, cut))
                                            .scenario())
                                    .finished())
                            .isTrue();
                } catch (BadInputException e) {
                    assertThat(e).hasMessageMatching("(?s).*\\.txt:\\d+: .*");
                }
            }
        }
    }

    @Test
    void aSettingThatCannotBeUsedKeepsItsDefaultWithAWarning() throws IOException {
        Input input = open("config.txt", text -> text.replace("bf_window=4320", "bf_window=0"));
        assertThat(input.snapshot().policy().get(Settings.WINDOW)).isEqualTo(Times.DAY);
        assertThat(input.warnings()).anyMatch(warning -> warning.contains("config.txt:9: bf_window: '0' is not"));
    }

    @Test
    void aNodeInAReservationIsStillANode() throws IOException {
        Snapshot clean = open("", text -> text).snapshot();
        assertThat(open("nodes.txt", text -> text.replace("   CfgTRES", "   ReservationName=power\n   CfgTRES"))
                        .snapshot())
                .isEqualTo(clean);
    }

    @Test
    void aRangeOfNodesBeginsAtWhatWasAskedForAndNotAtSlurmsGuess() throws IOException {
        assertThat(open(
                                "jobs.txt",
                                text -> text.replace(
                                        "NumNodes=2 NumCPUs=20", "ReqTRES=cpu=20,node=2 NumNodes=3-3 NumCPUs=20"))
                        .snapshot()
                        .jobs()
                        .get(2)
                        .request())
                .extracting(Request::minNodes, Request::maxNodes, Request::grows)
                .containsExactly(2, 3, true);
    }

    @Test
    void aMissingListingIsNamed() throws IOException {
        Files.copy(CAPTURE.resolve("jobs.txt"), folder.resolve("jobs.txt"));
        assertThat(Inputs.open(folder.toString()).warnings())
                .anyMatch(warning -> warning.contains("'scontrol show nodes'"));
        Files.copy(CAPTURE.resolve("nodes.txt"), folder.resolve("nodes.txt"));
        Input input = Inputs.open(folder.toString());
        assertThat(TimeBase.CALENDAR.format(input.snapshot().now())).isEqualTo("2026-05-04T09:00:00");
        assertThat(input.warnings())
                .anyMatch(warning -> warning.contains("scontrol show config"))
                .anyMatch(warning -> warning.contains("taken from the nodes"));
    }
}
