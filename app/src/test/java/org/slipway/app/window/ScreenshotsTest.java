package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.slipway.model.time.TimeBase;
import org.slipway.views.theme.Theme;
import org.testfx.util.WaitForAsyncUtils;

/** Takes the manual's pictures, each once the window shows what its caption says. */
@EnabledIfSystemProperty(named = "docs.update", matches = "true")
class ScreenshotsTest extends WindowDriver {
    @BeforeEach
    void resize() {
        interact(() -> {
            stage.setMinWidth(0);
            stage.setMinHeight(0);
            stage.setWidth(1440);
            stage.setHeight(880);
        });
    }

    private void explain(String job) {
        interact(() -> workspace.select(job));
        until(() -> workspace.why().isPresent());
    }

    private void save(String name) throws IOException {
        moveTo(stage.getX() + 700, stage.getY() + stage.getHeight() - 8);
        // Views glide to their places.
        sleep(1500);
        settle();
        Image image =
                WaitForAsyncUtils.waitForAsyncFx(10_000, () -> stage.getScene().snapshot(null));
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        assertThat(ImageIO.write(
                        picture, "png", Path.of("../docs/images", name + ".png").toFile()))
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
    }

    @Test
    void blueGene() throws IOException {
        open("sample:intrepid", 80);
        interact(() -> workspace.theme().set(Theme.DARK));
        explain("32157");
        interact(() -> lookup("#machine").query().requestFocus());
        type(KeyCode.M).type(KeyCode.E, 2);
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
}
