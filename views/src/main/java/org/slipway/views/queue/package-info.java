/** Internal. The table of jobs at the playhead. Start at {@link QueueModel}. */
@NullMarked
package org.slipway.views.queue;

import org.jspecify.annotations.NullMarked;
