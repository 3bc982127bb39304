package org.slipway.views.overview;

import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.slipway.model.sim.RunCache;
import org.slipway.views.drawing.overview.Briefing;
import org.slipway.views.drawing.overview.Lead;
import org.slipway.views.drawing.overview.OverviewHtml;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Survey;
import org.slipway.views.workspace.Workspace;

/** What the overview says at the playhead, and where its figures lead. */
public final class OverviewModel {
    private static final int MOST_LINES = 4;

    private final Workspace workspace;
    private final Errand errand;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<Briefing>> briefing = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty status = new SimpleStringProperty("");

    public OverviewModel(Workspace workspace, Errand errand) {
        this.workspace = workspace;
        this.errand = errand;
        Insights insights = workspace.insights();
        Workspace.onChange(
                this::word, insights.survey(), insights.findings(), workspace.agreement(), workspace.input(), shown);
        Workspace.onChange(() -> status.set(""), workspace.input());
    }

    private void word() {
        if (shown.get()) {
            briefing.set(survey().map(one -> Briefing.of(one.input(), one.overview(), extras(one), MOST_LINES)));
        }
    }

    /** That of another input is never shown. */
    @SuppressWarnings("ReferenceEquality")
    private Optional<Survey> survey() {
        return workspace
                .insights()
                .survey()
                .get()
                .filter(one -> one.input().snapshot() == workspace.input().get().snapshot());
    }

    private Briefing.Extras extras(Survey survey) {
        return new Briefing.Extras(
                workspace.insights().findings().get(), workspace.agreement().get(), survey.slips());
    }

    BooleanProperty shown() {
        return shown;
    }

    /** Empty until the first is worked out. */
    ReadOnlyObjectProperty<Optional<Briefing>> briefing() {
        return briefing;
    }

    /** How the saving of a report goes. */
    ReadOnlyStringProperty status() {
        return status;
    }

    void follow(Lead lead) {
        Navigation navigation = workspace.navigation();
        if (lead instanceof Lead.Jobs jobs) {
            navigation.listJobs(jobs.words());
        } else if (lead instanceof Lead.Nodes nodes) {
            survey().ifPresent(
                            one -> navigation.listNodes(one.overview().cluster().hostRanges(nodes.nodes())));
        } else if (lead instanceof Lead.OneJob job) {
            if (!workspace.find(job.id())) {
                navigation.go(Page.SLIPPAGE);
            }
        } else if (lead instanceof Lead.To to) {
            navigation.go(
                    switch (to) {
                        case NOWHERE -> Page.OVERVIEW;
                        case FINDINGS -> Page.FINDINGS;
                        case SLIPPAGE -> Page.SLIPPAGE;
                        case AGREEMENT -> Page.AGREEMENT;
                        case NOTES -> Page.NOTES;
                    });
        }
    }

    /** Writes what the page shows. */
    void save(Path file) {
        survey().ifPresent(one -> errand.save(
                file,
                path -> OverviewHtml.of(
                                one.input(), one.moment().run(), one.moment().plan(), new RunCache())
                        .save(path),
                status::set));
    }
}
