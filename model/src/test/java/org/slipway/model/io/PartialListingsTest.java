package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slipway.model.io.SmallSite.MACHINE;
import static org.slipway.model.io.SmallSite.NODES;
import static org.slipway.model.io.SmallSite.NOW;
import static org.slipway.model.io.SmallSite.job;
import static org.slipway.model.io.SmallSite.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.cluster.Node;
import org.slipway.model.scenario.Input;
import org.slipway.model.workload.Job;

/** Listings that leave something out, are empty or cut short, or come in several files. */
class PartialListingsTest {
    private static final String HISTORY = """
            JobID|User|Submit|Start|End|Timelimit|NNodes|NCPUS
            3|ann|2026-05-01T08:00:00|2026-05-01T08:00:00|2026-05-01T08:10:00|01:00:00|1|4
            """;

    @TempDir
    Path folder;

    private static List<String> ids(Input input) {
        return input.snapshot().jobs().stream().map(Job::id).toList();
    }

    @Test
    void nodesThatSlurmDoesNotListAreLeftOutOfWhatNamesThem() throws IOException {
        String reservation =
                "ReservationName=r StartTime=2026-05-05T08:00:00 EndTime=2026-05-05T09:00:00 Nodes=b,later Flags=MAINT\n";
        Input text = open(MACHINE.replace("Nodes=a", "Nodes=a,later") + reservation + job(1, "ExcNodeList=later"));
        Input json = open(folder, "nodes.txt", NOW + NODES, "p.json", """
                {"partitions": [{"name": "left", "nodes": {"configured": "a,later"}}], "meta": {}}""");

        assertThat(List.of(text, json)).allSatisfy(input -> {
            assertThat(input.snapshot().cluster().nodes())
                    .extracting(Node::name)
                    .containsExactly("a", "b");
            assertThat(input.warnings()).anyMatch(one -> one.contains("FUTURE") && one.endsWith(": later"));
        });
    }

    @Test
    void aFileWithNothingToListIsFineAndOneThatMustListSomethingIsNot() throws IOException {
        Input input =
                open(folder, "machine.txt", MACHINE, "reservations.txt", "", "licenses.txt", "\n", "jobs.txt", "");

        assertThat(input.warnings())
                .noneMatch(one -> one.contains("Skipped"))
                .anyMatch(one -> one.contains("jobs.txt"));
        assertThat(Inputs.open(folder + "/reservations.txt", folder + "/machine.txt")
                        .snapshot()
                        .cluster()
                        .size())
                .isEqualTo(2);
        assertThatThrownBy(() -> Inputs.open(folder + "/jobs.txt")).hasMessageContaining("the file is empty");
        assertThatThrownBy(() -> open(folder, "nodes.txt", "")).hasMessageContaining("nodes.txt:1: the file is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LicenseName=solver Total=12", "JOBID ST NODES CPUS TIME_LIMIT\n1 PD 1 4 10:00"})
    void aFileThatEndsInTheMiddleOfALineIsNamed(String text) throws IOException {
        assertThat(open(folder, "machine.txt", MACHINE, "last.txt", text).warnings())
                .anyMatch(one -> one.endsWith("last.txt"));
        assertThat(open(folder, "last.txt", text + "\n").warnings()).noneMatch(one -> one.endsWith("last.txt"));
    }

    @Test
    void anIncludedFileMayHoldAnything() throws IOException {
        Input input = open(
                folder,
                "slurm.conf",
                "ClusterName=otter\nSelectType=select/linear\nNodeName=DEFAULT CPUs=3\nInclude /etc/%c-more.conf\n",
                "otter-more.conf",
                "OverTimeLimit=5\nInclude hosts # all of them\n",
                "hosts",
                "NodeName=a\nNodeName=b\n");

        assertThat(input.snapshot().cluster().nodes())
                .extracting(node -> node.size().cores())
                .containsExactly(3, 3);
        assertThat(input.observations().configuration()).containsEntry("OverTimeLimit", "5");
        assertThat(input.warnings()).noneMatch(one -> one.contains("Skipped") || one.contains("missing"));
    }

