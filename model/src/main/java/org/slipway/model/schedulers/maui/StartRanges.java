package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.List;

/**
 * Adds up, node by node, the times at which a job could start (Maui's {@code MRLMerge}). It has the oddity of the
 * <em>missed hole</em>: the last instant of a range is counted only if it meets a range that is nothing but that
 * instant, and then not always.
 */
final class StartRanges {
    /** One of the two lists that are being added, and how far the sweep has come in it. */
    private static final class Side {
        private final List<Range> ranges;
        private int place;
        private boolean open;

        Side(List<Range> ranges) {
            this.ranges = ranges;
        }

        long next() {
            if (place == ranges.size()) {
                return Long.MAX_VALUE;
            }
            return open ? ranges.get(place).end() : ranges.get(place).start();
        }

        int cores() {
            return open ? ranges.get(place).cores() : 0;
        }

        boolean endsAt(long time) {
            return open && next() == time;
        }

        boolean beginsAt(long time) {
            return !open && next() == time;
        }

        boolean instantAt(long time) {
            return beginsAt(time) && ranges.get(place).instant();
        }

        /** Leaves the range in hand, and gives its cores. */
        int leave() {
            open = false;
            return ranges.get(place++).cores();
        }

        /** What this side adds to the other's instant. */
        int lendTo(long time) {
            int ending = endsAt(time) ? leave() : cores();
            if (instantAt(time)) {
                return leave();
            }
            return beginsAt(time) ? ranges.get(place).cores() : ending;
        }
    }

    private List<Range> sum = List.of();

    /** In order of time. */
    List<Range> sum() {
        return sum;
    }

    /** Adds some nodes that are alike. Without instants the sum is a plain one, so they can go in together. */
    void add(List<Range> each, int nodes) {
        boolean plain = each.stream().noneMatch(Range::instant) && sum.stream().noneMatch(Range::instant);
        if (plain) {
            sum = merged(sum, each.stream().map(range -> range.times(nodes)).toList());
        } else {
            for (int node = 0; node < nodes; node++) {
                sum = merged(sum, each);
            }
        }
    }

    private static List<Range> merged(List<Range> earlier, List<Range> node) {
        Side old = new Side(earlier);
        Side added = new Side(node);
        List<Range> merged = new ArrayList<>();
        long since = 0;
        for (long time = Math.min(old.next(), added.next());
                time != Long.MAX_VALUE;
                time = Math.min(old.next(), added.next())) {
            int cores = old.cores() + added.cores();
            // An instant of the sum so far overwrites the part of the node's range that leads up to it.
            boolean overwritten = old.instantAt(time) && !added.endsAt(time);
            if (cores > 0 && time > since && !overwritten) {
                merged.add(new Range(since, time, cores));
            }
            since = time;
            if (old.instantAt(time)) {
                merged.add(new Range(time, time, old.leave() + added.lendTo(time)));
            } else if (added.instantAt(time)) {
                merged.add(new Range(time, time, added.leave() + old.lendTo(time)));
            } else {
                cross(old, added, time);
            }
        }
        return merged;
    }

    /** Ranges end before any begins, so an instant that comes next gets nothing from those that have just ended. */
    private static void cross(Side old, Side added, long time) {
        boolean ends = old.endsAt(time) || added.endsAt(time);
        for (Side side : List.of(old, added)) {
            if (side.endsAt(time)) {
                side.leave();
            } else if (!ends && side.beginsAt(time)) {
                side.open = true;
            }
        }
    }
}
