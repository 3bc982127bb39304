package org.slipway.views.drawing;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** Remembers how wide texts are, since every frame measures the same labels again. */
public final class TextWidths {
    private static final int MOST_REMEMBERED = 20_000;

    private final Map<Surface.Type, Map<String, Double>> widths = new EnumMap<>(Surface.Type.class);
    private final ToDoubleBiFunction<String, Surface.Type> ruler;

    public TextWidths(ToDoubleBiFunction<String, Surface.Type> ruler) {
        this.ruler = ruler;
    }

    public double of(String text, Surface.Type type) {
        Map<String, Double> known = widths.computeIfAbsent(type, any -> new HashMap<>());
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(text, any -> ruler.applyAsDouble(text, type));
    }
}
