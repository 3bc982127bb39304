package org.slipway.views.workspace;

/** What fills the window beside the policy. */
public enum Page {
    PLAN,
    COMPARE,
    ADVISE,
    SWEEP
}
