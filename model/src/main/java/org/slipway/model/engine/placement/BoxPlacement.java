package org.slipway.model.engine.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;

/** Gives a job the first free box of midplanes among those of the smallest volume that covers it. Boxes do not wrap. */
final class BoxPlacement implements Placement {
    private final Torus torus;
    private final boolean fromFarCorner;
    /** The shapes of each volume, the most compact first. */
    private final NavigableMap<Integer, List<List<Integer>>> shapes = new TreeMap<>();

    private final Map<Integer, List<NodeSet>> boxesByVolume = new ConcurrentHashMap<>();

    BoxPlacement(Torus torus, boolean fromFarCorner) {
        this.torus = torus;
        this.fromFarCorner = fromFarCorner;
        for (int corner = 0; corner < torus.size(); corner++) {
            int far = corner;
            List<Integer> shape = IntStream.range(0, torus.axes())
                    .mapToObj(axis -> torus.coordinate(far, axis) + 1)
                    .toList();
            shapes.computeIfAbsent(shape.stream().reduce(1, (a, b) -> a * b), volume -> new ArrayList<>())
                    .add(shape);
        }
        shapes.values()
                .forEach(same -> same.sort(
                        Comparator.comparingInt(shape -> shape.stream().reduce(0, Integer::sum))));
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        int room = Math.max(1, demand.capped(demand.candidates().largestRoom()));
        Integer volume = shapes.ceilingKey(Math.max(demand.minNodes(), (demand.cores() - 1) / room + 1));
        if (volume == null || offer.nodes().count() < volume) {
            return null;
        }
        for (NodeSet box : boxesByVolume.computeIfAbsent(volume, this::boxes)) {
            if (offer.nodes().has(box.first())
                    && offer.nodes().hasAll(box)
                    && demand.required().minus(box).isEmpty()
                    && box.stream().mapToLong(offer::room).sum() >= demand.cores()) {
                return box;
            }
        }
        return null;
    }

    private List<NodeSet> boxes(int volume) {
        List<NodeSet> boxes = new ArrayList<>();
        for (List<Integer> shape : shapes.getOrDefault(volume, List.of())) {
            for (int i = 0; i < torus.size(); i++) {
                int corner = fromFarCorner ? torus.size() - 1 - i : i;
                if (IntStream.range(0, torus.axes())
                        .allMatch(axis -> torus.coordinate(corner, axis) + shape.get(axis)
                                <= torus.lengths().get(axis))) {
                    boxes.add(box(corner, shape));
                }
            }
        }
        return boxes;
    }

    private NodeSet box(int corner, List<Integer> shape) {
        IntStream nodes = IntStream.of(corner);
        for (int axis = 0; axis < torus.axes(); axis++) {
            int length = shape.get(axis);
            int stride = torus.stride(axis);
            nodes = nodes.flatMap(node -> IntStream.range(0, length).map(step -> node + step * stride));
        }
        return NodeSet.of(nodes.toArray());
    }
}
