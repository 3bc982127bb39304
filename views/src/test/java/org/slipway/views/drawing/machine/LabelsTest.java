package org.slipway.views.drawing.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Path2D;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.explain.why.Why;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Spotlight;

class LabelsTest {
    private static final PngSurface RULER = new PngSurface(1, 1);

    private static Moment opening(String sample) {
        Input input = Inputs.open("sample:" + sample);
        Run run = new Simulator(input.scenario()).run();
        return new Moment(new Site(input.snapshot()), run, run.planAt(run.begin()));
    }

    private static MachineScene scene(Moment moment, Spotlight spotlight, Look look, MachineLayout.Room room) {
        return new MachineScene(
                new MachineLayout(moment.site(), look, room),
                moment,
                Colouring.By.STATE,
                spotlight,
                look,
                Palette.LIGHT);
    }

    /** The faces that are painted are held against the labels by Java2D, which shares nothing with the placing. */
    @ParameterizedTest
    @ValueSource(strings = {"backfill", "gpus", "campus", "intrepid", "mira"})
    void fromAnySideNoLabelCoversTheMachineOrAnother(String sample) {
        Moment moment = opening(sample);
        Spotlight lit = moment.plan().waiting().stream()
                .flatMap(entry -> Why.of(moment.run(), moment.plan(), entry.job()).stream())
                .findFirst()
                .map(why -> Spotlight.on(moment.select(why.diagnosis().job())).withBlockers(moment, why))
                .orElseThrow();
        Random dice = new Random(sample.hashCode());
        int labelled = 0;
        for (int trial = 0; trial < 30; trial++) {
            Orbit orbit = new Orbit(
                    dice.nextDouble(360), dice.nextDouble(-89, 89), dice.nextBoolean() ? 1 : dice.nextDouble(0.4, 2));
            Look look =
                    Look.home(moment.site()).from(orbit).onAxis(dice.nextInt(3)).spreadBy(dice.nextInt(3) / 2.0);
            boolean tall = dice.nextBoolean();
            Rect bounds = tall ? new Rect(0, 0, 350, 520) : new Rect(0, 0, 1280, 540);
            MachineScene scene = scene(
                    moment,
                    dice.nextBoolean() ? lit : Spotlight.NONE,
                    look,
                    tall ? MachineLayout.Room.TALL : MachineLayout.Room.WIDE);
            MachinePicture picture = new MachinePicture(RULER, scene, orbit, bounds);
            List<Path2D> faces = scene.solids().stream()
                    .flatMap(solid -> Face.of(solid, picture.projection()).stream())
                    .map(LabelsTest::path)
                    .toList();
            List<Labels.Placed> labels = picture.labels(RULER);
            for (Labels.Placed label : labels) {
                Rect rect = label.rect();
                boolean covers = faces.stream()
                        .anyMatch(face -> face.intersects(rect.x(), rect.y(), rect.width(), rect.height()));
                assertThat(covers)
                        .as("%s covers the machine from %s", label.text(), look)
                        .isFalse();
                assertThat(labels.stream().filter(other -> other.rect().overlaps(rect)))
                        .containsExactly(label);
                assertThat(bounds.contains(rect.x(), rect.y()) && bounds.contains(rect.right(), rect.bottom()))
                        .isTrue();
            }
            labelled += labels.size();
        }
        assertThat(labelled).as("labels are placed, and not just left out").isGreaterThan(30 * 5);
    }

    private static Path2D path(Face face) {
        Path2D path = new Path2D.Double();
        path.moveTo(face.xs()[0], face.ys()[0]);
        IntStream.range(1, 4).forEach(corner -> path.lineTo(face.xs()[corner], face.ys()[corner]));
        path.closePath();
        return path;
    }

    @ParameterizedTest
    @CsvSource({
        "intrepid, TALL, 350, X Y Z 4",
        "intrepid, WIDE, 1280, X Y Z 4",
        "mira, TALL, 350, X Y Z",
        "campus, WIDE, 1280, Rack Shelf Row cpu001 gpu33",
        "backfill, TALL, 350, Rack Shelf Row"
    })
    void fromHomeEveryAxisIsNamed(String sample, MachineLayout.Room room, int width, String names) {
        Moment moment = opening(sample);
        Look look = Look.home(moment.site());
        MachinePicture picture = new MachinePicture(
                RULER, scene(moment, Spotlight.NONE, look, room), look.orbit(), new Rect(0, 0, width, 520));
        assertThat(picture.labels(RULER)).extracting(Labels.Placed::text).contains(names.split(" "));
    }
}
