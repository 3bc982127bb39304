package org.slipway.app.cli;

import java.util.Optional;

/** What the commands that take {@code --future} say of it. */
final class FutureOption {
    static final String HELP =
            "busy keeps the cluster as busy as it has been, until past the last edit; known has only the input's jobs and the continuing load. By default, ${DEFAULT-VALUE}.";

    private FutureOption() {}

    static void warnIfUnknown(Optional<String> cause, Console console) {
        cause.ifPresent(known -> console.warn("warning: these figures cannot show what the change costs, as " + known
                + ". --future busy keeps jobs arriving until after it"));
    }
}
