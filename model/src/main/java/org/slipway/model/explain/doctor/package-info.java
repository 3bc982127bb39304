/** Internal. What is wrong in a snapshot or a policy, with remedies to try as edits. Start at {@link Doctor}. */
@NullMarked
package org.slipway.model.explain.doctor;

import org.jspecify.annotations.NullMarked;
