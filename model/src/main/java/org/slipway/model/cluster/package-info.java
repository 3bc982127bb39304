/** Internal. The machine: nodes, sets of nodes, host lists, partitions and torus geometry. */
@NullMarked
package org.slipway.model.cluster;

import org.jspecify.annotations.NullMarked;
