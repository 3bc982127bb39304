/** Internal. What all views share: the scenario and its edits, the selection and the playhead. */
@NullMarked
package org.slipway.views.workspace;

import org.jspecify.annotations.NullMarked;
