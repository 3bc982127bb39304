package org.slipway.views.drawing;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** Remembers how wide texts are, since every frame measures the same labels again. */
public final class TextWidths {
    private record Written(String text, Surface.Type type) {}

    private static final int MOST_REMEMBERED = 20_000;

    private final Map<Written, Double> widths = new HashMap<>();
    private final ToDoubleBiFunction<String, Surface.Type> ruler;

    public TextWidths(ToDoubleBiFunction<String, Surface.Type> ruler) {
        this.ruler = ruler;
    }

    public double of(String text, Surface.Type type) {
        if (widths.size() > MOST_REMEMBERED) {
            widths.clear();
        }
        return widths.computeIfAbsent(new Written(text, type), key -> ruler.applyAsDouble(key.text(), key.type()));
    }
}
