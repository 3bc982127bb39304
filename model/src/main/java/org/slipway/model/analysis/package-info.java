/** Internal. What can be read from a run. */
@NullMarked
package org.slipway.model.analysis;

import org.jspecify.annotations.NullMarked;
