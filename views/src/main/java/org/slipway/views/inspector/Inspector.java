package org.slipway.views.inspector;

import atlantafx.base.theme.Styles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Marks;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.explain.Navigator;
import org.slipway.views.explain.WhyPanel;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.ResourceFacts;
import org.slipway.views.workspace.Workspace;

/** The selected job or node with the edits that it allows or, with no selection, the machine at the playhead. */
public final class Inspector extends VBox {
    private static final int LONGEST_VALUE = 300;

    private final Workspace workspace;
    private final EditActions edits;
    private final Label title = Controls.paragraph("", "heading");
    private final Label state = Controls.paragraph("", Styles.ACCENT);
    private final Label sentence = Controls.paragraph("", "muted");
    private final Label notModelled = Controls.paragraph("", Styles.WARNING);
    private final GridPane details = new GridPane();
    private final FlowPane buttons = new FlowPane(6, 6);

    public Inspector(Workspace workspace, EditActions edits, Navigator navigator) {
        this.workspace = workspace;
        this.edits = edits;
        setId("inspector");
        getStyleClass().add("pad");
        title.setId("inspector-title");
        state.setId("inspector-state");
        details.setHgap(10);
        details.setVgap(3);
        ColumnConstraints names = new ColumnConstraints();
        names.setMinWidth(USE_PREF_SIZE);
        details.getColumnConstraints().add(names);
        getChildren()
                .addAll(
                        new VBox(2, title, state, sentence, notModelled),
                        new WhyPanel(workspace, navigator),
                        buttons,
                        details);
        Workspace.follow(
                this::showFacts,
                workspace.result(),
                workspace.selection(),
                workspace.insights().why());
        // The buttons stay the same while the run plays, so that they can be clicked.
        Workspace.follow(this::showButtons, workspace.scenario(), workspace.selection());
    }

    private void showFacts() {
        Selection selection = workspace.selection().get();
        Facts facts = selection.equals(Selection.NONE)
                ? overview(workspace.moment())
                : Facts.of(workspace.moment(), selection);
        title.setText(facts.title());
        state.setText(facts.state());
        sentence.setText(facts.sentence());
        Controls.show(sentence, !facts.sentence().isEmpty() && workspace.why().isEmpty());
        String beyond = selection.hasJob()
                ? Marks.of(
                                workspace.input().get(),
                                workspace.moment().run(),
                                workspace.moment().plan())
                        .of(workspace.moment().job(selection.job()).id())
                : "";
        notModelled.setText("Not modelled: " + beyond);
        Controls.show(notModelled, !beyond.isEmpty());
        details.getChildren().clear();
        facts.details().forEach((name, value) -> {
            Label label = Controls.label(name, "muted");
            GridPane.setValignment(label, VPos.TOP);
            details.addRow(
                    details.getRowCount(),
                    label,
                    Controls.paragraph(
                            value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "…" : value));
        });
    }

    private void showButtons() {
        Selection selection = workspace.selection().get();
        List<EditActions.Action> actions =
                selection.hasNode() ? edits.forNodes(NodeSet.of(selection.node())) : edits.forJob(selection.job());
        buttons.getChildren()
                .setAll(actions.stream()
                        .limit(2)
                        .map(action -> Controls.button("", action.text(), action.run()))
                        .toList());
        if (actions.size() > 2) {
            buttons.getChildren()
                    .add(new MenuButton(
                            "More",
                            null,
                            EditActions.items(actions.subList(2, actions.size()))
                                    .toArray(MenuItem[]::new)));
        }
        Controls.show(buttons, !actions.isEmpty());
    }

    private static Facts overview(Moment moment) {
        Plan plan = moment.plan();
        Cluster cluster = moment.cluster();
        Map<String, String> details = new LinkedHashMap<>();
        ResourceFacts.putCluster(details, moment);
        details.put(
                "Running",
                String.format(
                        Locale.ROOT,
                        "%,d, of which %,d backfilled",
                        plan.underWay().count(),
                        plan.underWay().filter(Plan.Slot::backfilled).count()));
        long waiting = plan.waiting().stream().mapToLong(Plan.Entry::tasks).sum()
                - plan.slots().filter(slot -> slot.start() <= plan.at()).count();
        details.put(
                "Waiting",
                String.format(
                        Locale.ROOT,
                        "%,d, of which %,d promised",
                        waiting,
                        plan.promises().count()));
        return new Facts(
                cluster.name(),
                moment.timeBase().brief(moment.at()),
                "Click a job or a " + moment.site().nodeWord(1) + " in any view for its details.",
                details);
    }
}
