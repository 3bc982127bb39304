/** Internal. The what-if edits as menu items and small forms. Start at {@link EditActions}. */
@NullMarked
package org.slipway.views.edit;

import org.jspecify.annotations.NullMarked;
