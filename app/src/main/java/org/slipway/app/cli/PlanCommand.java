package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Marks;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Prints the plan at the snapshot's time: a row for each waiting job, in queue order.")
final class PlanCommand extends InputCommand {
    private static final int DIFFERENCES_NAMED = 5;
    private static final List<String> COLUMNS = List.of(
            "job", "start", "end", "nodes", "reason", "priority", "tasks", "user", "partition", "name", "notModelled");

    @Mixin
    private final VerifyOption verify = new VerifyOption();

    @Override
    void run() throws IOException {
        Opening opening = open();
        print(opening, format, console);
        status = verify.check(opening.input().scenario(), opening.playhead(), console);
    }

    static void print(Opening opening, Rows.Format format, Console console) throws IOException {
        Run run = console.run(opening.input().scenario(), opening.playhead());
        Plan plan = run.planAt(opening.playhead());
        Snapshot snapshot = run.snapshot();
        Marks marks = Marks.of(opening.input(), run, plan);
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
                    job.name(),
                    marks.of(job.id()));
        });
        Optional<Agreement> agreement = opening.input().scenario().edits().isEmpty() && plan.at() == run.begin()
                ? Agreement.of(opening.input(), plan)
                : Optional.empty();
        switch (format) {
            case TABLE -> rows.printTable(console.out());
            case CSV -> rows.printCsv(console.out());
            case JSON -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("now", Rows.time(snapshot.timeBase(), plan.at()));
                agreement.ifPresent(known -> fields.put("agreement", fields(known)));
                fields.put("jobs", rows);
                Rows.printJson(fields, console.out());
            }
        }
        agreement.ifPresent(known -> {
            String text = describe(known, snapshot.timeBase());
            if (format == Rows.Format.TABLE) {
                console.out().println("\n" + Phrases.printable(text));
            } else {
                console.warn(text);
            }
        });
    }

    private static Map<String, Object> fields(Agreement agreement) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("agreeing", agreement.agreeing());
        fields.put("compared", agreement.compared());
        fields.put(
                "differing",
                agreement.differences().stream().map(Agreement.Difference::id).toList());
        fields.put("caveat", agreement.caveat());
        return fields;
    }

    private static String describe(Agreement agreement, TimeBase timeBase) {
        LongFunction<String> start = time -> time == Times.NONE ? "none" : timeBase.format(time);
        return "The plan " + agreement.summary()
                + (agreement.caveat().isEmpty() ? "." : "; " + agreement.caveat() + ".")
                + agreement.differences().stream()
                        .limit(DIFFERENCES_NAMED)
                        .map(one -> "\n  job " + one.id() + ": Slurm " + start.apply(one.theirs()) + ", Slipway "
                                + start.apply(one.ours()))
                        .collect(Collectors.joining());
    }
}
