/** Internal. FCFS, EASY and conservative backfill, as the papers define them. Start at {@link Textbook}. */
@NullMarked
package org.slipway.model.schedulers.textbook;

import org.jspecify.annotations.NullMarked;
