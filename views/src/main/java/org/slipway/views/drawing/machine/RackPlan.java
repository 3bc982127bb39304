package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;

/** Where each node is on a flat map: racks in lines, each filled column by column, with cells as large as the room allows. */
public final class RackPlan {
    /** A rack, with the place of its cells. */
    @SuppressWarnings("ArrayRecordComponent") // Looked up, never compared.
    record Rack(String label, int[] nodes, int columns, Rect place) {}

    /** {@code each} is how many nodes share a cell, and {@code gap} lies between racks. */
    private record Shape(int rows, int width, int height, int each, int gap, int heading) {
        int columns(int nodes) {
            return (nodes - 1) / (rows * each) + 1;
        }

        int area() {
            return width * height;
        }
    }

    static final int HEADING = 16;
    private static final int WIDEST = 220;
    private static final int HIGHEST = 44;
    private static final int MOST_LINES = 32;
    /** With smaller cells, the racks' names give up their room. */
    private static final int LEAST_AREA = 2;
    /** A name needs so wide a rack. */
    private static final int NAME_WIDTH = 40;

    private final Rect room;
    private final int[] sizes;
    private final Shape shape;
    private final List<Rack> racks = new ArrayList<>();
    private final int[] rackOf;
    private final int[] positionOf;

    public RackPlan(Site site, Rect room) {
        this.room = room;
        sizes = site.racks().stream().mapToInt(rack -> rack.nodes().size()).toArray();
        shape = choose();
        rackOf = new int[site.cluster().size()];
        positionOf = new int[rackOf.length];
        List<Rect> places = places();
        for (Group group : site.racks()) {
            int[] nodes = group.nodes().stream().toArray();
            for (int position = 0; position < nodes.length; position++) {
                rackOf[nodes[position]] = racks.size();
                positionOf[nodes[position]] = position;
            }
            String label =
                    group.label().contains("[") ? site.cluster().node(nodes[0]).name() : group.label();
            racks.add(new Rack(
                    shape.heading() == 0 ? "" : label, nodes, shape.columns(nodes.length), places.get(racks.size())));
        }
    }

    private Shape choose() {
        Optional<Shape> named = best(1, 8, HEADING).filter(one -> one.area() >= LEAST_AREA);
        int largest = IntStream.of(sizes).max().orElseThrow();
        return named.or(() -> IntStream.iterate(1, each -> each < 2 * largest, each -> 2 * each)
                        .mapToObj(each -> best(each, 2, 0))
                        .flatMap(Optional::stream)
                        .findFirst())
                .orElse(new Shape(1, 1, 1, largest, 0, 0));
    }

    private Optional<Shape> best(int each, int gap, int heading) {
        int cells = (IntStream.of(sizes).max().orElseThrow() - 1) / each + 1;
        List<Shape> shapes = new ArrayList<>();
        for (int columns = 1; columns <= cells; columns += 1 + columns / 8) {
            int rows = (cells - 1) / columns + 1;
            for (int lines = 1; lines <= Math.min(MOST_LINES, sizes.length); lines++) {
                int height = Math.min(HIGHEST, (int) (((room.height() + gap) / lines - heading - gap) / rows));
                widest(new Shape(rows, Math.min(WIDEST, 6 * height), height, each, gap, heading), lines)
                        .ifPresent(shapes::add);
            }
        }
        return shapes.stream()
                .filter(one -> heading == 0 || one.columns(cells) * one.width() >= NAME_WIDTH)
                .max(Comparator.comparingInt(Shape::area));
    }

    /** The shape, with its cells narrowed until the racks fit into so many lines. A cell is never higher than wide. */
    private Optional<Shape> widest(Shape most, int lines) {
        IntFunction<Shape> of = width -> new Shape(
                most.rows(),
                width,
                Math.min(most.height(), width >= 12 ? width / 2 : width),
                most.each(),
                most.gap(),
                most.heading());
        int low = 0;
        int high = most.width();
        while (low < high) {
            int width = (low + high + 1) / 2;
            if (lines(of.apply(width)) <= lines) {
                low = width;
            } else {
                high = width - 1;
            }
        }
        return low == 0 ? Optional.empty() : Optional.of(of.apply(low));
    }

    private int lines(Shape tried) {
        int lines = 1;
        int x = 0;
        for (int size : sizes) {
            int width = tried.columns(size) * tried.width();
            if (width > room.width()) {
                return Integer.MAX_VALUE;
            }
            if (x + width > room.width()) {
                lines++;
                x = 0;
            }
            x += width + tried.gap();
        }
        return lines;
    }

    private List<Rect> places() {
        List<Rect> places = new ArrayList<>();
        int x = 0;
        int y = shape.heading();
        int height = shape.rows() * shape.height();
        for (int size : sizes) {
            int width = shape.columns(size) * shape.width();
            if (x > 0 && x + width > room.width()) {
                x = 0;
                y += height + shape.heading() + shape.gap();
            }
            places.add(new Rect(x, y, width, height));
            x += width + shape.gap();
        }
        double left = Math.floor(room.x()
                + (room.width() - places.stream().mapToDouble(Rect::right).max().orElseThrow()) / 2);
        double top = Math.floor(room.y() + (room.height() - y - height) / 3);
        return places.stream()
                .map(one -> new Rect(left + one.x(), top + one.y(), one.width(), one.height()))
                .toList();
    }

    public Rect room() {
        return room;
    }

    List<Rack> racks() {
        return racks;
    }

    int rows() {
        return shape.rows();
    }

    /** How many nodes a cell stands for. */
    int each() {
        return shape.each();
    }

    int cellHeight() {
        return shape.height();
    }

    public Rect cell(int node) {
        Rect rack = racks.get(rackOf[node]).place();
        int cell = positionOf[node] / shape.each();
        int column = cell / shape.rows();
        return new Rect(
                rack.x() + column * shape.width(),
                rack.y() + cell % shape.rows() * shape.height(),
                shape.width(),
                shape.height());
    }

    /** The first node of the cell at a point, or -1. */
    public int nodeAt(double x, double y) {
        for (Rack rack : racks) {
            if (rack.place().contains(x, y)) {
                int column = (int) (x - rack.place().x()) / shape.width();
                int position = (column * shape.rows() + (int) (y - rack.place().y()) / shape.height()) * shape.each();
                return position < rack.nodes().length ? rack.nodes()[position] : -1;
            }
        }
        return -1;
    }
}
