/** Lists of jobs with their run times, which are replayed: the part that all their readers share, and the spreadsheet. */
@NullMarked
package org.slipway.model.io.history;

import org.jspecify.annotations.NullMarked;
