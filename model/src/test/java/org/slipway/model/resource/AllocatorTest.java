package org.slipway.model.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AllocatorTest {
    private static final Resource FPGA = Resource.generic("fpga");
    private static final Resources NODE = new Resources(16, 64_000, 2).with(FPGA, 3);
    private static final ResourceIndex INDEX = ResourceIndex.of(Stream.of(NODE, new Resources(8, 0, 0)));

    private static Allocator allocator(Resources perNode, Resources perCore, Resources perTask) {
        return new Allocator(
                new NodeNeed(2, 99, 2, perNode, perCore, perTask, false, "", false, 0, ThreadUse.ALL, GpuTerms.NONE),
                INDEX,
                false,
                true,
                Integer.MAX_VALUE,
                Set.of());
    }

    @Test
    void whicheverKindRunsOutFirstSetsTheRoom() {
        Resources oneFpga = Resources.NONE.with(FPGA, 1);

        assertThat(allocator(oneFpga, Resources.NONE, Resources.NONE).emptyRoom(NODE, NodeLayout.PLAIN))
                .isEqualTo(16);
        assertThat(allocator(Resources.NONE, Resources.NONE, oneFpga).emptyRoom(NODE, NodeLayout.PLAIN))
                .isEqualTo(6);
        assertThat(allocator(Resources.NONE, new Resources(0, 12_000, 0), oneFpga)
                        .emptyRoom(NODE, NodeLayout.PLAIN))
                .isEqualTo(4);
        assertThat(allocator(oneFpga, Resources.NONE, Resources.NONE)
                        .room(NODE, NodeLayout.PLAIN, INDEX.vector(NODE.with(FPGA, 0), 1), 0))
                .isZero();
    }

    @Test
    void aKindThatTheClusterLacksFitsNowhere() {
        assertThat(allocator(Resources.NONE.with(Resource.generic("nic"), 1), Resources.NONE, Resources.NONE)
                        .emptyRoom(NODE, NodeLayout.PLAIN))
                .isZero();
    }

    @Test
    void memoryIsChargedForWholeCoresAndDevicesForTasks() {
        Allocator allocator = allocator(Resources.NONE, new Resources(0, 1000, 0), Resources.NONE.with(FPGA, 1));

        assertThat(allocator.take(2, NODE, NodeLayout.of(4, "", 0)))
                .isEqualTo(new Resources(4, 4000, 0).with(FPGA, 1))
                .hasToString("4 cores, 3.9 GB, 1 fpga");
    }

    @Test
    void noneOfAGenericKindIsTheSameAsNotListingIt() {
        assertThat(NODE.with(FPGA, 0)).isEqualTo(new Resources(16, 64_000, 2));
        assertThatThrownBy(() -> Resource.generic("gpu")).hasMessageContaining("their own fields");
    }
}
