package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.Quotes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.PurchaseReport;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.purchase.Purchase;
import org.slipway.model.study.purchase.Quote;
import org.slipway.views.drawing.study.StudyReports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Tries the mixes of new nodes that a budget buys, under today's load and a grown one, and sets waits against cost.")
final class PurchaseCommand extends InputCommand {
    @Option(
            names = "--type",
            paramLabel = "QUOTE",
            required = true,
            description =
                    "A name, the price of one node, and what it is: 'cpu 9k like n01', or 'h100 120k CPUs=64 RealMemory=512000 Gres=gpu:h100:4 Partitions=gpu'.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--budget", paramLabel = "SUM", required = true, description = "Such as 500000, 500k or 1.2M.")
    private String budget = "";

    @Option(
            names = "--growth",
            paramLabel = "PERCENT",
            description = "Of the grown load; by default, ${DEFAULT-VALUE}.")
    private int growth = Purchase.USUAL_GROWTH;

    @Option(names = "--partition", paramLabel = "NAME", description = "Whose waits decide; by default, all jobs'.")
    private String partition = "";

    @Option(
            names = "--mixes",
            paramLabel = "COUNT",
            description = "The most to try, unless there are more types; by default, ${DEFAULT-VALUE}.")
    private int mixes = Purchase.USUAL_MIXES;

    @Option(
            names = "--runs",
            paramLabel = "COUNT",
            description = "The draws that measure the noise; by default, ${DEFAULT-VALUE}.")
    private int runs = Purchase.USUAL_RUNS;

    @Option(names = "--html", paramLabel = "FILE", description = "Writes a report, with the charts.")
    private @Nullable Path html;

    @Override
    void run() throws IOException {
        if (html != null) {
            refuseToReplace(inputs, html);
        }
        long sum = BadInputException.in("--budget", () -> Quotes.money(budget));
        Input input = open().input();
        Scenario site = input.scenario();
        List<Quote> quotes = types.stream()
                .map(type -> BadInputException.in("--type '" + type + "'", () -> Quotes.parse(type, site)))
                .toList();
        if (!partition.isEmpty()) {
            BadInputException.in("--partition", () -> site.edited().cluster().partitionNamed(partition));
        }
        Purchase.Question question = new Purchase.Question(sum, quotes, growth, mixes, runs);
        Purchase purchase = Purchase.study(site, input.observations().past(), question, console.trials());
        PurchaseReport report = new PurchaseReport(purchase, partition);
        switch (format) {
            case JSON -> Rows.printJson(report.json(), console.out());
            case CSV -> PurchaseReport.rows(purchase.waits()).printCsv(console.out());
            case TABLE -> tell(report);
        }
        if (html != null) {
            StudyReports.save(report, input, html);
        }
    }

    private void tell(PurchaseReport report) {
        report.assumptions().forEach(console::say);
        console.say("\n" + report.recommendation());
        report.alternatives().forEach(console::say);
        console.say("");
        PurchaseReport.rows(report.deciding()).printTable(console.out());
        if (report.purchase().partitions().size() > 1) {
            console.say("\n" + PurchaseReport.BY_PARTITION);
            report.byPartition().printTable(console.out());
        }
    }
}
