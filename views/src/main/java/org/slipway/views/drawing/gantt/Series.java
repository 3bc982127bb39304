package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Mark;

/** One layer of a band: tasks of one kind and one colour. The order of series is the order of the stack. */
record Series(Mark mark, int category) implements Comparable<Series> {
    @Override
    public int compareTo(Series other) {
        return mark != other.mark ? mark.compareTo(other.mark) : Integer.compare(category, other.category);
    }
}
