/** Internal. The what-if edits as menu items and small forms. */
@NullMarked
package org.slipway.views.edit;

import org.jspecify.annotations.NullMarked;
