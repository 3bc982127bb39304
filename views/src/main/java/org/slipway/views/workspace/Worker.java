package org.slipway.views.workspace;

import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import org.slipway.model.study.Trials;

/** Does one long study at a time off the UI thread. A new one replaces it, and a failure goes to the banner. */
public interface Worker {
    /** {@code done} gets the value on the UI thread. */
    <T> void study(String text, Function<Trials, T> work, Consumer<T> done);

    void cancel();

    ObjectProperty<Activity> activity();
}
