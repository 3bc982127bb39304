package org.slipway.views.drawing;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Remembers what a surface makes of a thing in one of a few styles, such as a text's width: every frame asks again. */
public final class Memo<T, S, V> {
    private static final int MOST_REMEMBERED = 20_000;

    private final Map<S, Map<T, V>> byStyle = new HashMap<>();
    private final BiFunction<T, S, V> maker;

    public Memo(BiFunction<T, S, V> maker) {
        this.maker = maker;
    }

    public V of(T thing, S style) {
        Map<T, V> known = byStyle.computeIfAbsent(style, any -> new HashMap<>());
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(thing, any -> maker.apply(thing, style));
    }
}
