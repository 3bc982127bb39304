package org.slipway.views.drawing.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;

class MachinePictureTest {
    @ParameterizedTest
    @CsvSource({"0, 0, 0", "180, 0, 3"})
    void pickingFindsTheNearestMidplane(double yaw, double pitch, int nearestZ) {
        Moment moment = Benches.open("bluegene").moment();
        MachineLayout layout = new MachineLayout(moment.site());
        MachinePicture picture = new MachinePicture(
                new PngSurface(1, 1),
                layout,
                Solids.of(layout, moment, Colouring.By.STATE, Spotlight.NONE, Palette.LIGHT),
                List.of(),
                new Orbit(yaw, pitch, 1),
                Palette.LIGHT,
                new Rect(0, 0, 600, 600));
        int node = moment.cluster().named("bgp21" + nearestZ).first();
        Vector centre = picture.projection()
                .project(layout.bays()
                        .get(node)
                        .low()
                        .towards(layout.bays().get(node).high(), 0.5));
        assertThat(picture.pick(centre.x(), centre.y()).nodes()).isEqualTo(NodeSet.of(node));
        assertThat(picture.pick(1, 1)).isNull();
    }

    @Test
    void aSelectedWaitingJobLightsItsPromisedNodes() {
        Moment moment = Benches.open("backfill").moment();
        List<Solid> blocks = Solids.of(
                new MachineLayout(moment.site()),
                moment,
                Colouring.By.STATE,
                Spotlight.on(moment.select(3)),
                Palette.LIGHT);
        assertThat(blocks.stream()
                        .filter(block -> block.colour().equals(Palette.LIGHT.promised()))
                        .map(Solid::nodes)
                        .reduce(NodeSet::union))
                .contains(NodeSet.range(0, 20));
    }
}
