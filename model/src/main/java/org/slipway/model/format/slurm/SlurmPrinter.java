package org.slipway.model.format.slurm;

import java.util.Optional;
import org.slipway.model.format.text.Shell;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.time.Durations;

/** Prints edits as what an admin would type or configure. Nothing is ever run. */
public final class SlurmPrinter {
    private SlurmPrinter() {}

    /** Empty for an edit that Slurm has no words for. */
    public static Optional<String> print(Edit edit) {
        if (edit instanceof Edit.Change change) {
            return configuration(change.value());
        }
        if (edit instanceof Edit.Hold hold) {
            return scontrol(hold.held() ? "hold" : "release", hold.job());
        }
        if (edit instanceof Edit.SetLimit limit) {
            return scontrol("update", "JobId=" + limit.job(), "TimeLimit=" + Durations.clock(limit.limit()));
        }
        if (edit instanceof Edit.SetConstraint set) {
            return scontrol("update", "JobId=" + set.job(), "Features=" + set.constraint());
        }
        if (edit instanceof Edit.SetMemory memory) {
            return scontrol("update", "JobId=" + memory.job(), "MinMemoryNode=" + memory.memoryMb());
        }
        return Optional.empty();
    }

    private static Optional<String> scontrol(String... words) {
        return Optional.of("scontrol " + Shell.line(words));
    }

    private static Optional<String> configuration(Setting.Value<?> value) {
        if (value.setting().equals(Settings.BACKFILL)) {
            return Optional.of("SchedulerType=sched/" + (value.value().equals(true) ? "backfill" : "builtin"));
        }
        return value.setting().aliases().stream()
                .filter(alias -> alias.scheduler() == Setting.Scheduler.SLURM)
                .findFirst()
                .map(alias -> {
                    String assignment =
                            alias.name() + (value.value() instanceof Long number ? "=" + number / alias.scale() : "");
                    return Character.isUpperCase(alias.name().charAt(0))
                            ? assignment
                            : "SchedulerParameters=" + assignment;
                });
    }
}
