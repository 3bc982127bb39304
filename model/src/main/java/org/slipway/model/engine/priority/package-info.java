/** Internal. The order of the queue. */
@NullMarked
package org.slipway.model.engine.priority;

import org.jspecify.annotations.NullMarked;
