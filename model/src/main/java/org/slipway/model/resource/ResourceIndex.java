package org.slipway.model.resource;

import java.util.List;
import java.util.stream.Stream;

/** The kinds that one cluster has, numbered, so that a search can keep amounts side by side in arrays. Cores come first. */
public record ResourceIndex(List<Resource> kinds) {
    public static ResourceIndex of(Stream<Resources> sizes) {
        Stream<List<Resource>> lists = sizes.map(Resources::kinds).filter(kinds -> !kinds.equals(Resource.STANDARD));
        return new ResourceIndex(inOrder(lists.flatMap(List::stream)));
    }

    /** The standard kinds and some more. */
    static List<Resource> inOrder(Stream<Resource> more) {
        return Stream.concat(Resource.STANDARD.stream(), more)
                .distinct()
                .sorted()
                .toList();
    }

    public int width() {
        return kinds.size();
    }

    /** Adds so many times some amounts to the vector that begins at a cell. */
    public void add(Resources amounts, int times, long[] cells, int at) {
        for (int i = 0; i < width(); i++) {
            cells[at + i] += times * amounts.get(kinds.get(i));
        }
    }

    public long[] vector(Resources amounts, int times) {
        long[] cells = new long[width()];
        add(amounts, times, cells, 0);
        return cells;
    }

    /** The vector that begins at a cell, where less than none counts as none. */
    public Resources amounts(long[] cells, int at) {
        return Resources.of(kinds, kind -> Math.max(0, cells[at + kinds.indexOf(kind)]));
    }
}
