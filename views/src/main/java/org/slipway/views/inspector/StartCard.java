package org.slipway.views.inspector;

import java.util.Map;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Reply;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;

/** The likely start of the selected job, then its promise, why the two differ, and what the first assumes. */
final class StartCard extends VBox {
    private final Label likely = line("why-likely", "likely");
    private final Label range = line("why-range");
    private final Label promise = line("why-promise");
    private final Label difference = line("why-difference");
    private final Label basis = line("why-basis", "muted", "aside");
    private final Hyperlink sample;

    StartCard(Navigation navigation) {
        getStyleClass().add("card");
        sample = Controls.link(
                "why-sample", "Sample run times and arrivals", () -> navigation.go(Page.FORECAST), "aside");
        getChildren()
                .addAll(
                        new VBox(Controls.label("Likely start", "muted", "aside"), likely, range),
                        new VBox(Controls.label("The scheduler's promise", "muted", "aside"), promise),
                        difference,
                        new VBox(basis, sample));
    }

    private static Label line(String id, String... styles) {
        Label label = Controls.paragraph("", styles);
        label.setId(id);
        return label;
    }

    void show(Reply.Waiting waiting, boolean offersSampling) {
        Map.of(
                        likely,
                        waiting.likely(),
                        range,
                        waiting.range(),
                        promise,
                        waiting.promise(),
                        difference,
                        waiting.difference(),
                        basis,
                        waiting.basis())
                .forEach((label, text) -> {
                    label.setText(Phrases.capitalised(text));
                    Controls.show(label, !text.isEmpty());
                });
        Controls.show(sample, offersSampling && !waiting.basis().isEmpty());
    }
}
