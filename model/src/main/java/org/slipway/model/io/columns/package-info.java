/** What the columns of a table of jobs hold. Start at {@link org.slipway.model.io.columns.JobColumns}. */
@NullMarked
package org.slipway.model.io.columns;

import org.jspecify.annotations.NullMarked;
