/** Internal. What a setting is, those that every scheduler has, and accounts and limits. Start at {@link Policy}. */
@NullMarked
package org.slipway.model.policy;

import org.jspecify.annotations.NullMarked;
