/** Internal. A snapshot, what was opened, and the edits that make a what-if of it. */
@NullMarked
package org.slipway.model.scenario;

import org.jspecify.annotations.NullMarked;
