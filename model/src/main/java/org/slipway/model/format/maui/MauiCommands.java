package org.slipway.model.format.maui;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.format.text.Shell;
import org.slipway.model.policy.MauiSettings;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;

/** The commands of Maui, Moab and Torque that are edits. */
public final class MauiCommands {
    private static final Set<String> KNOWN = Set.of("sethold", "qhold", "releasehold", "qrls", "qrun", "releaseres");

    private MauiCommands() {}

    public static boolean knows(String program) {
        return KNOWN.contains(program);
    }

    /** The kinds of hold, as in {@code releasehold -a}, are not told apart. */
    public static List<Edit> parse(List<String> words, Snapshot snapshot) {
        List<String> jobs = words.stream()
                .skip(1)
                .filter(word -> !word.matches("-[abdsu]+"))
                .map(word -> word.replaceFirst("^(\\d+)\\..*", "$1"))
                .toList();
        if (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.startsWith("-"))) {
            throw new IllegalArgumentException("write '" + words.get(0) + " JOB'");
        }
        return jobs.stream()
                .<Edit>map(job -> switch (words.get(0)) {
                    case "sethold", "qhold" -> new Edit.Hold(job, true);
                    case "releasehold", "qrls" -> new Edit.Hold(job, false);
                    case "qrun" -> new Edit.Force(job);
                    default ->
                        snapshot.faults().stream()
                                .filter(fault -> fault.job().equals(job))
                                .findFirst()
                                .map(fault -> new Edit.Repair(fault.kind(), job))
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "job " + job + " has no reservation beyond what it really holds"));
                })
                .toList();
    }

    /** Empty for an edit that they have no words for. */
    public static Optional<String> print(Edit edit) {
        if (edit instanceof Edit.Hold hold) {
            return Optional.of(
                    hold.held()
                            ? Shell.line("sethold", "-b", hold.job())
                            : Shell.line("releasehold", "-a", hold.job()));
        }
        if (edit instanceof Edit.Force force) {
            return Optional.of(Shell.line("qrun", force.job()));
        }
        if (edit instanceof Edit.SetLimit limit) {
            return Optional.of(Shell.line("qalter", "-l", "walltime=" + limit.limit(), limit.job()));
        }
        if (edit instanceof Edit.Change change) {
            return configuration(change.value());
        }
        if (edit instanceof Edit.Repair repair && repair.kind() == Fault.Kind.CONDENSED_HOST_LIST) {
            return Optional.of(
                    repair.job().isEmpty()
                            ? "RMCFG[base] FLAGS=NoCondensedQuery"
                            : Shell.line("releaseres", repair.job()));
        }
        return Optional.empty();
    }

    private static Optional<String> configuration(Setting.Value<?> value) {
        if (value.setting().equals(MauiSettings.FORMULA)) {
            return Optional.of("NODECFG[DEFAULT] PRIORITYF='" + value.text() + "'");
        }
        if (value.setting().equals(Settings.BACKFILL)) {
            return Optional.of("BACKFILLPOLICY " + (value.value().equals(true) ? "FIRSTFIT" : "NONE"));
        }
        return value.setting().aliases().stream()
                .filter(alias -> alias.scheduler() == Setting.Scheduler.MAUI)
                .findFirst()
                .map(alias -> alias.name() + " " + value.value());
    }
}
