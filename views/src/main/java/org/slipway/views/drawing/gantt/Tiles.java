package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds room in a band for its largest jobs to come, each as one rectangle. The others remain part of the area. */
final class Tiles {
    private static final int MOST = 2500;
    /** A job with less of the band than this is too thin to see. */
    private static final double LEAST_SHARE = 1.0 / 250;

    private static final double SLACK = 1e-6;

    /** A task, from {@code floor} up, in units of the band's measure. */
    record Tile(int task, long start, long end, double floor, double amount) {
        double roof() {
            return floor + amount;
        }
    }

    private Tiles() {}

    static boolean thickEnough(double amount, long capacity) {
        return amount >= LEAST_SHARE * capacity;
    }

    /**
     * Places the tallest first, each as low as it will go.
     *
     * @param underWay what holds the bottom of the band, which never rises
     * @param all that and every job to come
     */
    static List<Tile> pack(List<Tile> wanted, UseCurve underWay, UseCurve all, double capacity) {
        List<Tile> largest = wanted.stream()
                .sorted(Comparator.comparingDouble(tile -> -tile.amount() * (tile.end() - tile.start())))
                .limit(MOST)
                .sorted(Comparator.comparingDouble(tile -> -tile.amount()))
                .toList();
        List<Tile> placed = new ArrayList<>();
        for (Tile tile : largest) {
            double floor = lowestGap(tile, underWay.least(tile.start(), tile.start() + 1), placed);
            if (floor + tile.amount() <= Math.min(capacity, all.least(tile.start(), tile.end())) + SLACK) {
                placed.add(new Tile(tile.task(), tile.start(), tile.end(), floor, tile.amount()));
            }
        }
        return placed;
    }

    private static double lowestGap(Tile tile, double from, List<Tile> placed) {
        List<Tile> meanwhile = new ArrayList<>();
        for (Tile other : placed) {
            if (other.start() < tile.end() && tile.start() < other.end()) {
                meanwhile.add(other);
            }
        }
        meanwhile.sort(Comparator.comparingDouble(Tile::floor));
        double floor = from;
        for (Tile other : meanwhile) {
            if (other.floor() + SLACK >= floor + tile.amount()) {
                break;
            }
            floor = Math.max(floor, other.roof());
        }
        return floor;
    }
}
