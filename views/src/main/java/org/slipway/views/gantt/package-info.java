/** Internal. The Gantt chart as a control. */
@NullMarked
package org.slipway.views.gantt;

import org.jspecify.annotations.NullMarked;
