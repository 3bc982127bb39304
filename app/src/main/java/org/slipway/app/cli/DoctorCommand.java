package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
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
    private static final List<String> COLUMNS = List.of(
            "finding", "title", "evidence", "jobs", "nodes", "advice", "remedy", "left", "outcome", "notModelled");

    @Override
    void run() throws IOException {
        Opening opening = open();
        Run run = runTo(opening);
        List<Finding> findings = Doctor.advise(opening.input(), run, run.planAt(opening.playhead()), console.runs);
        Function<Finding, List<String>> commands = finding ->
                Commands.print(finding.remedy(), run.scenario(), opening.input().observations());
        status = findings.isEmpty() ? 0 : 1;
        if (format != Rows.Format.TABLE) {
            print(
                    "findings",
                    Rows.of(
                            COLUMNS,
                            findings.stream()
                                    .map(finding -> row(finding, commands.apply(finding), new Words(run)))
                                    .toList()));
            return;
        }
        console.say(findings.isEmpty() ? "Nothing was found." : Phrases.count(findings.size(), "finding") + ".");
        findings.forEach(finding -> say(finding, commands.apply(finding)));
    }

    private static List<Object> row(Finding finding, List<String> commands, Words words) {
        return List.of(
                finding.kind().key(),
                finding.kind().title(),
                finding.evidence(),
                ids(finding.jobs(), words),
                words.snapshot().cluster().hostList(finding.nodes()),
                finding.advice(),
                String.join("; ", commands),
                ids(finding.left(), words),
                finding.outcome(),
                finding.doubt());
    }

    private static String ids(List<Integer> jobs, Words words) {
        return jobs.stream().map(words::id).collect(Collectors.joining(" "));
    }

    private void say(Finding finding, List<String> commands) {
        console.say("\n" + finding.kind().title() + "\n  " + finding.evidence());
        if (!finding.doubt().isEmpty()) {
            console.say("  Not modelled. " + finding.doubt());
        }
        console.say("  " + finding.advice());
        commands.stream().limit(COMMANDS_SHOWN).forEach(command -> console.say("    " + command));
        if (commands.size() > COMMANDS_SHOWN) {
            console.say("    and " + (commands.size() - COMMANDS_SHOWN) + " more");
        }
        if (!finding.outcome().isEmpty()) {
            console.say("  " + finding.outcome());
        }
    }
}
