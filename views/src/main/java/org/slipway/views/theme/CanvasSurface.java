package org.slipway.views.theme;

import java.util.EnumMap;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.paint.ImagePattern;
import javafx.scene.paint.Paint;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.transform.Scale;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Memo;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** Paints on a JavaFX Canvas. */
public final class CanvasSurface implements Surface {
    private final Canvas canvas = new Canvas();
    private final GraphicsContext graphics = canvas.getGraphicsContext2D();
    private final Memo<Colour, Texture, Paint> paints = new Memo<>(CanvasSurface::paint);
    private final Memo<String, Type, Double> widths = new Memo<>(this::measure);
    private final Map<Type, Font> fonts = new EnumMap<>(Type.class);
    private final Text ruler = new Text();

    private final Scale shrink = new Scale();
    private double weight = 1;

    public CanvasSurface() {
        canvas.getTransforms().add(shrink);
    }

    /** Makes every line so many times as thick. */
    void weigh(double times) {
        weight = times;
    }

    public Canvas canvas() {
        return canvas;
    }

    /** Empties the canvas, at a new size, with a pixel for each that it covers when it is magnified. */
    public void begin(double width, double height, double zoom) {
        canvas.setWidth(width * zoom);
        canvas.setHeight(height * zoom);
        shrink.setX(1 / zoom);
        shrink.setY(1 / zoom);
        graphics.setTransform(zoom, 0, 0, zoom, 0, 0);
        graphics.clearRect(0, 0, width, height);
        graphics.setLineCap(StrokeLineCap.BUTT);
        graphics.setImageSmoothing(false);
    }

    @Override
    public void fill(Rect rect, Colour colour, Texture texture) {
        graphics.setFill(paints.of(colour, texture));
        graphics.fillRect(rect.x(), rect.y(), rect.width(), rect.height());
    }

    @Override
    public void polygon(double[] xs, double[] ys, Colour colour, Texture texture) {
        graphics.setFill(paints.of(colour, texture));
        graphics.fillPolygon(xs, ys, xs.length);
    }

    @Override
    public void polyline(double[] xs, double[] ys, Colour colour, double width, boolean dashed) {
        pen(colour, width, dashed);
        graphics.strokePolyline(xs, ys, xs.length);
    }

    @Override
    public void outline(Rect rect, Colour colour, double width, boolean dashed) {
        Rect path = rect.inset(width / 2);
        pen(colour, width, dashed);
        graphics.strokeRect(path.x(), path.y(), path.width(), path.height());
    }

    private void pen(Colour colour, double width, boolean dashed) {
        graphics.setStroke(paints.of(colour, Texture.SOLID));
        graphics.setLineWidth(weight * width);
        graphics.setLineDashes(dashed ? new double[] {DASH, GAP} : new double[0]);
    }

    @Override
    public void text(String text, double x, double y, Colour colour, Type type) {
        graphics.setFill(paints.of(colour, Texture.SOLID));
        graphics.setFont(font(type));
        graphics.fillText(text, x, Math.rint(y + 0.36 * type.size()));
    }

    @Override
    public double width(String text, Type type) {
        return widths.of(text, type);
    }

    private double measure(String text, Type type) {
        ruler.setFont(font(type));
        ruler.setText(text);
        return ruler.getLayoutBounds().getWidth();
    }

    @Override
    public void pixels(int[] argb, int columns, Rect rect) {
        graphics.drawImage(image(argb, columns), rect.x(), rect.y(), rect.width(), rect.height());
    }

    @Override
    public void clipped(Rect rect, Runnable painting) {
        graphics.save();
        graphics.beginPath();
        // Only a clip on whole pixels takes the Canvas's fast path.
        graphics.rect(Math.floor(rect.x()), Math.floor(rect.y()), Math.ceil(rect.width()), Math.ceil(rect.height()));
        graphics.clip();
        painting.run();
        graphics.restore();
    }

    public static Color color(Colour colour) {
        return Color.rgb(colour.rgb() >> 16, (colour.rgb() >> 8) & 0xFF, colour.rgb() & 0xFF, colour.opacity());
    }

    private static Paint paint(Colour colour, Texture texture) {
        return texture == Texture.SOLID
                ? color(colour)
                : new ImagePattern(image(texture.tile(colour), Texture.TILE), 0, 0, Texture.TILE, Texture.TILE, false);
    }

    private Font font(Type type) {
        return fonts.computeIfAbsent(
                type, key -> Font.font(null, type.bold() ? FontWeight.BOLD : FontWeight.NORMAL, type.size()));
    }

    private static WritableImage image(int[] argb, int columns) {
        WritableImage image = new WritableImage(columns, argb.length / columns);
        image.getPixelWriter()
                .setPixels(0, 0, columns, argb.length / columns, PixelFormat.getIntArgbInstance(), argb, 0, columns);
        return image;
    }
}
