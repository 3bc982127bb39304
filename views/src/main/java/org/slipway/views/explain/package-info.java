/**
 * Internal. The panes that explain a plan: why a job waits, slippage, idle time, the steps of a pass, and findings.
 * Start at {@link WhyPanel}.
 */
@NullMarked
package org.slipway.views.explain;

import org.jspecify.annotations.NullMarked;
