/** Internal. The error that users can put right, {@link BadInputException}, and the phrases that messages share. */
@NullMarked
package org.slipway.model.message;

import org.jspecify.annotations.NullMarked;
