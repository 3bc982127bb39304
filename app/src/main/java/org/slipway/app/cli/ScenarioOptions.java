package org.slipway.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.StandIn;
import org.slipway.model.io.Commands;
import org.slipway.model.io.EditedConfig;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.TimeBase;
import picocli.CommandLine.Option;

/** The options that say which scenario to work on, and at what instant. */
final class ScenarioOptions {
    static final String INPUT_HELP =
            "Files, folders or archives of the output, configuration or logs of Slurm, PBS or Maui; a CSV of jobs, an SWF trace, a Slipway file, - or sample:NAME. Several whole snapshots are a series.";

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description = "One of a Slipway file's scenarios, by name or number, or baseline.")
    private String saved = "";

    @Option(
            names = "--conf",
            paramLabel = "FILE",
            description = "An edited slurm.conf or maui.cfg. Its differences from the snapshot become edits.")
    private String conf = "";

    private List<String> confRemarks = List.of();

    @Option(names = "--preset", paramLabel = "NAME", description = "fcfs, easy, conservative, slurm, maui or pbspro.")
    private String preset = "";

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting, by Slipway's key or by the scheduler's name and unit, as in bf_window=2880.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--do",
            paramLabel = "COMMAND",
            description = "A what-if edit, as in 'scontrol hold 17'. It is never run.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = "--now",
            paramLabel = "TIME",
            description = "When a scheduler's output was captured. For a trace or a Slipway file, the same as --at.")
    private String now = "";

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "The instant of the run to look at, as a time or as +2h. By default, the snapshot's.")
    private String at = "";

    @Option(
            names = "--columns",
            paramLabel = "WHAT=COLUMN,...",
            description = "What the columns of a CSV of jobs hold, by name or number, as in cores=width,run=took:s.")
    private String columns = "";

    /** Opens the input, and passes on what its reader had to say. */
    Opening open(List<String> locations, Console console) {
        Opening opening = open(locations, console.progress("reading"));
        StandIn.of(opening.input()).ifPresent(clause -> console.warn("warning: " + clause));
        Schedulers.knownDifference(opening.input().scenario()).ifPresent(clause -> console.warn("warning: " + clause));
        opening.input().warnings().forEach(warning -> console.warn("warning: " + warning));
        opening.input().notModelled().forEach(item -> console.warn("not modelled: " + item));
        confRemarks.forEach(console::warn);
        Scenario scenario = opening.input().scenario();
        Catalogue.refusals(scenario.base().policy(), scenario.edits())
                .forEach(cause -> console.warn("warning: " + cause + ". It can be rehearsed, but not exported"));
        if (!commands.isEmpty()) {
            Commands.scriptWarnings(scenario.edits()).forEach(warning -> console.warn("warning: " + warning));
        }
        return opening;
    }

    Opening open(List<String> locations, DoubleConsumer progress) {
        ColumnChoice choice = BadInputException.in("--columns", () -> ColumnChoice.parse(columns));
        Inputs.Opened opened = Inputs.open(locations, now, choice, progress);
        Scenario scenario = saved.isEmpty()
                ? opened.input().scenario()
                : BadInputException.in("--scenario", () -> opened.input().scenarioNamed(saved));
        if (!conf.isEmpty()) {
            scenario = withConf(scenario, opened.input());
        }
        if (!preset.isEmpty()) {
            scenario = scenario.with(
                    BadInputException.in("--preset", () -> new PolicyEdit.UsePreset(Catalogue.preset(preset))));
        }
        for (String setting : settings) {
            scenario = scenario.with(BadInputException.in("--set", () -> Commands.setting(setting)));
        }
        for (String command : commands) {
            Scenario before = scenario;
            scenario = BadInputException.in(
                    "--do '" + command + "'", () -> before.withAll(Commands.parse(command, before)));
        }
        boolean nowIsPlayhead =
                at.isEmpty() && (opened.format() == Inputs.Format.SWF || opened.format() == Inputs.Format.NATIVE);
        return new Opening(
                opened.input().withScenario(scenario),
                BadInputException.in(
                        nowIsPlayhead ? "--now" : "--at",
                        () -> instant(nowIsPlayhead ? now : at, opened.input().snapshot())),
                opened.format() == Inputs.Format.NATIVE);
    }

    private Scenario withConf(Scenario scenario, Input site) {
        EditedConfig config = EditedConfig.of(site, Source.path(conf));
        TimeBase timeBase = site.snapshot().timeBase();
        confRemarks = config.edits().isEmpty() && config.leftOut().isEmpty()
                ? List.of("warning: " + conf + " does not differ from the snapshot in anything that Slipway reads")
                : Stream.concat(
                                config.edits().stream().map(edit -> "edit: " + edit.describe(timeBase)),
                                config.leftOut().stream().map(item -> "no effect in the model: " + item))
                        .toList();
        return BadInputException.in("--conf", () -> scenario.withAll(config.edits()));
    }

    private static long instant(String text, Snapshot snapshot) {
        long time = text.isEmpty() ? snapshot.now() : snapshot.timeBase().parse(text, snapshot.now());
        if (time < snapshot.now() && !snapshot.timeBase().trace()) {
            throw new BadInputException(text + " is before the snapshot's time, "
                    + snapshot.timeBase().format(snapshot.now()));
        }
        return Math.max(time, snapshot.now());
    }

    boolean isEmpty() {
        return (saved + conf + preset + now + at + columns).isEmpty() && settings.isEmpty() && commands.isEmpty();
    }
}
