package org.slipway.views.workspace;

/** What is going on in the background. Its progress is from 0 to 1. */
public record Activity(Kind kind, String text, double progress) {
    public static final Activity IDLE = new Activity(Kind.IDLE, "", 0);

    /** Working can be cancelled, and what was cancelled can be taken up again. */
    public enum Kind {
        IDLE,
        WORKING,
        STOPPED
    }

    public static Activity working(String text, double progress) {
        return new Activity(Kind.WORKING, text, progress);
    }
}
