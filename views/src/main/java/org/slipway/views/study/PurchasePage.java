package org.slipway.views.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.io.Quotes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.PurchaseReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.purchase.Purchase;
import org.slipway.model.study.purchase.Quote;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.study.PurchaseChart;
import org.slipway.views.drawing.study.StudyReports;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Sets waits against cost for the mixes of new nodes that a budget buys. Each opens as a scenario. */
public final class PurchasePage extends VBox {
    private static final String INTRODUCTION =
            "Give the types of node on offer, their prices and a budget, and Slipway tries the mixes.";
    private static final String TYPES =
            "A type to a line: a name, a price, and 'like NODE' or keys such as CPUs=64 RealMemory=512000 Gres=gpu:4 Partitions=gpu";

    private final Workspace workspace;
    private final Worker worker;
    private final StudyForm form = new StudyForm("try-mixes", "Try the mixes", this::run);
    private final TextField budget =
            form.field("purchase-budget", "Budget", "", "500k", "In the currency of the prices.");
    private final TextField growth = form.field(
            "purchase-growth",
            "Growth of load, %",
            Integer.toString(Purchase.USUAL_GROWTH),
            "",
            "The mixes are tried under today's load, and under so much more.");
    private final TextArea types = new TextArea();
    private final Label basis = Controls.paragraph("", "muted");
    private final Label future = Controls.paragraph("", "muted");
    private final Label verdict = Controls.paragraph("", "heading");
    private final ComboBox<String> partition = Controls.choice(
            "purchase-partition",
            "Whose waits decide",
            List.of(),
            name -> name.isEmpty() ? "all jobs" : "partition " + name);
    private final RowsTable table;
    private final StudyPlot today;
    private final StudyPlot grown;
    private final ObjectProperty<Optional<Purchase>> found = new SimpleObjectProperty<>(Optional.empty());

    public PurchasePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        verdict.setId("purchase");
        types.setId("purchase-types");
        types.setAccessibleText("The types of node on offer");
        types.setWrapText(true);
        types.setPrefSize(100, 110);
        form.wide(Controls.paragraph(TYPES, "muted"));
        form.wide(types);
        form.getChildren().add(basis);
        table = new RowsTable(workspace, "purchase-waits", "Each mix's cost and waits will be here.");
        table.setFixedCellSize(26);
        table.onOpen(row -> open());
        today = new StudyPlot(
                workspace, "purchase-today", "Waits against cost, today", "Waits against cost will be here.");
        grown = new StudyPlot(workspace, "purchase-grown", "Waits against cost, under more load", "");
        Button open = Controls.button("open-purchase", "Open as a scenario", this::open);
        open.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        Button report = Controls.button("purchase-report", "Report…", this::save);
        report.disableProperty().bind(found.map(Optional::isEmpty));
        VBox words = new VBox(future, verdict);
        words.getStyleClass().add("pad");
        VBox below = new VBox(
                Controls.strip(
                        Controls.label("Waits of", "heading"),
                        partition,
                        Controls.spacer(),
                        table.csvButton(),
                        report,
                        open),
                table);
        SplitPane body = Controls.stacked(new HBox(today, grown), below, 0.58);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().add(form.beside(new VBox(words, body)));
        VBox.setVgrow(getChildren().get(0), Priority.ALWAYS);
        Workspace.follow(this::reset, workspace.input());
        Workspace.follow(this::offerPartitions, found);
        Workspace.follow(this::show, found, partition.valueProperty());
    }

    private void reset() {
        found.set(Optional.empty());
        types.setPromptText("cpu 9k like "
                + workspace.input().get().snapshot().cluster().node(0).name());
    }

    private void run() {
        Scenario site = workspace.scenario().get();
        Past past = workspace.input().get().observations().past();
        workspace.attempt(() -> {
            Purchase.Question question = question(site);
            found.set(Optional.empty());
            worker.study(
                    "Trying the mixes",
                    trials -> Purchase.study(site, past, question, trials),
                    purchase -> found.set(Optional.of(purchase)));
        });
    }

    private Purchase.Question question(Scenario site) {
        long sum = BadInputException.in("the budget", () -> Quotes.money(budget.getText()));
        if (!growth.getText().strip().matches("\\d{1,4}")) {
            throw new BadInputException("the growth must be a whole number of per cent");
        }
        List<Quote> quotes = types.getText()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> BadInputException.in("the type '" + line.strip() + "'", () -> Quotes.parse(line, site)))
                .toList();
        return new Purchase.Question(
                sum, quotes, Integer.parseInt(growth.getText().strip()), Purchase.USUAL_MIXES, Purchase.USUAL_RUNS);
    }

    private void offerPartitions() {
        List<String> names = Stream.concat(
                        Stream.of(""), found.get().stream().flatMap(purchase -> purchase.partitions().stream()))
                .toList();
        Controls.offer(partition, names);
        partition.setValue("");
    }

    private Optional<PurchaseReport> report() {
        return found.get()
                .map(purchase -> new PurchaseReport(purchase, Objects.requireNonNullElse(partition.getValue(), "")));
    }

    private void show() {
        verdict.setText(report().map(PurchaseReport::recommendation).orElse(INTRODUCTION));
        StudyForm.state(report().map(PurchaseReport::assumptions).orElse(List.of()), future, basis);
        table.empty();
        today.show(null);
        Controls.show(
                grown,
                found.get().filter(purchase -> purchase.byGrowth().size() > 1).isPresent());
        report().ifPresent(report -> {
            table.show(report.briefRows());
            report.purchase().advised(report.partition()).ifPresent(best -> {
                int row = report.deciding().indexOf(best);
                table.getSelectionModel().select(row);
                Platform.runLater(() -> table.scrollTo(Math.max(0, row - 2)));
            });
            today.show((surface, bounds) -> paint(report, 0, surface, bounds));
            grown.show((surface, bounds) ->
                    paint(report, report.purchase().byGrowth().lastKey(), surface, bounds));
        });
    }

    private Map<Rect, String> paint(PurchaseReport report, int more, Surface surface, Rect bounds) {
        Map<Rect, String> words = new LinkedHashMap<>();
        new PurchaseChart(report.purchase(), more, report.partition(), workspace.palette())
                .paint(surface, bounds)
                .forEach((dot, waits) -> words.put(dot.inset(-2), PurchaseReport.describe(waits)));
        return words;
    }

    private void open() {
        report().ifPresent(report -> table.chosen().map(report.deciding()::get).ifPresent(waits -> {
            // Under today's load, so that the comparison shows what the nodes do, and not what the growth does.
            workspace
                    .scenarios()
                    .branch(report.purchase().option(waits.mix(), 0).scenario());
            workspace.navigation().go(Page.COMPARE);
        }));
    }

    private void save() {
        Input input = workspace.input().get();
        report().ifPresent(report ->
                Saving.ask(workspace, this, "purchase.html", file -> StudyReports.save(report, input, file)));
    }
}
