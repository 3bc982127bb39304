package org.slipway.views.explain;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.resource.Resource;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.history.IdleChart;
import org.slipway.views.metrics.Basis;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** Where the run's idle time goes, for the cluster or one partition. A click moves the playhead. */
public final class IdlePane extends VBox {
    private record Scope(String partition, Resource resource) {
        Scope(IdleTime.Row row) {
            this(row.partition(), row.resource());
        }

        String label() {
            return Kinds.heading(resource) + " of " + (partition.equals(IdleTime.CLUSTER) ? "the cluster" : partition);
        }
    }

    private final Workspace workspace;
    private final ComboBox<Scope> scope = Controls.choice("idle-scope", "Whose idle time", List.of(), Scope::label);

    private final IdleTable table = new IdleTable(row -> new Scope(row).label());

    public IdlePane(Workspace workspace) {
        this.workspace = workspace;
        Insights insights = workspace.insights();
        Label summary = Controls.paragraph("");
        Label basis = Controls.paragraph("", "basis");
        basis.setId("idle-basis");
        summary.setId("idle-summary");
        scope.setPrefWidth(220);
        scope.setMinWidth(USE_PREF_SIZE);
        Plot plot = new Plot();
        VBox.setVgrow(plot, Priority.ALWAYS);
        Pending pending = new Pending(insights, insights.idle(), new VBox(basis, plot, table));
        Workspace.follow(
                () -> Controls.show(table, workspace.navigation().page().get() == Page.IDLE),
                workspace.navigation().page());
        table.getSelectionModel()
                .selectedItemProperty()
                .addListener((observed, before, row) ->
                        Optional.ofNullable(row).map(Scope::new).ifPresent(scope::setValue));
        VBox.setVgrow(pending, Priority.ALWAYS);
        HBox strip = Controls.strip(scope, summary);
        Workspace.follow(() -> strip.setVisible(insights.idle().get().isPresent()), insights.idle());
        getChildren().addAll(strip, pending);
        Workspace.follow(
                () -> insights.idle().get().ifPresent(idle -> {
                    List<Scope> scopes = idle.rows().stream().map(Scope::new).toList();
                    if (!scopes.equals(scope.getItems())) {
                        scope.getItems().setAll(scopes);
                        scope.getSelectionModel().selectFirst();
                    }
                    table.show(idle);
                    basis.setText(Basis.sentence(workspace.scenario().get(), idle.from(), idle.until())
                            + " The legend's shares are of the idle time.");
                }),
                insights.idle());
        Workspace.follow(
                () -> summary.setText(insights.idle()
                        .get()
                        .flatMap(idle -> row(idle).map(row -> IdleChart.summary(idle, row)))
                        .orElse("")),
                insights.idle(),
                scope.valueProperty());
        Workspace.follow(
                () -> Controls.select(table, scope.getItems().indexOf(scope.getValue())),
                insights.idle(),
                scope.valueProperty());
    }

    private Optional<IdleTime.Row> row(IdleTime idle) {
        return idle.rows().stream()
                .filter(row -> new Scope(row).equals(scope.getValue()))
                .findFirst();
    }

    private final class Plot extends PaintedPane {
        private Optional<IdleChart> chart = Optional.empty();

        Plot() {
            super("idle", "Idle time by cause");
            Workspace.onChange(
                    this::repaint,
                    workspace.insights().idle(),
                    workspace.navigation().topic(),
                    scope.valueProperty(),
                    workspace.playhead(),
                    workspace.theme());
            setOnMouseMoved(event -> showCard(
                    chart.map(one -> one.describe(event.getX(), event.getY())).orElse(""), event.getX(), event.getY()));
            setOnMouseClicked(event ->
                    chart.ifPresent(one -> workspace.seek(Math.round(one.scale().time(event.getX())))));
        }

        @Override
        protected void paint(double width, double height) {
            chart = workspace
                    .insights()
                    .idle()
                    .get()
                    .filter(idle -> workspace.navigation().topic().get() == Page.IDLE)
                    .flatMap(idle -> row(idle)
                            .map(row -> new IdleChart(
                                    picture,
                                    idle,
                                    row,
                                    workspace.moment().timeBase(),
                                    workspace.palette(),
                                    new Rect(0, 0, width, height))));
            chart.ifPresent(one -> one.paint(picture, workspace.playhead().get()));
        }
    }
}
