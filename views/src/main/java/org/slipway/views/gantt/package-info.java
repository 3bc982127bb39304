/** Internal. The Gantt chart as a control. Start at {@link GanttPane}. */
@NullMarked
package org.slipway.views.gantt;

import org.jspecify.annotations.NullMarked;
