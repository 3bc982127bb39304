package org.slipway.model.schedulers;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.maui.Maui;
import org.slipway.model.schedulers.maui.MauiRanges;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.maui.MauiTuning;
import org.slipway.model.schedulers.pbspro.FairShareSettings;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.PbsRanges;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.SelectSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmTuning;
import org.slipway.model.schedulers.textbook.Textbook;

/** Every setting and preset. It drives the policy panel, {@code --set}, the readers, saved files and the manual. */
public final class Catalogue {
    public static final List<Preset> PRESETS =
            List.of(Textbook.FCFS, Textbook.EASY, Textbook.CONSERVATIVE, Slurm.PRESET, Maui.PRESET, PbsPro.PRESET);

    /** In the order in which they are shown and saved. */
    public static final List<Setting<?>> SETTINGS = Stream.of(
                    List.<Setting<?>>of(
                            Settings.BACKFILL,
                            Settings.WINDOW,
                            Settings.DEPTH,
                            Settings.RESOLUTION,
                            Settings.JOBS_TESTED,
                            Settings.ORDER,
                            MultifactorSettings.AGE_WEIGHT,
                            MultifactorSettings.SIZE_WEIGHT,
                            MultifactorSettings.FAVOUR_SMALL,
                            MultifactorSettings.MAX_AGE,
                            MultifactorSettings.PARTITION_WEIGHT,
                            Settings.USAGE,
                            Settings.OVERRUN,
                            Settings.LOAD,
                            Settings.HORIZON,
                            Settings.SEED,
                            Settings.NODE_ORDER,
                            Settings.SHARE_NODES,
                            Settings.TRACK_MEMORY,
                            Settings.KEEP_PROMISES,
                            Settings.RESERVING,
                            SlurmSettings.SLURM_VERSION,
                            SlurmSettings.INTERVAL,
                            SlurmSettings.MAIN_DEPTH,
                            Settings.ARRAY_PROMISES,
                            SlurmSettings.TABLE_SIZE,
                            SlurmSettings.MAIN_INTERVAL,
                            Settings.PLAN_LICENCES,
                            MultifactorSettings.SHARE_WEIGHT,
                            MultifactorSettings.SHARE_ALGORITHM,
                            MultifactorSettings.HALF_LIFE,
                            MultifactorSettings.PERIOD,
                            MultifactorSettings.DAMPENING,
                            MultifactorSettings.QOS_WEIGHT,
                            MultifactorSettings.ASSOCIATION_WEIGHT,
                            MultifactorSettings.CORE_WEIGHT,
                            MultifactorSettings.MEMORY_WEIGHT,
                            MultifactorSettings.GPU_WEIGHT,
                            Settings.ENFORCE_LIMITS,
                            Settings.PREEMPTION,
                            Settings.PREEMPT_BY,
                            WorkloadSettings.SCALE,
                            WorkloadSettings.SLACK,
                            WorkloadSettings.DEFAULT_MEMORY,
                            MultifactorSettings.CORE_BILLING,
                            MultifactorSettings.MEMORY_BILLING,
                            MultifactorSettings.GPU_BILLING),
                    MultifactorSettings.FURTHER,
                    SlurmSettings.TUNING,
                    SelectSettings.ALL,
                    PlacementSettings.ALL,
                    MauiSettings.ALL,
                    PbsProSettings.ALL,
                    FairShareSettings.ALL)
            .flatMap(List::stream)
            .toList();

    private Catalogue() {}

    /** Whose names a policy's settings go by. */
    public static Setting.Dialect dialect(Policy policy) {
        if (PbsProSettings.inForce(policy)) {
            return Setting.Dialect.PBS;
        }
        return MauiSettings.orders(policy) || policy.preset().equals(Maui.PRESET)
                ? Setting.Dialect.MAUI
                : Setting.Dialect.SLURM;
    }

    /** A setting's name in the scheduler whose policy this is, or else its key. */
    public static String nameUnder(Policy policy, Setting<?> setting) {
        return setting.aliases().stream()
                .filter(alias -> !ranges(policy).equals(Ranges.ANY) && alias.dialect() == dialect(policy))
                .map(Setting.Alias::name)
                .findFirst()
                .orElse(setting.key());
    }

    /** What the real scheduler takes whose policy this is. */
    public static Ranges ranges(Policy policy) {
        return policy.preset().equals(Slurm.PRESET) || MauiSettings.orders(policy) || PbsProSettings.inForce(policy)
                ? exportRanges(policy)
                : Ranges.ANY;
    }

    /** The settings of a policy's own scheduler that are worth tuning. */
    public static List<Tunable> tunables(Policy policy) {
        if (PbsProSettings.inForce(policy)) {
            return PbsPro.tunables(policy);
        }
        if (MauiSettings.orders(policy)) {
            return MauiTuning.tunables(policy);
        }
        return policy.preset().equals(Slurm.PRESET) ? SlurmTuning.tunables(policy) : Textbook.tunables();
    }

    /** Why the scheduler could not afford a policy with so many jobs waiting, if it could not. */
    public static Optional<String> tooCostly(Policy site, Policy policy, long waiting) {
        return SlurmTuning.tooCostly(site, policy, waiting);
    }

    /** The same for what is to be pasted, where Slurm's words also serve for the textbook policies. */
    public static Ranges exportRanges(Policy policy) {
        if (PbsProSettings.inForce(policy)) {
            return new PbsRanges();
        }
        return MauiSettings.orders(policy)
                ? new MauiRanges()
                : new SlurmRanges(policy.get(SlurmSettings.SLURM_VERSION));
    }

    /** Why a site's scheduler would not take each of the values that some edits set, of those that it would not. */
    public static List<String> refusals(Policy site, List<Edit> edits) {
        return edits.stream()
                .map(edit -> edit instanceof Edit.At at ? at.edit() : edit)
                .flatMap(edit -> edit instanceof PolicyEdit.Change change
                        ? ranges(site).refusal(change.value()).stream()
                        : Stream.<String>empty())
                .distinct()
                .toList();
    }

    public static Preset preset(String key) {
        return PRESETS.stream()
                .filter(preset -> preset.key().equalsIgnoreCase(key.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + key + "' is not one of "
                        + PRESETS.stream().map(Preset::key).collect(Collectors.joining(", "))));
    }

    /** The setting with this key, or with this name in a scheduler's configuration. */
    public static Optional<Setting<?>> find(String name) {
        return SETTINGS.stream().filter(setting -> setting.answersTo(name)).findFirst();
    }

    public static Setting.Value<?> parse(String name, String text) {
        return find(name)
                .orElseThrow(() -> new BadInputException("there is no setting '" + name + "'; " + hint(name)))
                .parse(name, text);
    }

    private static String hint(String name) {
        List<String> words = List.of(name.toLowerCase(Locale.ROOT).split("[-_ ]", -1));
        List<String> near = SETTINGS.stream()
                .map(Setting::key)
                .filter(key -> words.stream().anyMatch(word -> word.length() > 3 && key.contains(word.substring(0, 4))))
                .limit(8)
                .toList();
        return (near.isEmpty() ? "" : "near it are " + String.join(", ", near) + "; ")
                + "settings.md in the manual lists them all";
    }
}
