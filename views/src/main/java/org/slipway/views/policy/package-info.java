/** Internal. The policy panel, generated from the catalogue of settings. */
@NullMarked
package org.slipway.views.policy;

import org.jspecify.annotations.NullMarked;
