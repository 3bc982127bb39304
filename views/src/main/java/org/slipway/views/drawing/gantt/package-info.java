/** Internal. The Gantt chart: its layout, its hit testing and its painters. */
@NullMarked
package org.slipway.views.drawing.gantt;

import org.jspecify.annotations.NullMarked;
