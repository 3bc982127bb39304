package org.slipway.app.window;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;

/** Frames for a GIF that plays for ever. Each is stored only where it differs from the one before. */
final class AnimatedGif {
    private static final String FORMAT = "javax_imageio_gif_image_1.0";

    private record Frame(BufferedImage picture, int hundredths) {}

    private final List<Frame> frames = new ArrayList<>();

    void add(BufferedImage picture, int hundredths) {
        frames.add(new Frame(picture, hundredths));
    }

    void write(Path file) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        Files.deleteIfExists(file);
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (int i = 0; i < frames.size(); i++) {
                BufferedImage picture = frames.get(i).picture();
                Rectangle part = i == 0
                        ? picture.getRaster().getBounds()
                        : changed(frames.get(i - 1).picture(), picture);
                BufferedImage indexed = indexed(picture.getSubimage(part.x, part.y, part.width, part.height));
                writer.writeToSequence(
                        new IIOImage(
                                indexed,
                                null,
                                metadata(writer, indexed, part, frames.get(i).hundredths(), i == 0)),
                        null);
            }
            writer.endWriteSequence();
        }
    }

    private static Rectangle changed(BufferedImage before, BufferedImage after) {
        Rectangle part = new Rectangle(0, 0, -1, -1);
        for (int y = 0; y < after.getHeight(); y++) {
            for (int x = 0; x < after.getWidth(); x++) {
                if (before.getRGB(x, y) != after.getRGB(x, y)) {
                    part.add(new Rectangle(x, y, 1, 1));
                }
            }
        }
        return part.isEmpty() ? new Rectangle(1, 1) : part;
    }

    /** In its commonest colours. The writer's own choice shifts the flat ones from frame to frame. */
    private static BufferedImage indexed(BufferedImage picture) {
        int width = picture.getWidth();
        int[] pixels = picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width);
        Map<Integer, Long> counts =
                IntStream.of(pixels).boxed().collect(Collectors.groupingBy(rgb -> rgb, Collectors.counting()));
        int[] palette = counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
                .limit(256)
                .mapToInt(rgb -> rgb)
                .toArray();
        IndexColorModel model =
                new IndexColorModel(8, 256, Arrays.copyOf(palette, 256), 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage indexed = new BufferedImage(width, picture.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
        indexed.setRGB(0, 0, width, picture.getHeight(), pixels, 0, width);
        return indexed;
    }

    private static IIOMetadata metadata(
            ImageWriter writer, BufferedImage picture, Rectangle part, int hundredths, boolean first)
            throws IOException {
        IIOMetadataNode root = new IIOMetadataNode(FORMAT);
        root.appendChild(node(
                "ImageDescriptor",
                Map.of(
                        "imageLeftPosition",
                        part.x,
                        "imageTopPosition",
                        part.y,
                        "imageWidth",
                        part.width,
                        "imageHeight",
                        part.height,
                        "interlaceFlag",
                        "FALSE")));
        root.appendChild(node(
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod",
                        "doNotDispose",
                        "userInputFlag",
                        "FALSE",
                        "transparentColorFlag",
                        "FALSE",
                        "delayTime",
                        hundredths,
                        "transparentColorIndex",
                        0)));
        if (first) {
            IIOMetadataNode loop =
                    node("ApplicationExtension", Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
            loop.setUserObject(new byte[] {1, 0, 0});
            root.appendChild(node("ApplicationExtensions", Map.of())).appendChild(loop);
        }
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), null);
        metadata.mergeTree(FORMAT, root);
        return metadata;
    }

    private static IIOMetadataNode node(String name, Map<String, Object> attributes) {
        IIOMetadataNode node = new IIOMetadataNode(name);
        attributes.forEach((key, value) -> node.setAttribute(key, value.toString()));
        return node;
    }
}
