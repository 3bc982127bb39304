package org.slipway.views.workspace;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.views.drawing.Veil;

/** Which panes stand around the chart, and how much the window is magnified. */
public final class Panes {
    public enum Side {
        POLICY("Policy"),
        MACHINE("Machine"),
        INSPECTOR("The selection");
        private final String label;

        Side(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public static final Set<Side> ALL = Collections.unmodifiableSet(EnumSet.allOf(Side.class));

    private final ObjectProperty<Set<Side>> usual = new SimpleObjectProperty<>(ALL);
    private final ObjectProperty<Set<Side>> few = new SimpleObjectProperty<>(Set.of());
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private final BooleanProperty teaching = new SimpleBooleanProperty();
    private final ObjectProperty<Veil> veil = new SimpleObjectProperty<>(Veil.NONE);
    private final DoubleProperty zoom = new SimpleDoubleProperty(1);
    private final ObjectBinding<Set<Side>> shown =
            Bindings.when(presenting.or(teaching)).then(few).otherwise(usual);

    /** Those that the user works with, to which the window returns after a lesson or a presentation. */
    public ObjectProperty<Set<Side>> usual() {
        return usual;
    }

    /** Those of a lesson or a presentation. */
    public ObjectProperty<Set<Side>> few() {
        return few;
    }

    public ObjectBinding<Set<Side>> shown() {
        return shown;
    }

    public BooleanProperty presenting() {
        return presenting;
    }

    public BooleanProperty teaching() {
        return teaching;
    }

    public ObjectProperty<Veil> veil() {
        return veil;
    }

    public DoubleProperty zoom() {
        return zoom;
    }

    public void show(Side side, boolean wanted) {
        (presenting.get() || teaching.get() ? few : usual)
                .set(ALL.stream()
                        .filter(one -> one == side ? wanted : shown.get().contains(one))
                        .collect(Collectors.toUnmodifiableSet()));
    }
}
