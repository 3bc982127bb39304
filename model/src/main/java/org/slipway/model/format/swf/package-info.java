/** Internal. The Standard Workload Format of the Parallel Workloads Archive. */
@NullMarked
package org.slipway.model.format.swf;

import org.jspecify.annotations.NullMarked;
