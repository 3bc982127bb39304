package org.slipway.views.study;

import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.backtest.LearnedForecast;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** When each waiting job may start. It is worked out while it is in view, and the chart then draws it too. */
public final class ForecastPane extends VBox {
    private record Question(Scenario scenario, long at) {}

    private final Workspace workspace;
    private final Worker worker;
    private Optional<Question> asked = Optional.empty();

    public ForecastPane(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        Insights insights = workspace.insights();
        Label basis = Controls.paragraph("", "muted");
        basis.setId("forecast-basis");
        RowsTable table = new RowsTable(workspace, "starts", "");
        getChildren().addAll(Controls.strip(basis, Controls.spacer(), table.csvButton()), table);
        Workspace.follow(this::ask, workspace.navigation().topic(), workspace.scenario(), workspace.playhead());
        Workspace.follow(
                () -> {
                    basis.setText(insights.forecast()
                            .get()
                            .map(known -> known.entries().isEmpty() ? "No job is waiting." : known.sentence())
                            .orElse("Sampling run times and arrivals…"));
                    insights.forecast()
                            .get()
                            .ifPresentOrElse(
                                    known -> table.show(Tables.forecast(
                                            known, workspace.moment().timeBase())),
                                    table::empty);
                },
                insights.forecast());
        Workspace.onChange(
                () -> table.chosen()
                        .flatMap(row -> insights.forecast()
                                .get()
                                .map(known -> known.entries().get(row)))
                        .ifPresent(entry -> workspace.select(entry.job().id())),
                table.getSelectionModel().selectedItemProperty());
    }

    private void ask() {
        Scenario scenario = workspace.scenario().get();
        Optional<Question> question = workspace.navigation().topic().get() != Page.FORECAST
                ? Optional.empty()
                : Optional.of(new Question(
                        scenario,
                        scenario.base().replays() ? workspace.playhead().get() : 0));
        if (!question.equals(asked)) {
            asked = question;
            worker.cancel();
            workspace.insights().forecast().set(Optional.empty());
            Past past = workspace.input().get().observations().past();
            question.ifPresent(one -> worker.study(
                    "Sampling futures",
                    trials -> LearnedForecast.of(scenario, past, one.at(), Forecast.USUAL_RUNS, trials),
                    found -> workspace.insights().forecast().set(Optional.of(found))));
        }
    }
}
