/** Internal. Slipway's own file, whose fields are never renamed or dropped. Start at {@link NativeReader}. */
@NullMarked
package org.slipway.model.io.json;

import org.jspecify.annotations.NullMarked;
