package org.slipway.views.drawing.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.why.Why;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.workspace.Workspace;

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

    @Test
    void timeLeftIsEachJobsOwnAndTimeUntilFreeIsThatOfItsNodesLastJob() {
        Moment moment = Benches.open("campus").moment();
        Look home = Look.home(moment.site());
        List<Solid> left = held(scene(moment, Spotlight.NONE, home.shaded(Shading.TIME_LEFT)));
        assertThat(left)
                .isNotEmpty()
                .allMatch(solid -> solid.colour()
                        .equals(Shading.colour(
                                moment.slot(solid.holder().task()).end() - moment.at())));
        List<Solid> until = held(scene(moment, Spotlight.NONE, home.shaded(Shading.UNTIL_FREE)));
        assertThat(until).hasSizeLessThan(left.size());
        for (Solid solid : until) {
            long last = moment.plan()
                    .underWay()
                    .filter(slot -> slot.nodes().intersects(solid.nodes()))
                    .mapToLong(Plan.Slot::end)
                    .max()
                    .orElseThrow();
            boolean up = moment.cluster().up().intersects(solid.nodes());
            assertThat(solid.colour()).isEqualTo(up ? Shading.colour(last - moment.at()) : Palette.LIGHT.outage());
        }
    }

    private static List<Solid> held(MachineScene scene) {
        return scene.solids().stream().filter(solid -> solid.holder().hasJob()).toList();
    }

    @Test
    void whileARunPlaysAJobThatEndsShrinksAndThenOneThatStartsGrows() {
        Workspace workspace = Benches.open("backfill");
        Look look = Look.home(workspace.moment().site());
        MachineLayout layout = new MachineLayout(workspace.moment().site(), look);
        Supplier<MachineScene> present = () ->
                new MachineScene(layout, workspace.moment(), Colouring.By.STATE, Spotlight.NONE, look, Palette.LIGHT);
        MachineScene before = present.get();
        int next = workspace.moment().select("104").task();
        workspace.seek(workspace.moment().run().start(next));
        MachineScene after = present.get();
        int ended = held(before).stream()
                .mapToInt(solid -> solid.holder().task())
                .filter(task -> width(after.solids(), task) == 0)
                .findFirst()
                .orElseThrow();

        Turnover turnover = new Turnover();
        turnover.show(before, false, 0);
        turnover.show(after, true, 0);
        assertThat(width(turnover.at(Turnover.NANOS / 5), ended))
                .isStrictlyBetween(0.0, 0.9 * width(before.solids(), ended));
        assertThat(width(turnover.at(Turnover.NANOS * 3 / 5), next))
                .isStrictlyBetween(0.0, 0.9 * width(after.solids(), next));
        assertThat(turnover.at(Turnover.NANOS)).isEqualTo(after.solids());
        turnover.show(before, false, Turnover.NANOS);
        assertThat(turnover.moving()).as("a jump is not animated").isFalse();
    }

    private static double width(List<Solid> solids, int task) {
        return solids.stream()
                .filter(solid -> solid.holder().task() == task)
                .mapToDouble(solid -> solid.high().x() - solid.low().x())
                .sum();
    }
}
