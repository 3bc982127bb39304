package org.slipway.model.sched.availability;

import java.util.Arrays;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/**
 * Free amounts as a step function of time. Step {@code i} lasts from {@code time(i)} until the next; the last one lasts
 * for ever, and the first reaches back to any earlier time. Neighbouring steps always differ.
 */
final class Steps {
    /** The time, then one slot for each amount. */
    private final int width;

    private long[] cells;
    private int size = 1;

    Steps(long... amounts) {
        width = amounts.length + 1;
        cells = new long[4 * width];
        cells[0] = -Times.FOREVER;
        System.arraycopy(amounts, 0, cells, 1, amounts.length);
    }

    int size() {
        return size;
    }

    /** When a step begins; {@link Times#FOREVER} for the one after the last. */
    long time(int step) {
        return step < size ? cells[step * width] : Times.FOREVER;
    }

    long amount(int step, int which) {
        return cells[step * width + 1 + which];
    }

    /** A node's room in a step, where the amounts are its free resources. */
    int room(int step, Allocator allocator, Resources size, NodeLayout layout) {
        return allocator.room(size, layout, cells, step * width + 1);
    }

    int stepAt(long time) {
        int low = 0;
        int high = size - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (cells[middle * width] <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The first step from this one on whose first amount is at least so much, or {@link #size()}. */
    int nextWith(int from, long amount) {
        int step = from;
        for (int cell = from * width + 1; step < size && cells[cell] < amount; cell += width) {
            step++;
        }
        return step;
    }

    /** The first step from this one on that begins before a time and whose first amount is less, or -1. */
    int nextWithout(int from, long amount, long before) {
        for (int step = from, cell = from * width; step < size && cells[cell] < before; step++, cell += width) {
            if (cells[cell + 1] < amount) {
                return step;
            }
        }
        return -1;
    }

    /** Drops the steps that are over, so that the first is the one in force. */
    void forget(long now) {
        if (time(1) <= now) {
            delete(0, stepAt(now));
            cells[0] = -Times.FOREVER;
        }
    }

    /** Adds to the amounts over {@code [from, to)}; a {@code from} that is not after now means from the first step. */
    void add(long now, long from, long to, long... changes) {
        if (to <= now) {
            return;
        }
        forget(now);
        int first = from <= now ? 0 : cut(from);
        int end = cut(to);
        for (int which = 0; which < changes.length; which++) {
            for (int cell = first * width + 1 + which; cell < end * width; cell += width) {
                cells[cell] += changes[which];
            }
        }
        join(end);
        join(first);
    }

    private int cut(long time) {
        int step = stepAt(time);
        if (time(step) == time) {
            return step;
        }
        if ((size + 1) * width > cells.length) {
            cells = Arrays.copyOf(cells, 2 * cells.length);
        }
        System.arraycopy(cells, step * width, cells, (step + 1) * width, (size - step) * width);
        cells[(step + 1) * width] = time;
        size++;
        return step + 1;
    }

    private void join(int step) {
        boolean same = step > 0;
        for (int cell = step * width + 1; same && cell < (step + 1) * width; cell++) {
            same = cells[cell] == cells[cell - width];
        }
        if (same) {
            delete(step, 1);
        }
    }

    private void delete(int step, int count) {
        System.arraycopy(cells, (step + count) * width, cells, step * width, (size - step - count) * width);
        size -= count;
    }
}