    @Test
    void aCycleOfIncludesIsNamed() throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), "SelectType=select/linear\nInclude more.conf\n");
        Files.writeString(folder.resolve("more.conf"), "NodeName=a CPUs=1\nInclude ./slurm.conf\n");

        assertThatThrownBy(() -> Inputs.open(folder + "/slurm.conf"))
                .hasMessageEndingWith(
                        "more.conf:2: the Include lines form a cycle: slurm.conf includes more.conf includes slurm.conf");
    }

    @Test
    void aHistoryGoesWithTheLatestOfASeries() throws IOException {
        open(folder.resolve("late"), "all.txt", MACHINE.replace("T09", "T10") + job(1, ""));
        open(folder.resolve("morning"), "all.txt", MACHINE + job(1, ""));
        Path history = Files.writeString(folder.resolve("sacct.txt"), HISTORY);

        assertThat(List.of(
                        Inputs.open(folder.toString()),
                        Inputs.open(history.toString(), folder + "/late", folder + "/morning")))
                .allSatisfy(input -> {
                    assertThat(input.others())
                            .singleElement()
                            .matches(earlier ->
                                    earlier.snapshot().now() < input.snapshot().now());
                    assertThat(input.observations().past().jobs()).hasSize(1);
                });
    }

    @Test
    void stepsAreToldFromJobsThoughTheirIdsAreCut() {
        String row = "123456789_1+|%s|2026-05-01T08:00:00|2026-05-01T08:00:00|2026-05-01T08:10:00|%s|1|4\n";

        assertThat(ids(open(HISTORY + (row.formatted("ann", "01:00:00") + row.formatted("", "")).repeat(2))))
                .hasSize(3);
    }

    @Test
    void cellsThatTouchAreCutWhereTheHeaderHasThem() {
        String row = "%-8s%-10s%-8s%-8s%-7s%-6s%-12s\n";
        Input input = open(row.formatted("JOBID", "NAME", "USER", "STATE", "NODES", "CPUS", "TIME_LIMIT")
                + row.formatted("12345678", "full width", "annabell", "PENDING", "1", "4", "10:00")
                + row.formatted("12345679", "short", "bob", "PENDING", "1", "2", "10:00"));

        assertThat(input.snapshot().jobs())
                .extracting(
                        job -> job.id() + "/" + job.name() + "/" + job.owner().user())
                .containsExactly("12345678/full width/annabell", "12345679/short/bob");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CLUSTER: mink\nJOBID ST NODES CPUS\n5 PD 1 4\n\nCLUSTER: otter\nJOBID ST NODES CPUS\n1 PD 1 4\n",
                "CLUSTER JOBID ST NODES CPUS\nmink 5 PD 1 4\notter 1 PD 1 4\n"
            })
    void aQueueOfTwoClustersKeepsTheConfiguredOne(String queue) throws IOException {
        Input input = open(folder, "machine.txt", MACHINE, "squeue.txt", queue);

        assertThat(ids(input)).containsExactly("1");
        assertThat(input.warnings()).contains("Rows of clusters other than otter are left out: mink");
        assertThatThrownBy(() -> open(queue)).hasMessageContaining("two clusters, mink and otter");
    }

    @Test
    void aSmallerRowOfSinfoTellsWhatIsLeftForTheLarger() throws IOException {
        Input input = open(folder, "sinfo.txt", """
                PARTITION STATE CPUS(A/I/O/T) NODELIST
                all* mix 9/15/0/24 n[1-3]
                one mix 7/1/0/8 n3
                """, "squeue.txt", """
                JOBID ST TIME NODES CPUS NODELIST
                1 R 1:00 1 7 n3
                2 R 1:00 2 2 n[1-2]
                """);

        assertThat(ids(input)).containsExactly("1", "2");
    }

    @Test
    void aLongJsonListingIsKnownBeforeItsMeta() {
        String groups = IntStream.range(0, 40)
                .mapToObj(i -> "{\"nodes\": {\"nodes\": [\"n" + i + "\"]}, \"cpus\": {\"minimum\": 4}, \"comment\": \""
                        + "x".repeat(2000) + "\"}")
                .collect(Collectors.joining(",\n"));

        assertThat(open("{\"sinfo\": [" + groups + "], \"meta\": {}}")
                        .snapshot()
                        .cluster()
                        .size())
                .isEqualTo(40);
    }
}
