/** Internal. The table of jobs at the playhead. */
@NullMarked
package org.slipway.views.queue;

import org.jspecify.annotations.NullMarked;
