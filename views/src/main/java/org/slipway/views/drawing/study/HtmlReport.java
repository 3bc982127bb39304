package org.slipway.views.drawing.study;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.resolver.ClasspathResolver;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.GroupChange;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.SvgSurface;

/** A study as one HTML file that needs no other, and prints. Its template escapes every text, so a job's name stays a name. */
public final class HtmlReport {
    private static final int WIDTH = 1000;
    private static final String TEMPLATE = "org/slipway/views/report.mustache";

    private final Map<String, Object> page = new HashMap<>();
    private final List<Map<String, Object>> sections = new ArrayList<>();
    private List<Map<String, Object>> blocks = new ArrayList<>();
    private int charts;

    HtmlReport(String title, Input input) {
        Snapshot snapshot = input.snapshot();
        page.put("title", title);
        page.put(
                "site",
                snapshot.cluster().name() + " on " + snapshot.timeBase().full(snapshot.now()) + ": "
                        + snapshot.describeNodes(snapshot.cluster().size()) + " and "
                        + Phrases.count(snapshot.jobs().size(), "job") + ".");

        page.put("sections", sections);
    }

    public static HtmlReport of(Input input, SweepCharts charts) {
        List<String> keys =
                charts.sweep().axes().stream().map(axis -> axis.setting().key()).toList();
        HtmlReport report = new HtmlReport("Sweep of " + Phrases.list(keys), input);

        report.listed("Around these edits", described(charts.sweep().scenario()));
        report.heading("Heat map");
        report.chart(380, charts::heatMap);
        report.heading("Trade-off");
        report.chart(380, charts::front);
        report.heading("Every point");
        report.table(Tables.sweep(charts.sweep(), charts.points(), charts.first(), charts.second()));
        report.listed("Not modelled", input.notModelled());
        return report;
    }

    static List<String> described(Scenario scenario) {
        return scenario.edits().stream()
                .filter(edit -> !(edit instanceof Edit.Off))
                .map(edit -> edit.describe(scenario.base().timeBase()))
                .toList();
    }

    /** Begins a section, which takes all that is added until the next. */
    void heading(String text) {
        blocks = new ArrayList<>();
        sections.add(Map.of("heading", text, "blocks", blocks));
    }

    void subheading(String text) {
        add("subheading", text);
    }

    void recommendation(String text) {
        page.put("recommendation", text);
    }

    void say(String text) {
        add("paragraph", text);
    }

    void note(String text) {
        add("note", text);
    }

    void code(String text) {
        add("code", text);
    }

    private void add(String kind, String text) {
        if (!text.isBlank()) {
            blocks.add(Map.of(kind, Map.of("text", text)));
        }
    }

    void list(List<String> items) {
        blocks.add(Map.of("list", Map.of("items", items)));
    }

    /** An empty one is left out, with its title. */
    void listed(String title, List<String> items) {
        if (!items.isEmpty()) {
            heading(title);
            list(items);
        }
    }

    void table(Rows all) {
        Rows rows = all.withoutEmptyColumns();
        if (rows.count() == 0) {
            return;
        }
        List<List<Object>> lines =
                IntStream.range(0, rows.count()).mapToObj(rows.row()).toList();
        List<Boolean> figures = IntStream.range(0, rows.columns().size())
                .mapToObj(column -> lines.stream().anyMatch(line -> Rows.value(line.get(column)) instanceof Number))
                .toList();
        Function<List<?>, Map<String, Object>> row = cells -> Map.of(
                "cells",
                IntStream.range(0, cells.size())
                        .mapToObj(column -> Map.of("text", cells.get(column).toString(), "figure", figures.get(column)))
                        .toList());
        blocks.add(Map.of(
                "table",
                Map.of(
                        "head",
                        row.apply(rows.columns().stream().map(Rows::title).toList()),
                        "rows",
                        lines.stream().map(row).toList())));
    }

    /** Changes in the mean wait, as bars either side of a line. */
    void bars(List<GroupChange> changes) {
        double widest = changes.stream()
                .mapToDouble(one -> Math.abs(one.change()))
                .max()
                .orElse(1);
        List<Map<String, Object>> rows = changes.stream()
                .map(one -> Map.<String, Object>of(
                        "who", Phrases.capitalised(one.group().title()),
                        "jobs", Phrases.count(one.tasks()),
                        "from", one.metric().format(one.before()),
                        "to", one.metric().format(one.after()),
                        "change", one.metric().formatChange(one.change()),
                        "gains", one.change() < 0,
                        "percent", Math.max(1, Math.round(50 * Math.abs(one.change()) / widest))))
                .toList();
        blocks.add(Map.of("bars", Map.of("rows", rows)));
    }

    void chart(int height, BiConsumer<Surface, Rect> painter) {
        SvgSurface surface = new SvgSurface(WIDTH, height, "chart" + ++charts + "-");
        painter.accept(surface, new Rect(0, 0, WIDTH, height));
        blocks.add(Map.of("chart", Map.of("svg", surface.finish())));
    }

    public void save(Path file) {
        StringWriter html = new StringWriter();
        new DefaultMustacheFactory(new ClasspathResolver()) {
            @Override
            public void encode(String value, Writer writer) {
                super.encode(Phrases.printable(value), writer);
            }
        }.compile(TEMPLATE).execute(html, page);
        AtomicFile.write(file, out -> out.write(html.toString().getBytes(StandardCharsets.UTF_8)));
    }
}
