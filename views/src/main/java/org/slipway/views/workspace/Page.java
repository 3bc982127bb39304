package org.slipway.views.workspace;

import java.util.List;

/** What fills the window beside the policy. */
public enum Page {
    PLAN,
    COMPARE,
    ADVISE,
    SWEEP,
    PUZZLE,
    RACE;

    /** Those that have a button of their own, and the policy beside them. The Learn menu has the others. */
    public static final List<Page> STUDIES = List.of(PLAN, COMPARE, ADVISE, SWEEP);
}
