/** Internal. Lists of jobs that belong to no scheduler: {@link SwfReader} for traces, and {@link Spreadsheet}. */
@NullMarked
package org.slipway.model.io.trace;

import org.jspecify.annotations.NullMarked;
