/** Internal. The policy panel, generated from the catalogue of settings. Start at {@link PolicyPanel}. */
@NullMarked
package org.slipway.views.policy;

import org.jspecify.annotations.NullMarked;
