package org.slipway.views.drawing.overview;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.overview.ResourceUse;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.views.drawing.HtmlPage;
import org.slipway.views.drawing.Palette;

/** The overview as one HTML file that needs no other. What the window would lead to follows at its end. */
public final class OverviewHtml {
    private static final int MOST_LINES = 200;
    private static final String STYLE = """
            body { font-size: 13px; line-height: 1.45; print-color-adjust: exact; -webkit-print-color-adjust: exact }
            h1 { margin-bottom: 0 } h3 { font-size: 1.05em; margin: 0 0 .3em; break-after: avoid } p { margin: .25em 0 }
            p, li, h1, h3, td { overflow-wrap: anywhere }
            .muted { color: #59636e } .warning { color: #9a6700 } .alert { background: #fff8c5; padding: .5em .8em }
            .tiles { display: flex; flex-wrap: wrap; gap: 10px; margin: 1em 0 } .tiles > section { flex: 1 1 7em }
            .tiles > .barred { flex: 2 1 9em } .topics { columns: 26em; column-gap: 10px }
            section { border: 1px solid #d8dee4; border-radius: 6px; padding: 8px 12px; break-inside: avoid }
            body > section, .topics > section { margin-bottom: 10px } h3 > span { font-weight: normal; font-size: .95em } h3 > b { margin-right: 1em }
            .figure { font-size: 26px; font-weight: bold; line-height: 1.2 }
            .phrase { display: inline-block; margin-right: .6em }
            .key { display: inline-block; width: 8px; height: 8px; margin-right: 4px }
            .bar { display: flex; height: 9px; margin: 5px 0; background: #e9edf0; overflow: hidden }
            section table { width: 100%; margin: 0; table-layout: fixed }
            section td, section th { border: 0; background: none; padding: 1px 8px 1px 0; vertical-align: top; font-weight: normal }
            section td.share { text-align: right; font-weight: bold; white-space: nowrap }
            @page { margin: 14mm } @media print { body { margin: 0; padding: 0 2px; font-size: 11px } }""";

    private final HtmlPage page;

    private OverviewHtml(Briefing briefing) {
        page = new HtmlPage("Overview of " + briefing.title(), STYLE);
        Element body = page.body();
        body.appendElement("p").addClass("muted").text(briefing.when());
        briefing.warnings()
                .forEach(warning -> body.appendElement("p").addClass("alert").text(warning));
        Element tiles = body.appendElement("div").addClass("tiles");
        briefing.tiles().forEach(tile -> tile(tiles.appendElement("section"), tile));
        page.heading("Partitions");
        if (briefing.partitions().size() > 1) {
            body.appendElement("p").addClass("muted").text(Briefing.OVERLAP);
        }
        briefing.partitions().forEach(card -> card(body.appendElement("section"), card));
        page.heading("Needs attention");
        Element topics = body.appendElement("div").addClass("topics");
        for (Briefing.Topic topic : briefing.topics()) {
            Element section = topics.appendElement("section");
            section.appendElement("h3").text(topic.title());
            topic.lines().forEach(line -> line(section.appendElement("p"), line));
        }
    }

    /** The input must have the run's scenario. This looks for findings afresh, and so takes a while. */
    public static HtmlPage of(Input input, Run run, Plan plan, RunCache runs) {
        Overview overview = Overview.of(input, run, plan);
        List<Finding> findings = run.exclusively(() -> Doctor.advise(input, run, plan, runs));
        Briefing.Extras extras =
                new Briefing.Extras(Optional.of(findings), Agreement.of(input, runs), Briefing.Extras.slipsOf(input));
        HtmlPage page = new OverviewHtml(Briefing.of(input, overview, extras, MOST_LINES)).page;

        if (!findings.isEmpty()) {
            page.heading("The findings");
            findings.forEach(finding -> finding(page.body().appendElement("section"), finding));
        }
        page.list(
                "What-if edits",
                input.scenario().edits().stream()
                        .filter(edit -> !(edit instanceof Edit.Off))
                        .map(edit -> edit.describe(input.snapshot().timeBase()))
                        .toList());
        page.list("Not modelled", input.notModelled());
        page.list("Assumed or skipped", input.warnings());
        page.list(
                "Why something is idle",
                overview.whole().uses().stream()
                        .flatMap(use -> use.idle().stream())
                        .map(ResourceUse.Idle::why)
                        .distinct()
                        .sorted()
                        .map(why -> why.label() + ". " + why.help())
                        .toList());
        return page;
    }

    private static void finding(Element section, Finding finding) {
        section.appendElement("h3").text(finding.kind().title());
        section.appendElement("p").text(finding.evidence());
        if (!finding.doubt().isEmpty()) {
            section.appendElement("p").addClass("warning").text("Not modelled. " + finding.doubt());
        }
        section.appendElement("p").addClass("muted").text(finding.advice() + " " + finding.outcome());
    }

    private static void tile(Element section, Briefing.Tile tile) {
        section.appendElement("div").addClass("muted").text(tile.name());
        section.appendElement("div").addClass("figure").text(tile.figure().text());
        if (!tile.bar().isEmpty()) {
            bar(section.addClass("barred"), tile.bar());
        }
        tile.lines().forEach(line -> line(section.appendElement("p"), line));
    }

    private static void card(Element section, Briefing.Card card) {
        Element title = section.appendElement("h3");
        title.appendElement("b").text(card.name());
        line(title, card.summary());
        Element table = section.appendElement("table");
        Element columns = table.appendElement("colgroup");
        Stream.of(15, 15, 8, 22, 40)
                .forEach(percent -> columns.appendElement("col").attr("style", "width: " + percent + "%"));
        for (Briefing.Gauge gauge : card.gauges()) {
            Element row = row(table, gauge.name());
            bar(row.appendElement("td"), gauge.bar());
            row.appendElement("td").addClass("share").text(gauge.percent());
            row.appendElement("td").text(gauge.amounts().text());
            line(row.appendElement("td"), gauge.idle());
        }
        card.facts()
                .forEach(
                        fact -> line(row(table, fact.name()).appendElement("td").attr("colspan", "4"), fact.line()));
    }

    private static Element row(Element table, String name) {
        Element row = table.appendElement("tr");
        row.appendElement("th").addClass("muted").text(name);
        return row;
    }

    private static void bar(Element parent, List<Briefing.Segment> segments) {
        Element bar = parent.appendElement("div").addClass("bar");
        for (Briefing.Segment segment : segments) {
            bar.appendElement("div")
                    .attr(
                            "style",
                            String.format(
                                    Locale.ROOT,
                                    "width: %.2f%%; %s",
                                    100 * segment.share(),
                                    background(segment.fill())));
        }
    }

    private static String background(Fill fill) {
        return "background: " + fill.colour(Palette.LIGHT).hex();
    }

    private static void line(Element parent, Briefing.Line line) {
        for (Phrase phrase : line.phrases()) {
            Element span = parent.appendElement("span")
                    .addClass("phrase")
                    .addClass(phrase.tone().name().toLowerCase(Locale.ROOT));
            Fill key = phrase.key();
            if (key != null) {
                span.appendElement("span").addClass("key").attr("style", background(key));
            }
            span.appendText(phrase.text());
            parent.appendText(" ");
        }
    }
}
