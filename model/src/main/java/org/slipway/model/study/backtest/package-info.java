/** Internal. Foretells waits from a site's own record, and measures how well. Start at {@link Backtest}. */
@NullMarked
package org.slipway.model.study.backtest;

import org.jspecify.annotations.NullMarked;
