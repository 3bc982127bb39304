/** Internal. Slipway's own file. Its records are the format: a field may be added, never renamed or dropped. */
@NullMarked
package org.slipway.model.io.json;

import org.jspecify.annotations.NullMarked;
