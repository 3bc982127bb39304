/** Internal. The catalogue of settings, a policy as their values, and the presets. */
@NullMarked
package org.slipway.model.policy;

import org.jspecify.annotations.NullMarked;
