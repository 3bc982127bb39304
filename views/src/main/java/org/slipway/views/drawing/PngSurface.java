package org.slipway.views.drawing;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.TexturePaint;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;

/** Paints with Java2D, which needs no display. */
public final class PngSurface implements Surface {
    private static final FontRenderContext MEASURING = new FontRenderContext(null, true, true);
    private static final Map<Type, Font> FONTS = new ConcurrentHashMap<>();

    private final BufferedImage image;
    private final Graphics2D graphics;
    private final Memo<String, Type, Double> widths = new Memo<>(PngSurface::measure);
    private final Memo<Colour, Texture, Paint> patterns = new Memo<>(PngSurface::pattern);

    public PngSurface(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    public void writeTo(OutputStream out) throws IOException {
        ImageIO.write(image, "png", out);
    }

    @Override
    public void fill(Rect rect, Colour colour, Texture texture) {
        graphics.setPaint(paint(colour, texture));
        graphics.fill(shape(rect));
    }

    @Override
    public void polygon(double[] xs, double[] ys, Colour colour, Texture texture) {
        graphics.setPaint(paint(colour, texture));
        graphics.fill(path(xs, ys));
    }

    @Override
    public void polyline(double[] xs, double[] ys, Colour colour, double width, boolean dashed) {
        graphics.setPaint(paint(colour, Texture.SOLID));
        if (dashed && xs.length == 2 && xs[0] == xs[1] && ys[0] >= 0 && ys[0] < ys[1]) {
            // The marks of time run down the whole chart, and as a path one costs a sixth of a frame.
            for (double y = ys[0]; y < Math.min(ys[1], image.getHeight()); y += DASH + GAP) {
                graphics.fill(new Rectangle2D.Double(xs[0] - width / 2, y, width, Math.min(DASH, ys[1] - y)));
            }
            return;
        }
        graphics.setStroke(new BasicStroke(
                (float) width,
                BasicStroke.CAP_BUTT,
                BasicStroke.JOIN_MITER,
                2,
                dashed ? new float[] {DASH, GAP} : null,
                0));
        graphics.draw(xs.length == 2 ? new Line2D.Double(xs[0], ys[0], xs[1], ys[1]) : path(xs, ys));
    }

    @Override
    public void text(String text, double x, double y, Colour colour, Type type) {
        graphics.setPaint(paint(colour, Texture.SOLID));
        graphics.setFont(font(type));
        graphics.drawString(text, (float) x, (float) (y + 0.36 * type.size()));
    }

    @Override
    public double width(String text, Type type) {
        return widths.of(text, type);
    }

    static double measure(String text, Type type) {
        return font(type).getStringBounds(text, MEASURING).getWidth();
    }

    @Override
    public void pixels(int[] argb, int columns, Rect rect) {
        graphics.drawImage(
                image(argb, columns),
                (int) rect.x(),
                (int) Math.round(rect.y()),
                (int) rect.width(),
                (int) Math.round(rect.height()),
                null);
    }

    @Override
    public void clipped(Rect rect, Runnable painting) {
        Shape before = graphics.getClip();
        graphics.clip(shape(rect));
        painting.run();
        graphics.setClip(before);
    }

    static BufferedImage image(int[] argb, int columns) {
        BufferedImage pixels = new BufferedImage(columns, argb.length / columns, BufferedImage.TYPE_INT_ARGB);
        // The raster takes the rows whole, where setRGB converts each pixel.
        pixels.getRaster().setDataElements(0, 0, columns, argb.length / columns, argb);
        return pixels;
    }

    private static Font font(Type type) {
        return FONTS.computeIfAbsent(
                type,
                any -> new Font(Font.SANS_SERIF, type.bold() ? Font.BOLD : Font.PLAIN, 1)
                        .deriveFont((float) type.size()));
    }

    private Paint paint(Colour colour, Texture texture) {
        return texture == Texture.SOLID ? new Color(colour.argb(), true) : patterns.of(colour, texture);
    }

    private static Paint pattern(Colour colour, Texture texture) {
        return new TexturePaint(
                image(texture.tile(colour), Texture.TILE), new Rectangle2D.Double(0, 0, Texture.TILE, Texture.TILE));
    }

    private static Shape shape(Rect rect) {
        return new Rectangle2D.Double(rect.x(), rect.y(), rect.width(), rect.height());
    }

    private static Shape path(double[] xs, double[] ys) {
        Path2D path = new Path2D.Double();
        path.moveTo(xs[0], ys[0]);
        for (int i = 1; i < xs.length; i++) {
            path.lineTo(xs[i], ys[i]);
        }
        return path;
    }
}
