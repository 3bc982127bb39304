/** Internal. Which of the nodes on offer a job gets: the one seam between kinds of machine. */
@NullMarked
package org.slipway.model.engine.placement;

import org.jspecify.annotations.NullMarked;
