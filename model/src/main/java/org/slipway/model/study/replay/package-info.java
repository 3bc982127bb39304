/** Internal. Sets the replay of a history beside its record, and infers what the site had. Start at {@link Replay} and {@link Fit}. */
@NullMarked
package org.slipway.model.study.replay;

import org.jspecify.annotations.NullMarked;
