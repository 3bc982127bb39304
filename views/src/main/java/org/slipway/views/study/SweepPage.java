package org.slipway.views.study;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.report.SweepFolder;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Past;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.study.SweepCharts;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Runs a grid of two settings around the present scenario. A click on a point opens it as a scenario. */
public final class SweepPage extends VBox {
    private static final int SUGGESTED = 5;

    private record Ran(Sweep sweep, List<Sweep.Point> points, String basis) {}

    private final Workspace workspace;
    private final Worker worker;
    private final Axis down;
    private final Axis across;
    private final ComboBox<Metric> first =
            Controls.choice("first-metric", "First metric", List.of(Metric.values()), Metric::label);
    private final ComboBox<Metric> second =
            Controls.choice("second-metric", "Second metric", List.of(Metric.values()), Metric::label);
    private final ObjectProperty<Optional<Ran>> ran = new SimpleObjectProperty<>(Optional.empty());
    private final RowsTable table;

    public SweepPage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        down = new Axis("down", Settings.WINDOW, workspace);
        across = new Axis("across", MultifactorSettings.SHARE_WEIGHT, workspace);
        this.worker = worker;
        first.setValue(Metric.MEAN_WAIT);
        second.setValue(Metric.P95_WAIT);
        table = new RowsTable(workspace, "sweep", "Choose two settings and their values, then run the sweep.");
        table.onOpen(this::open);
        Button run = Controls.button("run-sweep", "Run the sweep", () -> workspace.attempt(this::run));
        run.getStyleClass().add(Styles.ACCENT);
        run.setMaxWidth(Double.MAX_VALUE);
        GridPane form = new GridPane(8, 6);
        form.setPadding(new Insets(10));
        form.addRow(0, Controls.label("Vary", "heading"), down.setting, down.values, run);
        form.addRow(
                1,
                Controls.label("and", "heading"),
                across.setting,
                across.values,
                Controls.button(
                        "sweep-array",
                        "As a job array…",
                        () -> Saving.ask(workspace, this, "sweep", this::prepareArray)));
        form.getColumnConstraints().addAll(fixed(), growing(), growing(), fixed());
        Label basis = Controls.paragraph("", "muted");
        basis.setId("sweep-basis");
        form.addRow(2, Controls.label("with", "heading"), FutureChoice.of(workspace, "sweep-future"));
        form.add(basis, 0, 3, 4, 1);
        basis.managedProperty().bind(basis.textProperty().isNotEmpty());
        Workspace.follow(() -> basis.setText(ran.get().map(Ran::basis).orElse("")), ran);
        HBox charts = new HBox(new Plot("heat-map", SweepCharts::heatMap), new Plot("front", SweepCharts::front));
        SplitPane body = Controls.stacked(
                charts,
                new VBox(
                        Controls.strip(
                                Controls.label("Weigh", "heading"),
                                first,
                                new Label("against"),
                                second,
                                Controls.spacer(),
                                table.csvButton()),
                        table),
                0.62);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(form, body);
        Workspace.onChange(() -> ran.set(Optional.empty()), workspace.input());
        Workspace.follow(
                () -> ran.get()
                        .ifPresentOrElse(
                                known -> table.show(Tables.sweep(
                                        known.sweep(), known.points(), first.getValue(), second.getValue())),
                                table::empty),
                ran,
                first.valueProperty(),
                second.valueProperty());
    }

    private static ColumnConstraints fixed() {
        return new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE);
    }

    private static ColumnConstraints growing() {
        return new ColumnConstraints(120, 120, 520, Priority.ALWAYS, HPos.LEFT, true);
    }

    private Sweep sweep() {
        Sweep asked = new Sweep(
                workspace.scenario().get(),
                Stream.of(down, across)
                        .filter(axis -> !axis.values.getText().isBlank())
                        .map(axis -> Sweep.Axis.parse(axis.setting.getValue().key() + "=" + axis.values.getText()))
                        .toList());
        asked.refusals().stream().findFirst().ifPresent(cause -> {
            throw new BadInputException(cause);
        });
        return asked;
    }

    private void run() {
        Sweep sweep = sweep();
        Past past = workspace.input().get().observations().past();
        AssumedFuture.Kind kind = workspace.future().get();
        worker.study(
                "Running " + Phrases.count(sweep.size(), "point"),
                trials -> {
                    AssumedFuture future = sweep.future(kind, past);
                    String basis = sweep.variesLoad()
                            ? "Each figure is over a run with the load and horizon of its point."
                            : future.sentence();
                    String standIns = sweep.standIns().stream()
                            .map(clause -> " At some points, " + clause + ".")
                            .collect(Collectors.joining());
                    return new Ran(sweep, sweep.run(0, 1, future, trials), basis + standIns);
                },
                found -> ran.set(Optional.of(found)));
    }

    private void prepareArray(Path folder) {
        Sweep sweep = sweep();
        new SweepFolder(folder)
                .prepare(
                        workspace.input().get(),
                        sweep,
                        workspace.future().get(),
                        Math.min(SweepFolder.USUAL_TASKS, sweep.size()),
                        "slipway");
        Alert done = new Alert(
                Alert.AlertType.NONE,
                SweepFolder.instructions(folder, "slipway", "sweep", ".", "--merge"),
                ButtonType.CLOSE);
        done.initOwner(getScene().getWindow());
        done.setTitle("The job array is ready");
        done.show();
    }

    private void open(int point) {
        ran.get().ifPresent(known -> {
            workspace
                    .scenarios()
                    .branch(known.sweep().scenario().withAll(known.sweep().edits(point)));
            workspace.navigation().go(Page.COMPARE);
        });
    }

    private static final class Axis {
        final ComboBox<Setting<?>> setting;
        final TextField values = new TextField();

        Axis(String id, Setting<?> initial, Workspace workspace) {
            setting = Controls.choice(
                    "sweep-" + id,
                    "Setting to vary " + id,
                    Catalogue.SETTINGS.stream()
                            .filter(one -> !(one.domain() instanceof Domain.Text))
                            .toList(),
                    one -> one.label() + " (" + one.key() + ")");
            setting.setValue(initial);
            setting.setMaxWidth(Double.MAX_VALUE);
            values.setId("values-" + id);
            values.setAccessibleText("Values to try " + id);

            values.setPromptText("Values with commas, or none");
            Workspace.follow(
                    () -> values.setText(suggested(
                            setting.getValue(),
                            workspace.scenario().get().edited().policy())),
                    setting.valueProperty(),
                    workspace.input());
        }

        private static String suggested(Setting<?> setting, Policy policy) {
            Domain<?> domain = setting.domain();
            if (domain instanceof Domain.Range range) {
                List<Long> stops = Catalogue.ranges(policy).stops(setting, range);
                Stream<Long> spread = IntStream.range(0, SUGGESTED)
                        .mapToObj(i -> stops.get(i * (stops.size() - 1) / (SUGGESTED - 1)));
                return Stream.concat(spread, Stream.of((Long) policy.get(setting)))
                        .distinct()
                        .sorted()
                        .map(range::format)
                        .collect(Collectors.joining(", "));
            }
            return domain instanceof Domain.Choice<?> choice ? listed(choice) : "off, on";
        }

        private static <E extends Enum<E>> String listed(Domain.Choice<E> choice) {
            return choice.values().stream().map(choice::format).collect(Collectors.joining(", "));
        }
    }

    private interface Painter {
        Map<Rect, Sweep.Point> paint(SweepCharts charts, Surface surface, Rect bounds);
    }

    private final class Plot extends PaintedPane {
        private final Painter painter;
        private Map<Rect, Sweep.Point> places = Map.of();

        Plot(String id, Painter painter) {
            super(id, "The sweep's " + id.replace('-', ' '));
            this.painter = painter;
            HBox.setHgrow(this, Priority.ALWAYS);
            Workspace.onChange(this::repaint, ran, first.valueProperty(), second.valueProperty(), workspace.theme());
            setOnMouseMoved(event -> showCard(
                    under(event)
                            .flatMap(point ->
                                    charts().map(charts -> charts.describe(point) + "\nClick to open it as a scenario"))
                            .orElse(""),
                    event.getX(),
                    event.getY()));
            setOnMouseClicked(event -> under(event).ifPresent(point -> open(point.number())));
        }

        private Optional<SweepCharts> charts() {
            return ran.get()
                    .map(known -> new SweepCharts(
                            known.sweep(), known.points(), first.getValue(), second.getValue(), workspace.palette()));
        }

        private Optional<Sweep.Point> under(MouseEvent event) {
            return places.entrySet().stream()
                    .filter(place -> place.getKey().contains(event.getX(), event.getY()))
                    .map(Map.Entry::getValue)
                    .reduce((below, above) -> above);
        }

        @Override
        protected void paint(double width, double height) {
            Rect bounds = new Rect(0, 0, width, height);
            picture.fill(bounds, workspace.palette().background());
            places = charts().map(charts -> painter.paint(charts, picture, bounds))
                    .orElse(Map.of());
            if (places.isEmpty()) {
                picture.text(
                        getId().equals("front")
                                ? "The two metrics against each other will be here."
                                : "A heat map of the first metric will be here.",
                        20,
                        height / 2,
                        workspace.palette().muted(),
                        Surface.Type.NORMAL);
            }
        }
    }
}
