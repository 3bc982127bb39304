package org.slipway.views.theme;

import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.MenuItem;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;

/** Takes a chart out of the window, onto the clipboard or into a PNG file. */
public final class Pictures {
    private Pictures() {}

    static List<MenuItem> items(PaintedPane chart) {
        return List.of(
                Controls.item(
                        "Copy the picture",
                        () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, chart.picture()))),
                Controls.item("Save the picture…", () -> save(chart)));
    }

    private static void save(PaintedPane chart) {
        Window owner = chart.getScene().getWindow();
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(chart.getId() + ".png");
        File file = chooser.showSaveDialog(owner);
        try {
            if (file != null) {
                write(chart.picture(), file.toPath());
            }
        } catch (BadInputException e) {
            Controls.inform(
                    owner,
                    "The picture was not saved",
                    Controls.paragraph(Phrases.capitalised(String.valueOf(e.getMessage()))));
        }
    }

    public static void write(Image image, Path file) {
        AtomicFile.write(file, out -> ImageIO.write(buffered(image), "png", out));
    }

    public static BufferedImage buffered(Image image) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        return picture;
    }
}
