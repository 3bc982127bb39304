/** Internal. The pages that compare scenarios, search for edits and sweep settings. Start at {@link ComparePage}. */
@NullMarked
package org.slipway.views.study;

import org.jspecify.annotations.NullMarked;
