/** Internal. The Standard Workload Format of the Parallel Workloads Archive. */
@NullMarked
package org.slipway.model.io.swf;

import org.jspecify.annotations.NullMarked;
