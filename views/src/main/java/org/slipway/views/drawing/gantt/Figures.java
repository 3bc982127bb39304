package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.views.drawing.Rect;

/** The parts of a picture that move when the plan changes. */
public record Figures(List<Shape> shapes, List<Band> bands) {
    private record Key(int task, boolean hollow) {}

    /** These figures on their way here: each piece of a task glides from where the same task's piece was. */
    public Figures from(Figures before, double share) {
        Map<Key, List<Rect>> origins = new HashMap<>();
        before.shapes.forEach(
                shape -> origins.computeIfAbsent(new Key(shape.task(), shape.hollow()), key -> new ArrayList<>())
                        .add(shape.rect()));
        Map<Key, Integer> seen = new HashMap<>();
        List<Shape> gliding = shapes.stream()
                .map(shape -> {
                    Key key = new Key(shape.task(), shape.hollow());
                    List<Rect> pieces = origins.getOrDefault(key, List.of(shape.rect()));
                    return shape.at(pieces.get(Math.min(seen.merge(key, 1, Integer::sum), pieces.size()) - 1)
                            .towards(shape.rect(), share));
                })
                .toList();
        return new Figures(
                gliding,
                bands.stream()
                        .map(band -> before.bands.stream()
                                .filter(old -> old.section()
                                        .group()
                                        .equals(band.section().group()))
                                .findFirst()
                                .map(old -> band.from(old, share))
                                .orElse(band))
                        .toList());
    }
}
