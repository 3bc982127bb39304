package org.slipway.views.drawing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Paints into an SVG document. The XML writer escapes all text, so a job's name stays a name. */
public final class SvgSurface implements Surface {
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private interface Step {
        void run() throws XMLStreamException, IOException;
    }

    private final StringWriter document = new StringWriter();
    private final XMLStreamWriter xml;
    private final Set<String> patterns = new HashSet<>();
    private final String prefix;
    private int clips;

    public SvgSurface(int width, int height) {
        this(width, height, "");
    }

    /** Pictures in one page each need a prefix of their own for their ids. */
    public SvgSurface(int width, int height, String prefix) {
        this.prefix = prefix;
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(document);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        open(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                number(width),
                "height",
                number(height),
                "viewBox",
                "0 0 " + width + " " + height,
                "font-family",
                "DejaVu Sans, sans-serif");
    }

    /** Ends the document. */
    public void writeTo(OutputStream out) throws IOException {
        out.write(finish().getBytes(UTF_8));
    }

    /** Ends the document, and gives its text. */
    public String finish() {
        close();
        write(xml::flush);
        return document.toString();
    }

    @Override
    public void fill(Rect rect, Colour colour, Texture texture) {
        rectangle("rect", rect, "fill", paint(colour, texture), "fill-opacity", number(colour.opacity()));
        close();
    }

    @Override
    public void polygon(double[] xs, double[] ys, Colour colour, Texture texture) {
        open(
                "polygon",
                "points",
                points(xs, ys),
                "fill",
                paint(colour, texture),
                "fill-opacity",
                number(colour.opacity()));
        close();
    }

    @Override
    public void polyline(double[] xs, double[] ys, Colour colour, double width, boolean dashed) {
        open(
                "polyline",
                "points",
                points(xs, ys),
                "fill",
                "none",
                "stroke",
                colour.hex(),
                "stroke-opacity",
                number(colour.opacity()),
                "stroke-width",
                number(width),
                "stroke-dasharray",
                dashed ? DASH + " " + GAP : "none");
        close();
    }

    @Override
    public void text(String text, double x, double y, Colour colour, Type type) {
        open(
                "text",
                "x",
                number(x),
                "y",
                number(y + 0.36 * type.size()),
                "fill",
                colour.hex(),
                "fill-opacity",
                number(colour.opacity()),
                "font-size",
                number(type.size()),
                "font-weight",
                type.bold() ? "bold" : "normal");
        write(() -> xml.writeCharacters(NOT_XML.matcher(text).replaceAll("\uFFFD")));
        close();
    }

    @Override
    public double width(String text, Type type) {
        return PngSurface.measure(text, type);
    }

    @Override
    public void pixels(int[] argb, int columns, Rect rect) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        write(() -> ImageIO.write(PngSurface.image(argb, columns), "png", png));
        rectangle(
                "image",
                rect,
                "preserveAspectRatio",
                "none",
                "style",
                "image-rendering:pixelated",
                "href",
                "data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray()));
        close();
    }

    @Override
    public void clipped(Rect rect, Runnable painting) {
        String id = prefix + "clip" + ++clips;
        open("clipPath", "id", id);
        rectangle("rect", rect);
        close();
        close();
        open("g", "clip-path", "url(#" + id + ")");
        painting.run();
        close();
    }

    /** What to fill with; a pattern is defined where it is first used. */
    private String paint(Colour colour, Texture texture) {
        if (texture == Texture.SOLID) {
            return colour.hex();
        }
        String id = prefix + texture.name().toLowerCase(Locale.ROOT) + "-"
                + colour.hex().substring(1);
        if (patterns.add(id)) {
            int side = Texture.TILE;
            open("pattern", "id", id, "width", number(side), "height", number(side), "patternUnits", "userSpaceOnUse");
            open(
                    "path",
                    "fill",
                    colour.hex(),
                    "d",
                    IntStream.range(0, side * side)
                            .filter(i -> texture.covers(i % side, i / side))
                            .mapToObj(i -> "M" + i % side + " " + i / side + "h1v1h-1z")
                            .collect(Collectors.joining()));
            close();
            close();
        }
        return "url(#" + id + ")";
    }

    private void rectangle(String element, Rect rect, String... more) {
        open(
                element,
                Stream.concat(
                                Stream.of(
                                        "x",
                                        number(rect.x()),
                                        "y",
                                        number(rect.y()),
                                        "width",
                                        number(Math.max(0, rect.width())),
                                        "height",
                                        number(Math.max(0, rect.height()))),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    private void open(String element, String... attributes) {
        write(() -> {
            xml.writeStartElement(element);
            for (int i = 0; i < attributes.length; i += 2) {
                xml.writeAttribute(attributes[i], attributes[i + 1]);
            }
        });
    }

    private void close() {
        write(() -> {
            xml.writeEndElement();
            xml.writeCharacters("\n");
        });
    }

    private static void write(Step step) {
        try {
            step.run();
        } catch (XMLStreamException | IOException e) {
            throw new IllegalStateException("writing to memory failed", e);
        }
    }

    private static String points(double[] xs, double[] ys) {
        return IntStream.range(0, xs.length)
                .mapToObj(i -> number(xs[i]) + "," + number(ys[i]))
                .collect(Collectors.joining(" "));
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
