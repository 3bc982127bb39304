/** Internal. Results as rows, for the terminal, the window, spreadsheets and reports. Start at {@link Rows}. */
@NullMarked
package org.slipway.model.report;

import org.jspecify.annotations.NullMarked;
