package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.app.work.Opening;
import org.slipway.model.engine.Plan;
import org.slipway.model.engine.Run;
import org.slipway.model.engine.Simulator;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;
import picocli.CommandLine.Command;

@Command(description = "Prints the plan at the snapshot's time: a row for each waiting job, in queue order.")
final class PlanCommand extends InputCommand {
    private static final List<String> COLUMNS =
            List.of("job", "start", "end", "nodes", "reason", "priority", "tasks", "user", "partition", "name");

    @Override
    void run() throws IOException {
        print(open(), format, console);
    }

    static void print(Opening opening, Rows.Format format, Console console) throws IOException {
        Run run = console.run(new Simulator(opening.input().scenario()), opening.playhead());
        Plan plan = run.planAt(opening.playhead());
        Snapshot snapshot = run.snapshot();
        Rows rows = new Rows(COLUMNS, plan.waiting().size(), place -> {
            Plan.Entry entry = plan.waiting().get(place);
            Job job = run.tasks().job(entry.job());
            return List.of(
                    job.id(),
                    Rows.time(snapshot.timeBase(), entry.start()),
                    Rows.time(snapshot.timeBase(), entry.end()),
                    snapshot.cluster().hostList(entry.nodes()),
                    entry.reason().key(),
                    entry.priority(),
                    entry.tasks(),
                    job.owner().user(),
                    String.join(",", job.partitions()),
                    job.name());
        });
        switch (format) {
            case TABLE -> rows.printTable(console.out());
            case CSV -> rows.printCsv(console.out());
            case JSON -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("now", Rows.time(snapshot.timeBase(), plan.at()));
                fields.put("jobs", rows);
                Rows.printJson(fields, console.out());
            }
        }
    }
}
