/**
 * Internal. What all views share: the scenario and its edits, the selection and the playhead. Start at
 * {@link Workspace}.
 */
@NullMarked
package org.slipway.views.workspace;

import org.jspecify.annotations.NullMarked;
