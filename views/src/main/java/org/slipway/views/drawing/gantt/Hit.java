package org.slipway.views.drawing.gantt;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.Reason;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Mark;

/**
 * What lies under a point of the chart.
 *
 * @param node the node whose row it is in, or -1
 * @param group the closed group, or the heading, that a click there would open or close
 * @param amounts in a band, what each kind of mark holds at that time
 * @param reason the chip of the tray
 */
public record Hit(
        Area area,
        long time,
        @Nullable Shape shape,
        int node,
        @Nullable Group group,
        Map<Mark, Long> amounts,
        @Nullable Reason reason) {

    /** A part of the chart. */
    public enum Area {
        AXIS,
        LABELS,
        PLOT,
        FOOTER,
        /** The chip that clears the outlines of old places. */
        CLEAR
    }
}
