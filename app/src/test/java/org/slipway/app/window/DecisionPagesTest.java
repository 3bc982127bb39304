package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;

class DecisionPagesTest extends WindowDriver {
    private void type(String id, String text) {
        interact(() -> lookup(id).queryTextInputControl().setText(text));
    }

    @Test
    void aRollingPlanOpensAsAScenario() {
        clickOn("#section-what-if").clickOn("#page-maintenance");
        type("#maintain-racks", "4");
        clickOn("#plan-maintenance");
        until(() -> text("#maintenance").startsWith("Roll through the racks"));
        clickOn("#open-maintenance");
        Snapshot opened = workspace.scenario().get().edited();
        Stream<NodeSet> steps = opened.reservations().stream()
                .filter(one -> one.name().startsWith("maint-"))
                .map(AdvanceReservation::nodes);
        assertThat(NodeSet.unionOf(steps)).isEqualTo(opened.cluster().all());
    }

    @Test
    void theAdvisedMixOpensAsAScenario() {
        int nodes = workspace.scenario().get().edited().cluster().size();
        clickOn("#section-what-if").clickOn("#page-purchases");
        type("#purchase-budget", "8k");
        type("#purchase-types", "cpu 4k like n01");
        clickOn("#try-mixes");
        until(() -> text("#purchase").startsWith("Buy "));
        int advised = Integer.parseInt(text("#purchase").split(" ", -1)[1]);
        clickOn("#open-purchase");
        assertThat(workspace.scenario().get().edited().cluster().size()).isEqualTo(nodes + advised);
    }
}
