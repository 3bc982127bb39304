/** Internal. The toolkit that schedulers are assembled from. Start at {@link Scheduler} for the parts, and {@link Pass} for the loop that uses them. */
@NullMarked
package org.slipway.model.sched;

import org.jspecify.annotations.NullMarked;
