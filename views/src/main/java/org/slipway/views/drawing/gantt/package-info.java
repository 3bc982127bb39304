/** Internal. The Gantt chart: its layout, its hit testing and its painters. Start at {@link GanttLayout}. */
@NullMarked
package org.slipway.views.drawing.gantt;

import org.jspecify.annotations.NullMarked;
