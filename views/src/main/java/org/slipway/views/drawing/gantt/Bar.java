package org.slipway.views.drawing.gantt;

/** One piece of a task in a group's rows. {@code top} and {@code bottom} count rows, so a lane is a fraction. */
record Bar(int task, long start, long end, double top, double bottom) {

    Bar until(long time) {
        return new Bar(task, start, time, top, bottom);
    }
}
