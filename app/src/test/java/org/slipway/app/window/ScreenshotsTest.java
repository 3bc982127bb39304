package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.theme.Theme;
import org.slipway.views.workspace.Page;

/** Takes the manual's pictures, each once the window shows what its caption says. */
@EnabledIfSystemProperty(named = "docs.update", matches = "true")
class ScreenshotsTest extends WindowDriver {
    private static final Path IMAGES = Path.of("../docs/images");

    @Override
    boolean rasterised() {
        return true;
    }

    @BeforeEach
    void resize() {
        resize(1440, 880);
    }

    private void explain(String job) {
        interact(() -> workspace.select(job));
        until(() -> workspace.why().isPresent());
    }

    private void save(String name) throws IOException {
        moveTo(stage.getX() + 30, stage.getY() + stage.getHeight() - 8);
        // Views glide to their places.
        sleep(1500);
        settle();
        assertThat(ImageIO.write(picture(), "png", IMAGES.resolve(name + ".png").toFile()))
                .isTrue();
    }

    @Test
    void window() throws IOException {
        explain("107");
        save("window");
    }

    @Test
    void campus() throws IOException {
        open("sample:campus", 500);
        save("campus");
        go(Page.OVERVIEW);
        until(() -> workspace.insights().findings().get().isPresent());
        save("overview");
    }

    @Test
    void blueGene() throws IOException {
        open("sample:intrepid", 80);
        interact(() -> workspace.theme().set(Theme.DARK));
        explain("32157");
        go(Page.MACHINE);
        interact(() -> lookup("#machine").query().requestFocus());
        type(KeyCode.E, 2);
        save("bluegene");
    }

    @Test
    void slippage() throws IOException {
        open("sample:slipping", 16);
        clickOn("#section-slippage");
        until(() -> workspace.insights().slippage().get().isPresent());
        interact(() -> workspace.seek(TimeBase.CALENDAR.parse("2026-03-02T13:30")));
        settle();
        explain("204");
        save("slippage");
    }

    @Test
    void faults() throws IOException {
        interact(() -> window.documents().open(List.of("sample:full-node")));
        until(() -> lookup("#page-faults").query().isVisible());
        clickOn("#page-faults");
        save("faults");
    }

    @Test
    void compare() throws IOException {
        clickOn("#command")
                .write("scontrol create reservation StartTime=now+5hours Duration=120 Nodes=n[17-24] Flags=MAINT")
                .type(KeyCode.ENTER);
        clickOn("#section-what-if").clickOn("#page-compare");
        until(() -> text("#noise").startsWith("The change"));
        save("compare");
    }

    @Test
    void lesson() throws IOException {
        interact(() -> window.documents().open(List.of("easy")));
        until(() -> window.classroom().present().isPresent());
        save("lesson");
    }

    @Test
    void animation() throws IOException {
        resize(1280, 720);
        settle();
        AnimatedGif gif = new AnimatedGif();
        gif.add(picture(), 150);
        dragAndFilm("#slider-size-weight", 0.8, gif);
        dragAndFilm("#slider-backfill-window", 0.25, gif);
        assertThat(edits()).hasSize(2);

        interact(() -> window.documents().saving().markSaved());
        open("sample:intrepid", 80);
        go(Page.MACHINE);
        interact(() -> lookup("#machine").query().requestFocus());
        type(KeyCode.E);
        for (int frame = 0; frame < 14; frame++) {
            interact(() -> workspace.seek(workspace.playhead().get() + 30 * Times.MINUTE));
            type(frame < 7 ? KeyCode.LEFT : KeyCode.RIGHT);
            sleep(600);
            settle();
            gif.add(picture(), 35);
        }
        gif.write(IMAGES.resolve("slipway.gif"));
    }

    private void dragAndFilm(String id, double share, AnimatedGif gif) {
        Slider slider = lookup(id).query();
        double from = slider.getValue();
        double to = slider.getMin() + share * (slider.getMax() - slider.getMin());
        int stops = 4;
        for (int stop = 1; stop <= stops; stop++) {
            double value = from + (to - from) * stop / stops;
            interact(() -> slider.setValue(value));
            for (int frame = 0; frame < 3; frame++) {
                sleep(40);
                gif.add(picture(), 10);
            }
            sleep(600);
            settle();
            gif.add(picture(), stop == stops ? 140 : 25);
        }
    }
}
