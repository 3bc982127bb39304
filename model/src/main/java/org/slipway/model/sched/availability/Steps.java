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
public final class Steps {
    private final int width;
    private long[] times = {-Times.FOREVER, 0, 0, 0};
    /** The amounts of each step, side by side. */
    private long[] cells;

    private int size = 1;

    public Steps(long... amounts) {
        width = amounts.length;
        cells = Arrays.copyOf(amounts, times.length * width);
    }

    public int size() {
        return size;
    }

    /** When a step begins; {@link Times#FOREVER} for the one after the last. */
    public long time(int step) {
        return step < size ? times[step] : Times.FOREVER;
    }

    public long amount(int step, int which) {
        return cells[step * width + which];
    }

    /** A node's room in a step, where the amounts are its free resources. */
    public int room(int step, Allocator allocator, Resources size, NodeLayout layout) {
        return allocator.room(size, layout, cells, step * width);
    }

    /** The same by the amounts alone, whatever the seats. */
    public int mostRoom(int step, Allocator allocator, Resources size, NodeLayout layout) {
        return allocator.mostRoom(size, layout, cells, step * width);
    }

    public int stepAt(long time) {
        int low = 0;
        // Halving a length, and not moving two bounds, lets the compiler do without a branch that it cannot predict.
        for (int length = time < time(1) ? 1 : size; length > 1; length -= length >>> 1) {
            int middle = low + (length >>> 1);
            low = times[middle] <= time ? middle : low;
        }
        return low;
    }

    /** Where there is one amount: the first step from this one on with at least so much, or {@link #size()}. */
    int nextWith(int from, long amount) {
        for (int step = from; step < size; step++) {
            if (cells[step] >= amount) {
                return step;
            }
        }
        return Math.max(from, size);
    }

    /** Where there is one amount: the first step from this one on that begins before a time and has less, or -1. */
    int nextWithout(int from, long amount, long before) {
        for (int step = from; step < size && times[step] < before; step++) {
            if (cells[step] < amount) {
                return step;
            }
        }
        return -1;
    }

    /** Drops the steps that are over, so that the first is the one in force. */
    void forget(long now) {
        if (time(1) <= now) {
            delete(0, stepAt(now));
            times[0] = -Times.FOREVER;
        }
    }

    /** Adds to the amounts over {@code [from, to)}; a {@code from} that is not after now means from the first step. */
    public void add(long now, long from, long to, long... changes) {
        if (to <= now) {
            return;
        }
        forget(now);
        int first = from <= now ? 0 : cut(from);
        int end = cut(to);
        if (width == 1) {
            // A pool has thousands of steps, and the compiler does this form several at a time.
            long change = changes[0];
            for (int step = first; step < end; step++) {
                cells[step] += change;
            }
        } else {
            for (int at = first * width; at < end * width; at += width) {
                for (int which = 0; which < changes.length; which++) {
                    cells[at + which] += changes[which];
                }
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
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            cells = Arrays.copyOf(cells, 2 * size * width);
        }
        System.arraycopy(times, step, times, step + 1, size - step);
        System.arraycopy(cells, step * width, cells, (step + 1) * width, (size - step) * width);
        times[step + 1] = time;
        size++;
        return step + 1;
    }

    private void join(int step) {
        boolean same = step > 0;
        for (int cell = step * width; same && cell < (step + 1) * width; cell++) {
            same = cells[cell] == cells[cell - width];
        }
        if (same) {
            delete(step, 1);
        }
    }

    private void delete(int step, int count) {
        System.arraycopy(times, step + count, times, step, size - step - count);
        System.arraycopy(cells, (step + count) * width, cells, step * width, (size - step - count) * width);
        size -= count;
    }
}
