package org.slipway.app.window;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.model.scenario.Input;
import org.slipway.views.explain.FaultsPane;
import org.slipway.views.study.ReplayPage;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** The row above a page: the other pages of its section, and the switches of the panes beside it. */
final class PageStrip extends HBox {
    private final Workspace workspace;
    private final Navigation navigation;

    PageStrip(Workspace workspace) {
        this.workspace = workspace;
        navigation = workspace.navigation();
        getStyleClass().addAll("strip", "page-strip");
        ToggleButton policy =
                pane(Panes.Side.POLICY, Feather.SLIDERS, "Shows or hides the policy's settings and the list of edits");
        ToggleButton machine = pane(Panes.Side.MACHINE, Feather.BOX, "Shows or hides the machine beside the chart");
        Label below = Controls.label("Under the chart:", "muted");
        HBox pages = new HBox(2);
        Stream.of(Page.values())
                .filter(page -> page != Page.TIMELINE)
                .forEach(page -> pages.getChildren().add(button(page)));
        getChildren().addAll(policy, machine, below, pages);
        HBox.setMargin(below, new Insets(0, 0, 0, 16));
        Workspace.follow(
                () -> {
                    Section section = navigation.page().get().section();
                    Controls.show(
                            this,
                            section.pages().size() > 1
                                    && !workspace.panes().teaching().get());
                    Controls.show(policy, section.hasPolicy());
                    Controls.show(machine, section == Section.TIMELINE);
                    Controls.show(below, section == Section.TIMELINE);
                },
                navigation.page(),
                workspace.panes().teaching());
    }

    private ToggleButton pane(Panes.Side side, Feather icon, String help) {
        Panes panes = workspace.panes();
        ToggleButton toggle = new ToggleButton(side.label(), new FontIcon(icon));
        toggle.setId("show-" + side.name().toLowerCase(Locale.ROOT));
        toggle.getStyleClass().add("switch");
        Controls.hint(toggle, help);
        toggle.setOnAction(event -> panes.show(side, toggle.isSelected()));
        Workspace.follow(() -> toggle.setSelected(panes.shown().get().contains(side)), panes.shown());
        return toggle;
    }

    private ToggleButton button(Page page) {
        ToggleButton button = new ToggleButton();
        button.setId("page-" + page.key());
        button.getStyleClass().add("page");
        button.setMinWidth(USE_PREF_SIZE);
        button.setOnAction(event -> {
            if (navigation.page().get() == Page.TIMELINE) {
                navigation.under().set(Optional.of(page).filter(any -> button.isSelected()));
            } else {
                button.setSelected(true);
                navigation.go(page);
            }
        });
        Workspace.follow(
                () -> {
                    Controls.show(button, offers(page));
                    button.setText(title(page));
                    button.setSelected(navigation.topic().get() == page);
                },
                navigation.topic(),
                navigation.page(),
                workspace.input(),
                workspace.scenario(),
                workspace.agreement(),
                workspace.insights().findings());
        return button;
    }

    private boolean offers(Page page) {
        Section section = navigation.page().get().section();
        return switch (page) {
            case JOBS -> section == Section.TIMELINE;
            case AGREEMENT ->
                section == page.section() && workspace.agreement().get().isPresent();
            case REPLAY -> section == page.section() && ReplayPage.concerns(workspace);
            case FAULTS -> section == page.section() && FaultsPane.concerns(workspace);
            default -> section == page.section();
        };
    }

    private String title(Page page) {
        Input input = workspace.input().get();
        int count = switch (page) {
            case FINDINGS ->
                workspace.insights().findings().get().map(List::size).orElse(0);
            case NOTES -> input.notModelled().size() + input.warnings().size();
            default -> 0;
        };
        return page == Page.AGREEMENT
                ? "Against " + input.observations().scheduler().label()
                : page.label() + (count == 0 ? "" : " (" + count + ")");
    }
}
