package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Rect;

/**
 * A piece of a task, in pixels.
 *
 * @param hollow only an outline: the whole nodes that a promise keeps, or a selected task's projected start
 */
public record Shape(int job, int task, Mark mark, boolean hollow, Rect rect) {

    Shape at(Rect moved) {
        return new Shape(job, task, mark, hollow, moved);
    }
}
