package org.slipway.app.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.MaintenanceReport;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.maintenance.Approach;
import org.slipway.model.study.maintenance.Maintenance;
import org.slipway.model.study.maintenance.Work;
import org.slipway.model.study.maintenance.WorkForm;
import org.slipway.views.drawing.study.SiteWork;
import org.slipway.views.drawing.study.StudyReports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Plans a full or a rolling outage, sets it against a plain outage and reboot ASAP, and gives its script.")
final class MaintainCommand extends InputCommand {
    private static final int SHOWN = 8;

    /** The tables of a result. */
    enum Listing {
        OPTIONS,
        STEPS,
        DELAYED,
        JOBS
    }

    @Option(names = "--down", paramLabel = "NODES", description = "A host list, or 'rack 3'; by default, every node.")
    private String down = "";

    @Option(names = "--for", paramLabel = "DURATION", required = true, description = "How long each node is down.")
    private String length = "";

    @Option(
            names = "--at-once",
            paramLabel = "COUNT",
            description = "The racks that may be down at a time; by default, all.")
    private String atOnce = "";

    @Option(
            names = "--racks",
            paramLabel = "RACKS",
            description =
                    "The nodes to a rack, or host lists with spaces between them; by default, as the charts show them.")
    private String racks = "";

    @Option(names = "--hours", paramLabel = "FROM-TO", description = "Each outage lies within them, as in 08:00-18:00.")
    private String hours = "";

    @Option(names = "--days", paramLabel = "DAYS", description = "The days that are allowed, as in mon-thu,sat.")
    private String days = "";

    @Option(
            names = "--keep-up",
            paramLabel = "PERCENT",
            description = "The share of each partition's nodes that stays in service.")
    private String keptUp = "";

    @Option(names = "--from", paramLabel = "TIME", description = "The earliest start, such as 'Tue 08:00'.")
    private String from = "";

    @Option(
            names = "--by",
            paramLabel = "TIME",
            description = "The latest finish; by default, and at most, in 30 days.")
    private String by = "";

    @Option(
            names = "--runs",
            paramLabel = "COUNT",
            description = "The draws that measure the noise; by default, ${DEFAULT-VALUE}.")
    private int runs = Maintenance.USUAL_RUNS;

    @Option(
            names = "--list",
            paramLabel = "TABLE",
            description = "Only the options, or the plan's steps, delayed groups or jobs; in CSV, by default, options.")
    private @Nullable Listing listing;

    @Option(names = "--script", paramLabel = "FILE", description = "Writes the plan's commands.")
    private @Nullable Path script;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Writes a Slipway file with each option as a scenario, the plan first.")
    private @Nullable Path output;

    @Option(names = "--html", paramLabel = "FILE", description = "Writes a report.")
    private @Nullable Path html;

    @Override
    void run() throws IOException {
        for (Path file :
                Stream.of(script, output, html).filter(Objects::nonNull).toList()) {
            refuseToReplace(inputs, file);
        }
        Input input = open().input();
        Work work = SiteWork.read(
                input.scenario().edited(), down, new WorkForm(racks, atOnce, length, hours, days, keptUp, from, by));
        Maintenance plan =
                Maintenance.plan(input.scenario(), input.observations().past(), work, runs, console.trials());
        MaintenanceReport report = new MaintenanceReport(plan, input.observations());
        if (listing != null || format == Rows.Format.CSV) {
            Listing wanted = Objects.requireNonNullElse(listing, Listing.OPTIONS);
            print(wanted.name().toLowerCase(Locale.ROOT), rows(report, wanted));
        } else if (format == Rows.Format.JSON) {
            Rows.printJson(report.json(), console.out());
        } else {
            tell(report);
        }
        if (script != null) {
            AtomicFile.write(
                    script, out -> out.write(report.script(plan.planned()).getBytes(StandardCharsets.UTF_8)));
        }
        if (output != null) {
            List<Draft> drafts = plan.options().others().stream()
                    .map(one -> new Draft(one.name(), one.scenario().edits()))
                    .toList();
            NativeWriter.save(
                    input.withDrafts(drafts)
                            .withScenario(plan.option(plan.planned()).scenario()),
                    output);
        }
        if (html != null) {
            StudyReports.save(report, input, html);
        }
    }

    private static Rows rows(MaintenanceReport report, Listing wanted) {
        Approach planned = report.plan().planned();
        return switch (wanted) {
            case OPTIONS -> report.options();
            case STEPS -> report.steps(planned);
            case DELAYED -> report.delayed(planned);
            case JOBS -> report.jobs(planned);
        };
    }

    private void tell(MaintenanceReport report) {
        report.assumptions().forEach(console::say);
        console.say("\n" + report.recommendation() + "\n");
        report.options().printTable(console.out());
        console.say("");
        rows(report, Listing.STEPS).printTable(console.out());
        excerpt(rows(report, Listing.DELAYED), "No group of jobs is clearly delayed.", "delayed");
        excerpt(rows(report, Listing.JOBS), "No listed job is clearly delayed.", "jobs");
        console.say("\n" + report.script(report.plan().planned()).stripTrailing());
    }

    private void excerpt(Rows rows, String none, String name) {
        console.say("");
        console.table(rows.first(SHOWN), none);
        if (rows.count() > SHOWN) {
            console.say("--list " + name + " has all " + Phrases.count(rows.count()) + ".");
        }
    }
}
