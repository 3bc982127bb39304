package org.slipway.views.explain;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.io.Commands;
import org.slipway.model.message.Phrases;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Prose;
import org.slipway.views.workspace.Workspace;

/** What the doctor finds at the playhead, each with its evidence and a button that tries its remedy. */
public final class FindingsPane extends VBox {
    private static final int JOBS_LINKED = 5;
    private static final int COMMANDS_SHOWN = 3;

    private final Workspace workspace;

    public FindingsPane(Workspace workspace) {
        this.workspace = workspace;
        setId("findings");
        Prose.style(this);
        Workspace.follow(
                () -> workspace.insights().findings().get().ifPresentOrElse(this::show, () -> say("Looking…")),
                workspace.insights().findings());
    }

    private void say(String text) {
        getChildren().setAll(Controls.paragraph(text, "muted"));
    }

    private void show(List<Finding> findings) {
        getChildren()
                .setAll(
                        Controls.label(
                                findings.isEmpty() ? "Nothing was found" : Phrases.count(findings.size(), "finding"),
                                "section"),
                        Controls.paragraph(
                                findings.isEmpty()
                                        ? "At the playhead, Slipway looked for these:"
                                        : "At the playhead. Trying a remedy edits the scenario, and changes nothing on the cluster.",
                                "muted"));
        findings.forEach(finding -> getChildren().add(card(finding)));
        if (findings.isEmpty()) {
            getChildren()
                    .add(new VBox(
                            3,
                            Stream.of(Finding.Kind.values())
                                    .map(kind -> Prose.bullet(kind.title()))
                                    .toArray(HBox[]::new)));
        }
    }

    private FlowPane actions(Finding finding) {
        Moment moment = workspace.moment();
        FlowPane actions = new FlowPane(12, 4);
        if (!finding.remedy().isEmpty()) {
            Button remedy = Controls.button(
                    "remedy-" + finding.kind().key(),
                    "Try it"
                            + (finding.remedy().size() > 1
                                    ? " (" + Phrases.count(finding.remedy().size(), "edit") + ")"
                                    : ": " + finding.remedy().get(0).describe(moment.timeBase())),
                    () -> workspace.attempt(() -> workspace.scenarios().applyAll(finding.remedy())));
            remedy.getStyleClass().add(Styles.ACCENT);
            actions.getChildren().add(remedy);
        }
        finding.jobs().stream()
                .filter(job -> job < moment.run().tasks().jobs().size())
                .limit(JOBS_LINKED)
                .forEach(job -> actions.getChildren()
                        .add(Controls.link(
                                "",
                                "Job " + moment.job(job).id(),
                                () -> workspace
                                        .selection()
                                        .set(workspace.moment().select(job)))));
        List<String> ids = finding.jobs().stream()
                .filter(job -> job < moment.run().tasks().jobs().size())
                .map(job -> moment.job(job).id())
                .toList();
        if (ids.size() > JOBS_LINKED) {
            actions.getChildren()
                    .add(Controls.link(
                            "",
                            "All " + Phrases.count(ids.size(), "job"),
                            () -> workspace.navigation().listJobs("is:all job:" + String.join(",", ids))));
        }
        if (finding.nodes().size() > 1) {
            actions.getChildren()
                    .add(Controls.link(
                            "",
                            moment.site().describeNodes(finding.nodes().size()),
                            () -> workspace
                                    .navigation()
                                    .listNodes(moment.cluster().hostRanges(finding.nodes()))));
        } else if (!finding.nodes().isEmpty()) {
            actions.getChildren()
                    .add(Controls.link(
                            "",
                            moment.cluster().node(finding.nodes().first()).name(),
                            () -> workspace
                                    .selection()
                                    .set(Selection.ofNode(finding.nodes().first()))));
        }
        return actions;
    }

    private VBox card(Finding finding) {
        Moment moment = workspace.moment();
        FlowPane actions = actions(finding);
        VBox card = new VBox(
                Controls.paragraph(finding.kind().title(), "heading"),
                Controls.paragraph(finding.evidence()),
                Controls.paragraph(finding.advice(), "muted"));
        if (!finding.doubt().isEmpty()) {
            card.getChildren().add(2, Controls.paragraph("Not modelled. " + finding.doubt(), Styles.WARNING));
        }
        if (!finding.outcome().isEmpty()) {
            card.getChildren().add(Controls.paragraph(finding.outcome(), "muted"));
        }
        List<String> commands = Commands.print(
                finding.remedy(),
                moment.run().scenario(),
                workspace.input().get().observations());
        if (!commands.isEmpty()) {
            card.getChildren()
                    .add(Controls.paragraph(
                            commands.stream().limit(COMMANDS_SHOWN).collect(Collectors.joining("\n"))
                                    + (commands.size() > COMMANDS_SHOWN
                                            ? "\n… and " + Phrases.count(commands.size() - COMMANDS_SHOWN) + " more"
                                            : ""),
                            "command"));
            actions.getChildren()
                    .add(Controls.link(
                            "",
                            "Copy the commands",
                            () -> Clipboard.getSystemClipboard()
                                    .setContent(Map.of(DataFormat.PLAIN_TEXT, String.join("\n", commands) + "\n"))));
        }
        card.getChildren().add(actions);
        card.getStyleClass().add("card");
        return card;
    }
}
