/** Facts from reports and logs that are each only part of a snapshot, and their assembly into one. */
@NullMarked
package org.slipway.model.io.evidence;

import org.jspecify.annotations.NullMarked;
