package org.slipway.views.inspector;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.VPos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.report.Reply;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.explain.Navigator;
import org.slipway.views.explain.WhyPanel;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Workspace;

/** The selected job or node with the edits that it allows or, with no selection, the machine at the playhead. */
public final class Inspector extends VBox {
    private static final int LONGEST_VALUE = 300;

    private static final String COPY = "Copy reply";

    private final Workspace workspace;
    private final EditActions edits;
    private final InspectorModel model;
    private final Label title = Controls.paragraph("", "heading", "drawer-title");
    private final Label request = Controls.paragraph("", "muted");
    private final Label state = Controls.paragraph("", Styles.ACCENT);
    private final Label sentence = Controls.paragraph("", "muted");
    private final Label notModelled = Controls.paragraph("", "doubt");
    private final StartCard start;
    private final WhyPanel why;
    private final Button copy = Controls.button("copy-reply", COPY, this::copy);
    private final GridPane details = new GridPane();
    private final FlowPane buttons = new FlowPane(6, 6);

    public Inspector(Workspace workspace, EditActions edits, Navigator navigator) {
        this.workspace = workspace;
        this.edits = edits;
        model = new InspectorModel(workspace);
        start = new StartCard(workspace.navigation());
        why = new WhyPanel(workspace, navigator);
        notModelled.setId("inspector-doubt");
        notModelled.setMaxWidth(Double.MAX_VALUE);
        details.getStyleClass().add("details");
        Controls.hint(copy, "Copies this answer as plain text, for a ticket");
        setId("inspector");
        getStyleClass().add("pad");
        title.setId("inspector-title");
        state.setId("inspector-state");
        details.setHgap(10);
        details.setVgap(3);
        ColumnConstraints names = new ColumnConstraints();
        names.setMinWidth(USE_PREF_SIZE);
        details.getColumnConstraints().add(names);
        getChildren().addAll(new VBox(2, title, request, state, sentence), notModelled, start, buttons, why, details);
        Workspace.follow(
                this::showFacts,
                workspace.result(),
                workspace.selection(),
                workspace.panes().teaching(),
                workspace.panes().veil(),
                workspace.insights().reply(),
                workspace.insights().vacancy(),
                workspace.insights().slippage());
        // The buttons stay the same while the run plays, so that they can be clicked.
        Workspace.follow(this::showButtons, workspace.scenario(), workspace.selection());
    }

    private void showFacts() {
        if (workspace.selection().get().equals(Selection.NONE)
                && !workspace.panes().teaching().get()) {
            // The drawer is closed.
            return;
        }
        Facts facts = model.facts();
        title.setText(facts.title());
        request.setText(model.request());
        Controls.show(request, !request.getText().isEmpty());
        state.setText(facts.state());
        Controls.show(state, !facts.state().isEmpty());
        sentence.setText(facts.sentence());
        Controls.show(sentence, !facts.sentence().isEmpty());
        notModelled.setText(model.reply().map(Reply::doubt).orElse(""));
        Controls.show(notModelled, !notModelled.getText().isEmpty());
        Optional<Reply.Waiting> waiting = model.waiting();
        waiting.ifPresent(one -> start.show(one, offersSampling()));
        Controls.show(start, waiting.isPresent());
        copy.setDisable(model.reply().isEmpty());
        why.show(model.reply().filter(any -> waiting.isPresent()), model.vacancy());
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
        // One row of buttons.
        int shown = selection.hasJob() ? 1 : 2;
        buttons.getChildren()
                .setAll(actions.stream()
                        .limit(shown)
                        .map(action -> Controls.button("", action.text(), action.run()))
                        .toList());
        if (actions.size() > shown) {
            buttons.getChildren()
                    .add(new MenuButton(
                            "More",
                            null,
                            EditActions.items(actions.subList(shown, actions.size()))
                                    .toArray(MenuItem[]::new)));
        }
        copy.setText(COPY);
        if (selection.hasJob()) {
            buttons.getChildren().add(0, copy);
        }
        Controls.show(buttons, !buttons.getChildren().isEmpty());
    }

    /** Sampled runs begin at the snapshot. */
    private boolean offersSampling() {
        Moment moment = workspace.moment();
        return workspace.insights().forecast().get().isEmpty()
                && !workspace.panes().teaching().get()
                && moment.at() == moment.run().begin();
    }

    private void copy() {
        model.reply().ifPresent(reply -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, reply.text()));
            copy.setText("Copied");
        });
    }
}
