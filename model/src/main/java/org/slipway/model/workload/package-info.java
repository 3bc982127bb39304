/** Internal. What users and operators ask of the machine: jobs, requests and advance reservations. */
@NullMarked
package org.slipway.model.workload;

import org.jspecify.annotations.NullMarked;
