package org.slipway.views.explain;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The faults that are on, what the scheduler believes beside what is so, and the events of its log. */
public final class FaultsPane extends VBox {
    private static final int MOST_ROWS = 200;

    private final Workspace workspace;
    private final FlowPane switches = new FlowPane(16, 4);
    private final GridPane views = new GridPane(20, 3);
    private final GridPane log = new GridPane(20, 3);

    public FaultsPane(Workspace workspace) {
        this.workspace = workspace;
        setId("faults");
        getStyleClass().add("pad");
        getChildren().addAll(switches, views, log);
        Workspace.follow(this::showSwitches, workspace.scenario());
        Workspace.follow(this::showViews, workspace.result());
        Workspace.follow(this::showLog, workspace.input());
    }

    /** Whether there is anything to show. */
    public static boolean concerns(Workspace workspace) {
        return !faults(workspace.scenario().get()).isEmpty()
                || workspace.input().get().observations().events().stream()
                        .anyMatch(event -> event.kind() != Event.Kind.CONTRADICTION);
    }

    private static List<Fault> faults(Scenario scenario) {
        return Stream.concat(scenario.base().faults().stream(), scenario.edited().faults().stream())
                .distinct()
                .toList();
    }

    private void showSwitches() {
        Scenario scenario = workspace.scenario().get();
        switches.getChildren().clear();
        for (Fault fault : faults(scenario)) {
            CheckBox box =
                    new CheckBox(fault.kind().label() + (fault.job().isEmpty() ? "" : " (job " + fault.job() + ")"));
            box.setId("fault-" + Fault.Kind.NAMES.format(fault.kind()));
            box.setMnemonicParsing(false);
            box.setSelected(scenario.edited().faults().contains(fault));
            boolean on = box.isSelected();
            box.setOnAction(event -> {
                box.setSelected(on);
                workspace.attempt(() -> workspace
                        .scenarios()
                        .apply(on ? new FaultEdit.Repair(fault.kind(), fault.job()) : new FaultEdit.Inject(fault)));
            });
            switches.getChildren().add(box);
        }
        Controls.show(switches, !switches.getChildren().isEmpty());
    }

    private void showViews() {
        Moment moment = workspace.moment();
        views.getChildren().clear();
        if (moment.disagreements().isEmpty()) {
            views.addRow(
                    0,
                    Controls.paragraph(
                            "At the playhead, the scheduler is right about every "
                                    + moment.site().nodeWord(1) + ".",
                            "muted"));
            return;
        }
        views.addRow(
                0,
                Controls.label("On", "heading"),
                Controls.label("The scheduler believes, at " + moment.timeBase().brief(moment.at()), "heading"),
                Controls.label("In fact", "heading"));
        moment.disagreements().stream()
                .limit(MOST_ROWS)
                .forEach(one -> views.addRow(
                        views.getRowCount(),
                        Controls.link(
                                "",
                                new Words(moment.run()).nodes(one.nodes()),
                                () -> workspace
                                        .selection()
                                        .set(Selection.ofNode(one.nodes().first()))),
                        Controls.paragraph(one.believed()),
                        Controls.paragraph(one.real())));
    }

    private void showLog() {
        List<Event> events = workspace.input().get().observations().events();
        TimeBase timeBase = workspace.input().get().snapshot().timeBase();
        log.getChildren().clear();
        log.add(
                Controls.label(
                        events.size() > MOST_ROWS
                                ? "The last " + MOST_ROWS + " events in the logs and reports"
                                : "In the logs and reports",
                        "heading"),
                0,
                0,
                2,
                1);
        events.stream().skip(Math.max(0, events.size() - MOST_ROWS)).forEach(event -> {
            Label time = Controls.label(timeBase.full(event.at()), "muted");
            time.setMinWidth(USE_PREF_SIZE);
            log.addRow(log.getRowCount(), time, Controls.paragraph(event.describe(timeBase)));
        });
        Controls.show(log, !events.isEmpty());
    }
}
