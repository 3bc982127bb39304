package org.slipway.views.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import org.slipway.views.drawing.Palette;

/** Light or dark, for the controls and the painted views alike. */
public enum Theme {
    LIGHT,
    DARK;

    public static final String STYLESHEET =
            requireNonNull(Theme.class.getResource("slipway.css")).toExternalForm();

    public Palette palette() {
        return this == LIGHT ? Palette.LIGHT : Palette.DARK;
    }

    public void install() {
        Application.setUserAgentStylesheet(
                this == LIGHT ? new PrimerLight().getUserAgentStylesheet() : new PrimerDark().getUserAgentStylesheet());
    }
}
