package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.machine.RackMapView;

class MachineTest extends WindowDriver {
    private Set<Integer> nodesShown() {
        return grid().stream().flatMap(solid -> solid.nodes().stream().boxed()).collect(Collectors.toSet());
    }

    private void choose(String id, String value) {
        clickOn(id)
                .clickOn(lookup(".list-view")
                        .lookup(value)
                        .match(Node::isVisible)
                        .<Node>query());
        until(() -> edits().stream().anyMatch(edit -> edit.endsWith(value)) || value.equals("dynamic"));
        settle();
    }

    @Test
    void onIntrepidTheLayoutAndTheConnectionChangeTheMetricsAndThePicture() {
        open("sample:intrepid", 80);
        interact(() -> workspace.seek(workspace.playhead().get() + 4 * Times.HOUR));
        choose("#value-layout", "static");
        List<Solid> statically = grid();
        String staticWait = text("#metric-meanWait");
        choose("#value-layout", "dynamic");
        List<Solid> asTori = grid();
        String torusWait = text("#metric-meanWait");
        choose("#value-connection", "mesh");
        assertThat(List.of(statically, asTori, grid())).doesNotHaveDuplicates();
        assertThat(List.of(staticWait, torusWait, text("#metric-meanWait"))).doesNotHaveDuplicates();
    }

    @Test
    void itIsSlicedPulledApartAndResetByKeysAndPickingSelectsEverywhere() {
        open("sample:intrepid", 80);
        clickOn("#section-machine");
        settle();
        List<Solid> atHome = grid();
        Node machine = lookup("#machine").query();
        clickOn(machine.localToScreen(
                machine.getLayoutBounds().getWidth() * 0.5,
                machine.getLayoutBounds().getHeight() * 0.45));
        assertThat(text("#inspector-title"))
                .startsWith("Job "
                        + workspace
                                .moment()
                                .job(workspace.selection().get().job())
                                .id());
        type(KeyCode.ESCAPE, KeyCode.X, KeyCode.PERIOD, KeyCode.PERIOD);
        assertThat(nodesShown())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(16, 32).boxed().toList());
        double before = grid().get(0).low().x();
        type(KeyCode.E);
        assertThat(grid().get(0).low().x()).isGreaterThan(before);
        clickOn("#machine-reset");
        assertThat(grid()).isEqualTo(atHome);
        assertThat(lookup("#gantt").tryQuery()).isEmpty();
    }

    @Test
    void twoClicksShowTheDrainedNodesWithTheirReasonsAndTheMapHasTheSameSelection() {
        open("sample:campus", 500);
        clickOn("#section-machine").clickOn("#nodes-drained");
        TableView<Integer> table = lookup("#nodes").queryTableView();
        Cluster cluster = workspace.moment().cluster();
        NodeSet out = cluster.all().minus(cluster.up());
        until(() -> table.getItems().equals(out.stream().boxed().toList()));
        settle();
        assertThat(lookup("#nodes").lookup(cluster.node(out.last()).note()).tryQuery())
                .isPresent();
        clickOn(lookup("#nodes").lookup(cluster.node(out.last()).name()).<Node>query());
        assertThat(workspace.selection().get().node()).isEqualTo(out.last());

        clickOn("#machine-map");
        settle();
        RackMapView map = lookup("#rack-map").query();
        Rect cell = map.placeOf(out.first()).orElseThrow();
        clickOn(map.localToScreen(cell.x() + cell.width() / 2, cell.y() + cell.height() / 2));
        assertThat(text("#inspector-title"))
                .isEqualTo("Node " + cluster.node(out.first()).name());
        clickOn("#machine-table");
        until(() ->
                Integer.valueOf(out.first()).equals(table.getSelectionModel().getSelectedItem()));
    }
}
