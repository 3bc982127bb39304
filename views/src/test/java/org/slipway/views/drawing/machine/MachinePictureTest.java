package org.slipway.views.drawing.machine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.why.Why;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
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
        MachineScene scene = scene(moment, Spotlight.NONE, Look.home(moment.site()));
        MachineLayout layout = scene.layout;
        MachinePicture picture =
                new MachinePicture(new PngSurface(1, 1), scene, new Orbit(yaw, pitch, 1), new Rect(0, 0, 600, 600));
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
        assertThat(nodesIn(
                        scene(moment, Spotlight.on(moment.select(3)), Look.home(moment.site())),
                        Palette.LIGHT.promised()))
                .isEqualTo(NodeSet.range(0, 20));
    }

    private static MachineScene scene(Moment moment, Spotlight spotlight, Look look) {
        return new MachineScene(
                new MachineLayout(moment.site(), look), moment, Colouring.By.STATE, spotlight, look, Palette.LIGHT);
    }

    private static NodeSet nodesIn(MachineScene scene, Colour colour) {
        return scene.solids().stream()
                .filter(solid -> solid.colour().equals(colour))
                .map(Solid::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    @Test
    void aSelectedBlockShowsItsCablesWithThoseThatWrapAroundAndAreTaken() {
        Moment moment = Benches.open("intrepid").moment();
        int first = moment.plan().waiting().get(0).job();
        Spotlight spotlight = Spotlight.on(moment.select(first))
                .withBlockers(moment, Why.of(moment.run(), moment.plan(), first).orElseThrow());
        MachineScene scene = scene(moment, spotlight, Look.home(moment.site()));
        assertThat(moment.cluster().hostList(nodesIn(scene, Palette.LIGHT.promised())))
                .isEqualTo("bgp[300x313]");
        assertThat(scene.arcs).as("four rings along Y and two along Z").hasSize(6);
        assertThat(scene.ghosts).hasSize(1);
        assertThat(scene.keys).extracting(Legend.Key::label).contains("Its cables", "Cable taken");
        assertThat(scene.tags)
                .extracting(MachineScene.Tag::text)
                .containsExactly("Promised to 32157", "32128 has its cables");
    }

    @Test
    void aDividedMidplaneShowsItsNodeCards() {
        Moment moment = Benches.open("mira").moment();
        assertThat(scene(moment, Spotlight.NONE, Look.home(moment.site())).solids())
                .filteredOn(solid -> solid.nodes().contains(83))
                .hasSize(16)
                .filteredOn(solid -> solid.colour().equals(Palette.LIGHT.outage()))
                .hasSize(2);
    }
}
