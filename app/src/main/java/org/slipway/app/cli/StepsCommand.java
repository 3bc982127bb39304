package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.steps.Narrator;
import org.slipway.model.report.Rows;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Decision;
import org.slipway.model.sim.Run;
import picocli.CommandLine.Command;

@Command(description = "Prints a pass decision by decision, with the starts that were tried for each job.")
final class StepsCommand extends InputCommand {
    private static final List<String> COLUMNS = List.of("step", "job", "reason", "start", "sentence", "attempts");

    @Override
    void run() throws IOException {
        Opening opening = open();
        Run run = runTo(opening);
        List<Decision> decisions = run.passAt(opening.playhead(), step -> true).decisions();
        Narrator narrator = new Narrator(new Words(run), opening.playhead());
        if (format != Rows.Format.TABLE) {
            print("steps", new Rows(COLUMNS, decisions.size(), step -> {
                Decision decision = decisions.get(step);
                Plan.Slot slot = decision.slot();
                return List.of(
                        step + 1,
                        narrator.words().id(decision.job()),
                        decision.reason().key(),
                        Rows.time(run.snapshot().timeBase(), slot == null ? decision.estimate() : slot.start()),
                        narrator.sentence(decision),
                        decision.attempts().stream()
                                .map(attempt -> narrator.describe(decision, attempt))
                                .collect(Collectors.joining("; ")));
            }));
            return;
        }
        for (int step = 0; step < decisions.size(); step++) {
            Decision decision = decisions.get(step);
            console.say((step + 1) + ". " + narrator.sentence(decision));
            decision.attempts().forEach(attempt -> console.say("     " + narrator.describe(decision, attempt)));
        }
        if (decisions.isEmpty()) {
            console.say("No job is waiting.");
        }
    }
}
