package org.slipway.views.drawing.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.Inputs;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;

class RackPlanTest {
    private static Site site(int size) {
        Snapshot snapshot = Inputs.open("sample:backfill").snapshot();
        List<Node> nodes = IntStream.range(0, size)
                .mapToObj(node -> Node.plain("r" + node / 96 + "n" + node % 96, new Resources(8, 1024, 0)))
                .toList();
        return new Site(snapshot.withJobs(List.of()).withCluster(Cluster.of("racks", nodes)));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 330, 480, 1",
        "17, 330, 480, 1",
        "2000, 330, 480, 1",
        "2000, 1260, 520, 1",
        "100000, 1260, 520, 1",
        "100000, 200, 200, 4"
    })
    void everyNodeHasACellInsideTheRoomAndIsFoundThere(int size, int width, int height, int each) {
        Rect room = new Rect(10, 5, width, height);
        RackPlan plan = new RackPlan(site(size), room);
        assertThat(plan.each()).isEqualTo(each);
        IntPredicate misplaced = node -> {
            Rect cell = plan.cell(node);
            int found = plan.nodeAt(cell.x() + cell.width() / 2, cell.y() + cell.height() / 2);
            return cell.x() < room.x()
                    || cell.right() > room.right()
                    || cell.y() < room.y()
                    || cell.bottom() > room.bottom()
                    || found > node
                    || found <= node - each;
        };
        assertThat(IntStream.range(0, size).filter(misplaced).boxed().limit(5)).isEmpty();
    }
}
