package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Marks;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.AgreementReport;
import org.slipway.model.report.DisagreementArchive;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Prints the plan at the snapshot's time: a row for each waiting job, in queue order.")
final class PlanCommand extends InputCommand {
    private static final int DIFFERENCES_NAMED = 5;
    private static final List<String> COLUMNS = List.of(
            "job", "start", "end", "nodes", "reason", "priority", "tasks", "user", "partition", "name", "notModelled");

    @Mixin
    private final VerifyOption verify = new VerifyOption();

    @Option(
            names = "--report",
            paramLabel = "FILE.zip",
            description =
                    "Also saves how the unedited plan differs from the real scheduler's, with the snapshot, both anonymised.")
    private @Nullable Path report;

    @Override
    void run() throws IOException {
        Opening opening = open();
        if (report != null) {
            refuseToReplace(inputs, report);
            DisagreementArchive.save(opening.input(), report);
            console.warn("Saved " + report + ". " + DisagreementArchive.KEPT_NAMES);
        }
        print(opening, format, console);
        status = verify.check(opening.input().scenario(), opening.playhead(), console);
    }

    static void print(Opening opening, Rows.Format format, Console console) throws IOException {
        Run run = console.run(opening.input().scenario(), opening.playhead());
        Plan plan = run.planAt(opening.playhead());
        Snapshot snapshot = run.snapshot();
        Marks marks = Marks.of(opening.input(), run, plan);
        boolean ranked = plan.waiting().stream().anyMatch(entry -> entry.priority() != 0);
        boolean arrays = plan.waiting().stream().anyMatch(entry -> entry.tasks() > 1);
        Rows rows = new Rows(COLUMNS, plan.waiting().size(), place -> {
            Plan.Entry entry = plan.waiting().get(place);
            Job job = run.tasks().job(entry.job());
            return List.of(
                    job.id(),
                    Rows.time(snapshot.timeBase(), entry.start()),
                    Rows.time(snapshot.timeBase(), entry.end()),
                    snapshot.cluster().hostList(entry.nodes()),
                    new Rows.Cell(entry.reason().label(), entry.reason().key()),
                    new Rows.Cell(ranked ? Long.toString(entry.priority()) : "", entry.priority()),
                    new Rows.Cell(arrays ? Integer.toString(entry.tasks()) : "", entry.tasks()),
                    job.owner().user(),
                    String.join(",", job.partitions()),
                    job.name(),
                    marks.of(job.id()));
        });
        Optional<AgreementReport> agreement = opening.input().scenario().edits().isEmpty() && plan.at() == run.begin()
                ? Agreement.of(opening.input(), run, plan).map(known -> new AgreementReport(known, snapshot))
                : Optional.empty();
        switch (format) {
            case TABLE -> console.table(rows, "No job is waiting.");
            case CSV -> rows.printCsv(console.out());
            case JSON -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("now", Rows.time(snapshot.timeBase(), plan.at()));
                agreement.ifPresent(known -> fields.put("agreement", known.fields()));
                fields.put("jobs", rows);
                Rows.printJson(fields, console.out());
            }
        }
        agreement.ifPresent(known -> {
            String text = known.text(DIFFERENCES_NAMED - 1);
            if (format == Rows.Format.TABLE) {
                console.out().println("\n" + Phrases.printable(text));
            } else {
                console.warn(text);
            }
        });
    }
}
