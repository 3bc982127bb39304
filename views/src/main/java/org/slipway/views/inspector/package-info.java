/** Internal. The details of what is selected, and of what was opened. Start at {@link Inspector}. */
@NullMarked
package org.slipway.views.inspector;

import org.jspecify.annotations.NullMarked;
