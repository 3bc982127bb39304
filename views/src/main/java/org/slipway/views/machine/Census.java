package org.slipway.views.machine;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import org.slipway.model.message.Phrases;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.machine.NodeState;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** How many nodes are in each state at the playhead. Each count leads to its nodes. */
final class Census extends FlowPane {
    private final Map<NodeState, Hyperlink> links = new EnumMap<>(NodeState.class);
    private final Label lead = Controls.label("", "muted");

    Census(Workspace workspace, MachineModel model) {
        super(12, 2);
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(120);
        getChildren().add(lead);
        for (NodeState state : NodeState.values()) {
            Hyperlink link = Controls.link(
                    "nodes-" + state.word(), "", () -> workspace.navigation().listNodes(state.word()));
            link.getStyleClass().addAll(state.outOfService() ? List.of("blocking") : List.of());
            links.put(state, link);
            getChildren().add(link);
        }
        Workspace.follow(
                () -> {
                    setVisible(!model.veiled());
                    if (getScene() != null) {
                        show(model.states());
                    }
                },
                workspace.shown(),
                workspace.panes().veil(),
                sceneProperty());
    }

    private void show(NodeStates states) {
        Moment moment = states.moment();
        // The snapshot's own figures, elsewhere in the window, are from before the plan's first starts.
        long starts = moment.at() > moment.run().begin()
                ? 0
                : moment.plan()
                        .slots()
                        .filter(slot -> slot.start() <= moment.at())
                        .count();
        String after = starts == 0 ? "" : ", after " + Phrases.count(starts, "planned start");
        lead.setText(moment.site().describeNodes(moment.cluster().size()) + " at "
                + moment.timeBase().brief(moment.at()) + after + ":");
        Map<NodeState, Integer> counts = states.census();
        links.forEach((state, link) -> {
            link.setText(Phrases.count(counts.getOrDefault(state, 0)) + " " + state.word());
            Controls.show(link, counts.containsKey(state));
        });
    }
}
