package org.slipway.views.drawing.study;

import java.nio.file.Path;
import java.util.List;
import org.slipway.model.io.Changes;
import org.slipway.model.report.MaintenanceReport;
import org.slipway.model.report.PurchaseReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.Options;
import org.slipway.model.study.maintenance.Maintenance;
import org.slipway.model.study.purchase.Purchase;
import org.slipway.views.drawing.Palette;

/** The reports for a director on a maintenance plan and on a purchase. */
public final class StudyReports {
    private static final int MOST_JOBS = 10;

    private StudyReports() {}

    public static void save(MaintenanceReport report, Input input, Path file) {
        Maintenance plan = report.plan();
        new DecisionReport(input, report.question(), report.recommendation(), String.join(" ", report.assumptions()))
                .table("The options", String.join(" ", report.alternatives()), report.briefOptions())
                .chart(
                        "When the nodes are down",
                        70 + 90 * plan.approaches().size(),
                        new MaintenanceChart(plan, Palette.LIGHT)::paint)
                .table("The plan's steps", report.particulars(plan.planned()), report.steps(plan.planned()))
                .whoGains(plan.options())
                .table(
                        "The listed jobs that the plan delays most",
                        "",
                        report.jobs(plan.planned()).first(MOST_JOBS))
                .script("To apply the plan", report.script(plan.planned()))
                .save(file);
    }

    public static void save(PurchaseReport report, Input input, Path file) {
        Purchase purchase = report.purchase();
        DecisionReport page = new DecisionReport(
                input, report.question(), report.recommendation(), String.join(" ", report.assumptions()));
        purchase.byGrowth()
                .keySet()
                .forEach(growth -> page.chart(
                        "Waits against cost, " + (growth == 0 ? "today" : "with " + growth + "% more load"),
                        320,
                        new PurchaseChart(purchase, growth, report.partition(), Palette.LIGHT)::paint));
        page.table("The mixes", "", report.briefRows());
        if (purchase.partitions().size() > 1) {
            page.table(
                    "By partition",
                    PurchaseReport.BY_PARTITION + " " + String.join(" ", report.alternatives()),
                    report.byPartition());
        }
        purchase.advised(report.partition()).ifPresent(best -> {
            Options.Option today = purchase.option(best.mix(), 0);
            page.whoGains(new Options(
                    purchase.today().reference(),
                    List.of(today),
                    purchase.today().future()));
            page.script(
                    "To add " + today.name(),
                    Changes.of(today.scenario(), input.observations()).script());
        });
        page.save(file);
    }
}
