/** Internal. What is said to users in every package: the error that they can put right, and common phrases. */
@NullMarked
package org.slipway.model.message;

import org.jspecify.annotations.NullMarked;
