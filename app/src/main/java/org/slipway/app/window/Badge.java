package org.slipway.app.window;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.model.explain.Agreement;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** How far the plan agrees with the scheduler's own: green only when every decision does, on a release that has been tested. */
final class Badge extends Button {
    /** The percentage of starts within five minutes from which it is amber, and not red. */
    private static final int MOSTLY = 90;

    Badge(Workspace workspace) {
        setId("badge");
        setMnemonicParsing(false);
        setMinWidth(USE_PREF_SIZE);
        setOnAction(event -> workspace.navigation().go(Page.AGREEMENT));
        Workspace.follow(
                () -> {
                    Controls.show(this, workspace.agreement().get().isPresent());
                    workspace.agreement().get().ifPresent(this::show);
                },
                workspace.agreement());
    }

    private void show(Agreement agreement) {
        boolean trusted =
                agreement.disagreements().isEmpty() && agreement.caveat().isEmpty() && agreement.compared() > 0;
        String doubt = agreement.percentClose() >= MOSTLY ? Styles.WARNING : Styles.DANGER;
        // A caveat matters more than the details, which the page that it leads to has.
        String counted = "Agrees with " + agreement.scheduler().label() + " on " + agreement.agreeing() + " of "
                + agreement.compared() + " starts";
        setText(
                agreement.caveat().isEmpty()
                        ? Phrases.capitalised(agreement.summary())
                        : counted + " (" + agreement.briefCaveat() + ")");
        setGraphic(new FontIcon(trusted ? Feather.CHECK : Feather.ALERT_TRIANGLE));
        getStyleClass().setAll("button", Styles.BUTTON_OUTLINED, trusted ? Styles.SUCCESS : doubt);
    }
}
