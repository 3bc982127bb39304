package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Mark;

/** The tasks of one kind and one colour in a band. Layers sort in the order of the stack. */
record Layer(Mark mark, int category) implements Comparable<Layer> {
    /** The layer of the same colour for the tasks that a forecast has yet to start. */
    Layer projected() {
        return new Layer(Mark.PROJECTED, category);
    }

    @Override
    public int compareTo(Layer other) {
        return mark != other.mark ? mark.compareTo(other.mark) : Integer.compare(category, other.category);
    }
}
