package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

class BlueGeneTest {
    @TempDir
    Path folder;

    private static final String LISTINGS =
            """
            2012-02-06T09:00:00
            NodeName=bgp000 CPUAlloc=1536 CPUErr=0 CPUTot=2048 RealMemory=1 State=MIXED
            NodeName=bgp001 CPUAlloc=0 CPUErr=0 CPUTot=2048 RealMemory=1 State=IDLE
            NodeName=bgp010 CPUAlloc=0 CPUErr=256 CPUTot=2048 RealMemory=1 State=ERROR
            NodeName=bgp011 CPUAlloc=0 CPUErr=0 CPUTot=2048 RealMemory=1 State=IDLE
            PartitionName=main Default=YES MaxTime=UNLIMITED MaxNodes=1K BasePartitions=bgp[000x011] State=UP
            """ + job(1, "RUNNING", "BP_List=bgp000[0] NumNodes=128 Connection=Small Geometry=0x0x0")
                    + job(2, "RUNNING", "BP_List=bgp000[2-3] NumNodes=256 Connection=Small Geometry=0x0x0")
                    + job(3, "PENDING", "BP_List=(null) NumNodes=1K-1K Connection=Torus Rotate=no Geometry=1x1x2")
                    + job(4, "PENDING", "BP_List=(null) NumNodes=100 Connection=Small Geometry=0x0x0")
                    + job(5, "PENDING", "BP_List=(null) NumNodes=2K Connection=Mesh Geometry=0x0x0");

    private static String job(int id, String state, String more) {
        return "JobId=" + id + " Name=j UserId=u(1)\n JobState=" + state
                + " TimeLimit=01:00:00 SubmitTime=2012-02-06T08:00:00 StartTime="
                + (state.equals("RUNNING") ? "2012-02-06T08:30:00" : "Unknown") + " Partition=main " + more + "\n";
    }

    private Input open(String conf) throws IOException {
        Files.writeString(folder.resolve("listings.txt"), LISTINGS);
        Files.writeString(folder.resolve("bluegene.conf"), conf);
        return Inputs.open(folder.toString());
    }

    @Test
    void aCaptureCountsComputeNodesAndIsPlannedInBlocks() throws IOException {
        Input input = open("LayoutMode=Dynamic\nNumpsets=4 # I/O poor\n");
        Run run = Fixtures.run(input.scenario());
        assertThat(IntStream.of(0, 1, 3)
                        .mapToObj(task -> run.allocation(task).wiring().range()))
                .containsExactly("256-383", "0-255", "0-127");
        assertThat(input.snapshot().cluster().hostList(run.allocation(3).nodes()))
                .as("beside the failed cards, since job 3 is promised bgp000")
                .isEqualTo("bgp010");
        assertThat(run.start(2) - run.begin()).isEqualTo(30 * Times.MINUTE);
        assertThat(run.barred(4)).as("over the partition's 1K").isEqualTo(Reason.NEVER_FITS);
        assertThat(input.snapshot().cluster().torus().failedParts()).containsExactly(Map.entry(2, 0xF0000000));
    }

    @Test
    void definedBlocksHaveTheirConnectionsAndSmallOnesTheirPlaces() throws IOException {
        Snapshot snapshot =
                open("DenyPassthrough=X,Z\nBPs=[000x001] Type=MESH\nbps=010 Type=SMALL 256CNBlocks=1 Quarters=2\n")
                        .snapshot();
        Torus torus = snapshot.cluster().torus();
        assertThat(snapshot.policy().get(PlacementSettings.LAYOUT)).isEqualTo(PlacementSettings.Layout.STATIC);
        assertThat(torus.noPassThrough()).isEqualTo(0b101);
        assertThat(torus.blocks())
                .extracting(block ->
                        block.wiring().range() + " " + block.wiring().cables().size())
                .containsExactly("0-511 1", "0-127 0", "128-255 0", "256-511 0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "MPs=[000x021]; reaches outside the machine's 1x2x2",
                "MPs=[000,011]; must make a box",
                "MPs=[000] Type=SMALL 128CNBlocks=3; must add up to 512",
                "MPs=[000x001] Type=ring; is not a connection",
                "LayoutMode=fluid; is not one of static, overlap, dynamic"
            })
    void aMistakeIsReportedWithItsLine(String line, String message) {
        assertThatThrownBy(() -> open("IONodesPerMP=8\n" + line))
                .hasMessageContaining("bluegene.conf:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void slurmsOwnExampleOpensAloneAsAnEmptyMachine() {
        Input input = Inputs.open(
                Fixtures.shared("corpus/slurm/example-bluegene.conf").toString());
        assertThat(input.snapshot().cluster().torus().smallestBlock()).isEqualTo(128);
        assertThat(input.snapshot().cluster().torus().blocks())
                .extracting(block -> block.size() * Wiring.PART_NODES)
                .containsExactly(4096, 2048, 1024, 512, 128, 128, 256);
        assertThat(input.notModelled()).singleElement().asString().startsWith("AllowSubBlock");
    }
}
