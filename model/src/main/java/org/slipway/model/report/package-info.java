/** Results as rows, for the terminal, the window, spreadsheets and reports. */
@NullMarked
package org.slipway.model.report;

import org.jspecify.annotations.NullMarked;
