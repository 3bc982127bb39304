package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Answer;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.DeadlineSearch;
import org.slipway.model.study.Question;
import org.slipway.model.study.SlotSearch;
import org.slipway.model.study.SubmitSearch;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Searches for the cheapest maintenance slot, the smallest change that starts a job in time, or the limit that starts a new job soonest.")
final class AdviseCommand extends InputCommand {
    private static final int SHOWN = 8;

    @Option(
            names = "--down",
            paramLabel = "NODES",
            description = "The nodes to take down, as a host list or as 'rack 3'.")
    private String down = "";

    @Option(names = "--from", paramLabel = "TIME", description = "The slot that you have in mind, such as 'Tue 08:00'.")
    private String from = "";

    @Option(names = "--for", paramLabel = "DURATION", description = "How long they are down; by default, 8h.")
    private String length = "8h";

    @Option(names = "--within", paramLabel = "DURATION", description = "How far ahead slots are tried; by default, 7d.")
    private String within = Durations.exact(SlotSearch.USUAL_WITHIN);

    @Option(names = "--every", paramLabel = "DURATION", description = "The time between those slots; by default, 6h.")
    private String every = Durations.exact(SlotSearch.USUAL_STEP);

    @Option(names = "--job", paramLabel = "JOB", description = "A waiting job that must start by --by.")
    private String job = "";

    @Option(names = "--by", paramLabel = "TIME", description = "Its deadline, such as 'tomorrow 09:00'.")
    private String by = "";

    @Option(
            names = "--submit",
            paramLabel = "COMMAND",
            description = "A job that is not submitted yet, such as 'sbatch -N 4 -t 8:00:00'.")
    private String submit = "";

    @Option(names = "--future", paramLabel = "KIND", description = FutureOption.HELP)
    private AssumedFuture.Kind kind = AssumedFuture.Kind.BUSY;

    @Override
    void run() throws IOException {
        if (Stream.of(down, job, submit).filter(option -> !option.isEmpty()).count() != 1
                || job.isEmpty() != by.isEmpty()) {
            throw new BadInputException("ask one question: --down NODES, --job JOB --by TIME, or --submit COMMAND");
        }
        Input input = open().input();
        Scenario scenario = input.scenario();
        Snapshot snapshot = scenario.edited();
        Question question = search(snapshot);
        AssumedFuture future =
                question.future(kind, scenario, input.observations().past());
        Answer answer = question.answer(scenario, future, console.trials());
        Rows rows = Tables.proposals(answer, scenario, input.observations());
        switch (format) {
            case CSV -> {
                console.warn(future.sentence());
                rows.printCsv(console.out());
            }
            case JSON -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("proposals", rows);
                fields.put("summary", answer.summary());
                fields.put("assumptions", future.sentence());
                Rows.printJson(fields, console.out());
            }
            case TABLE -> {
                console.say(future.sentence() + "\n\n" + answer.summary());
                for (int rank = 0; rank < answer.proposals().size(); rank++) {
                    Answer.Proposal one = answer.proposals().get(rank);
                    if (rank < SHOWN) {
                        console.say("\n" + (rank + 1) + ". " + one.text()
                                + (one.caveat().isEmpty() ? "" : " (" + one.caveat() + ")") + "\n   "
                                + (down.isEmpty() && one.start() != Times.NONE
                                        ? "It starts on " + snapshot.timeBase().brief(one.start()) + ". "
                                        : "")
                                + one.effects().sentence());
                        Commands.print(one.edits(), scenario, input.observations())
                                .forEach(command -> console.say("   " + command));
                    }
                }
            }
        }
    }

    private Question search(Snapshot snapshot) {
        if (!submit.isEmpty()) {
            return new SubmitSearch(BadInputException.in("--submit", () -> Commands.submission(submit, snapshot)));
        }
        if (!job.isEmpty()) {
            return new DeadlineSearch(
                    job, BadInputException.in("--by", () -> snapshot.timeBase().parse(by, snapshot.now())));
        }
        return new SlotSearch(
                BadInputException.in("--down", () -> new Site(snapshot).hosts(down)),
                from.isEmpty()
                        ? Times.NONE
                        : BadInputException.in(
                                "--from", () -> snapshot.timeBase().parse(from, snapshot.now())),
                duration("--for", length),
                duration("--within", within),
                duration("--every", every));
    }

    private static long duration(String option, String text) {
        return BadInputException.in(option, () -> Durations.parse(text, Times.MINUTE));
    }
}
