/** Internal. Tables of any separator, as commands print them and as people save them. Start at {@link Table}. */
@NullMarked
package org.slipway.model.io.table;

import org.jspecify.annotations.NullMarked;
