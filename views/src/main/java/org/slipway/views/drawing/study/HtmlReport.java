package org.slipway.views.drawing.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.Changes;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Noise;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.HtmlPage;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.SvgSurface;

/** A study as one HTML file that needs no other.  */
public final class HtmlReport {
    private static final int WIDTH = 1000;
    private static final int MOST_ROWS = 30;

    private final HtmlPage page;
    private final Element body;
    private int charts;

    private HtmlReport(String title, Input input) {
        Snapshot snapshot = input.snapshot();
        page = new HtmlPage(title, "");
        body = page.body();
        say(snapshot.cluster().name() + " on " + snapshot.timeBase().full(snapshot.now()) + ": "
                + snapshot.describeNodes(snapshot.cluster().size()) + " and "
                + Phrases.count(snapshot.jobs().size(), "job") + ".");
    }

    public static HtmlReport of(Input input, Comparison comparison, Optional<Noise> noise, String beforeName) {
        Scenario scenario = comparison.after().run().scenario();
        TimeBase timeBase = input.snapshot().timeBase();
        List<Edit> edits = scenario.edits().stream()
                .filter(edit -> !(edit instanceof Edit.Off))
                .toList();
        HtmlReport report = new HtmlReport("What if: " + new Draft("", edits).title(timeBase), input);
        comparison.fidelity().ifPresent(fidelity -> report.say(fidelity.sentence()));
        Agreement.of(input, new RunCache())
                .ifPresent(agreement -> report.say("The unedited plan " + agreement.summary() + "."));
        report.page.list(
                "The edits", edits.stream().map(edit -> edit.describe(timeBase)).toList());
        report.page.heading("What changes");
        report.say(comparison.effects().sentence());
        noise.ifPresent(known -> report.say(known.sentence(comparison)));
        report.table(Tables.metrics(comparison, noise), MOST_ROWS);
        ComparisonCharts charts = new ComparisonCharts(comparison, beforeName, "This scenario", Palette.LIGHT);
        report.chart("The two schedules", 460, (surface, bounds) -> charts.overlay(surface, bounds, charts.opening()));
        report.chart("Waits", 300, charts::waits);
        report.chart("Use over time", 260, charts::use);
        for (Comparison.By by : Comparison.By.values()) {
            report.page.heading("Losers and winners by " + by.name().toLowerCase(Locale.ROOT));
            report.table(Tables.winners(comparison, by), MOST_ROWS);
        }
        report.page.heading("To apply it");
        report.body
                .appendElement("pre")
                .text(Changes.of(scenario, input.observations()).script());
        report.page.list("Not modelled", input.notModelled());
        return report;
    }

    public static HtmlReport of(Input input, SweepCharts charts) {
        HtmlReport report = new HtmlReport(
                "Sweep of "
                        + Phrases.list(charts.sweep().axes().stream()
                                .map(axis -> axis.setting().key())
                                .toList()),
                input);
        report.page.list(
                "Around these edits",
                charts.sweep().scenario().edits().stream()
                        .filter(edit -> !(edit instanceof Edit.Off))
                        .map(edit -> edit.describe(input.snapshot().timeBase()))
                        .toList());
        report.chart("Heat map", 380, charts::heatMap);
        report.chart("Trade-off", 380, charts::front);
        report.table(Tables.sweep(charts.sweep(), charts.points(), charts.first(), charts.second()), Integer.MAX_VALUE);
        report.page.list("Not modelled", input.notModelled());
        return report;
    }

    private void say(String text) {
        body.appendElement("p").text(text);
    }

    /** Of a long one, the two ends. */
    private void table(Rows all, int most) {
        Rows rows = all.withoutEmptyColumns();
        if (rows.count() == 0) {
            say("None.");
            return;
        }
        Element table = body.appendElement("table");
        Element head = table.appendElement("tr");
        rows.columns().forEach(column -> head.appendElement("th").text(Rows.title(column)));
        for (int index = 0; index < rows.count(); index++) {
            if (index < most / 2 || index >= rows.count() - most / 2) {
                Element row = table.appendElement("tr");
                rows.row().apply(index).forEach(cell -> row.appendElement("td").text(cell.toString()));
            } else if (index == most / 2) {
                table.appendElement("tr")
                        .appendElement("td")
                        .attr("colspan", Integer.toString(rows.columns().size()))
                        .text("… " + Phrases.count(rows.count() - most) + " more …");
            }
        }
    }

    private void chart(String title, int height, BiConsumer<Surface, Rect> painter) {
        SvgSurface surface = new SvgSurface(WIDTH, height, "chart" + ++charts + "-");
        painter.accept(surface, new Rect(0, 0, WIDTH, height));
        page.heading(title);
        body.appendElement("div").appendChild(new DataNode(surface.finish()));
    }

    public void save(Path file) {
        page.save(file);
    }
}
