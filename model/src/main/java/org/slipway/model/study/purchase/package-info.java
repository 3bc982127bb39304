/** Internal. What a budget buys. Start at {@link org.slipway.model.study.purchase.Purchase}. */
@NullMarked
package org.slipway.model.study.purchase;

import org.jspecify.annotations.NullMarked;
