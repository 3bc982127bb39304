/** Internal. Opens whatever is given, recognising each file by its content. */
@NullMarked
package org.slipway.model.io;

import org.jspecify.annotations.NullMarked;
