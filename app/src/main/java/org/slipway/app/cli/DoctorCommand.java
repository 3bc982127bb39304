package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.io.Commands;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.sim.Run;
import picocli.CommandLine.Command;

@Command(
        description =
                "Lists what is wrong in the snapshot, its policy or its logs, with remedies. Exits with 1 if there is anything.")
final class DoctorCommand extends InputCommand {
    private static final int COMMANDS_SHOWN = 5;
    private static final List<String> COLUMNS =
            List.of("finding", "title", "evidence", "jobs", "nodes", "advice", "remedy");

    @Override
    void run() throws IOException {
        Opening opening = open();
        Run run = runTo(opening);
        List<Finding> findings = Doctor.examine(
                run,
                run.planAt(opening.playhead()),
                opening.input().observations().events(),
                console.runs);
        Words words = new Words(run);
        status = findings.isEmpty() ? 0 : 1;
        if (format != Rows.Format.TABLE) {
            print(
                    "findings",
                    Rows.of(
                            COLUMNS,
                            findings.stream()
                                    .map(finding -> List.<Object>of(
                                            finding.kind().key(),
                                            finding.kind().title(),
                                            finding.evidence(),
                                            finding.jobs().stream()
                                                    .map(words::id)
                                                    .collect(Collectors.joining(" ")),
                                            run.snapshot().cluster().hostList(finding.nodes()),
                                            finding.advice(),
                                            String.join(
                                                    "; ",
                                                    Commands.print(
                                                            finding.remedy(),
                                                            run.scenario(),
                                                            opening.input().observations()))))
                                    .toList()));
            return;
        }
        console.say(findings.isEmpty() ? "Nothing was found." : Phrases.count(findings.size(), "finding") + ".");
        for (Finding finding : findings) {
            console.say("\n" + finding.kind().title() + " (" + finding.kind().key() + ")\n  " + finding.evidence()
                    + "\n  " + finding.advice());
            List<String> commands = Commands.print(
                    finding.remedy(), run.scenario(), opening.input().observations());
            commands.stream().limit(COMMANDS_SHOWN).forEach(command -> console.say("    " + command));
            if (commands.size() > COMMANDS_SHOWN) {
                console.say("    and " + (commands.size() - COMMANDS_SHOWN) + " more");
            }
        }
    }
}
