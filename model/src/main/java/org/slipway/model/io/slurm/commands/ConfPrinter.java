package org.slipway.model.io.slurm.commands;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.text.Shell;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;

/** Prints settings and nodes as lines of {@code slurm.conf}. A line keeps all that the site has in it and was not changed. */
public final class ConfPrinter implements ConfigFile {
    private static final String RECONFIGURE = "run 'scontrol reconfigure'";

    private final Reconfiguration step;
    private final SlurmRanges ranges;
    private final ParameterLists lists;
    private final PriorityLines priorities;

    public ConfPrinter(Reconfiguration step) {
        this.step = step;
        ranges = new SlurmRanges(step.site().policy().get(SlurmSettings.SLURM_VERSION));
        lists = new ParameterLists(step, ranges);
        priorities = new PriorityLines(step);
    }

    @Override
    public String name() {
        return "slurm.conf";
    }

    @Override
    public String reload(List<String> lines) {
        List<String> kept = lines.stream()
                .map(line -> line.split("=", 2)[0])
                .filter(key -> ranges.needsRestart(key, step.seen().version()))
                .toList();
        // The nodes' daemons must read the file too, or the controller logs that theirs differs.
        return kept.isEmpty()
                ? RECONFIGURE
                : "restart slurmctld and " + (kept.contains("NodeName") ? "every slurmd" : RECONFIGURE);
    }

    @Override
    public Wording setting(Setting.Value<?> value) {
        Setting<?> setting = value.setting();
        Optional<String> refusal = ranges.refusal(value);
        if (refusal.isPresent()) {
            return Wording.refused(refusal.get());
        }
        if (setting.equals(Settings.BACKFILL)) {
            return backfill(value.value().equals(true));
        }
        if (setting.equals(PlacementSettings.LAYOUT)) {
            return Wording.NONE.noting(
                    "LayoutMode=" + value.text().toUpperCase(Locale.ROOT) + " belongs in bluegene.conf.");
        }
        Wording wording = lists.line(setting).or(() -> priorities.line(setting)).orElseGet(() -> ownLine(value));
        boolean perNode = step.configured("DefMemPerNode").matches("\\d+");
        return priorities
                .completed(setting, wording)
                .notingIf(
                        setting.equals(WorkloadSettings.DEFAULT_MEMORY) && perNode,
                        "Take DefMemPerNode out: Slurm ignores DefMemPerCPU beside it.");
    }

    /** A site may also have switched it off with {@code bf_interval=-1}. */
    private Wording backfill(boolean on) {
        Wording type = Wording.of("SchedulerType=sched/" + (on ? "backfill" : "builtin"));
        return on && lists.stopsBackfill()
                ? type.and(lists.line(SlurmSettings.INTERVAL).orElseThrow())
                : type;
    }

    private Wording ownLine(Setting.Value<?> value) {
        return Wording.ofAny(
                alias(value.setting()).map(alias -> alias.name() + "=" + text(value, alias.scale(), ranges)));
    }

    static Optional<Setting.Alias> alias(Setting<?> setting) {
        return setting.aliases().stream()
                .filter(alias -> alias.dialect() == Setting.Dialect.SLURM)
                .findFirst();
    }

    /** Empty for a number that Slurm is given by leaving it out. */
    static String text(Setting.Value<?> value, long scale, Ranges ranges) {
        if (value.value() instanceof Long number) {
            return ranges.bounds(value.setting()).orElseThrow().written(number, scale);
        }
        return value.value() instanceof Boolean on ? (on ? "YES" : "NO") : value.text();
    }

    @Override
    public Wording nodes() {
        return NodeLines.of(step.before().cluster(), step.after().cluster());
    }

    @Override
    public boolean put(String line, List<String> text) {
        return new ConfText(text).put(line);
    }

    @Override
    public Optional<String> lasting(String command) {
        List<String> words = Shell.words(command);
        return command.matches("scontrol update '?PartitionName=.*")
                ? Optional.of(String.join(" ", words.subList(2, words.size())) + NodeLines.MORE)
                : Optional.empty();
    }
}
