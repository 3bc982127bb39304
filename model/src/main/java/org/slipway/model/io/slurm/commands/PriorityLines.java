package org.slipway.model.io.slurm.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.schedulers.slurm.accounting.Billing;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;

/** Prints the keys of {@code slurm.conf} about priority that several settings share, or that depend on another. */
record PriorityLines(Reconfiguration step) {
    private static final List<Setting<?>> TRES_WEIGHTS = List.of(
            MultifactorSettings.CORE_WEIGHT,
            MultifactorSettings.MEMORY_WEIGHT,
            MultifactorSettings.GPU_WEIGHT,
            MultifactorSettings.OTHER_WEIGHTS);
    private static final List<Setting<Long>> FACTOR_WEIGHTS = List.of(
            MultifactorSettings.AGE_WEIGHT,
            MultifactorSettings.SIZE_WEIGHT,
            MultifactorSettings.PARTITION_WEIGHT,
            MultifactorSettings.SHARE_WEIGHT,
            MultifactorSettings.QOS_WEIGHT,
            MultifactorSettings.ASSOCIATION_WEIGHT);
    private static final long MOST_PRIORITY = 0xFFFF_FFFFL;

    private Policy policy() {
        return step.after().policy();
    }

    /** Empty for a setting that has a key to itself. */
    Optional<Wording> line(Setting<?> setting) {
        if (TRES_WEIGHTS.contains(setting)) {
            return Optional.of(resourceWeights(setting));
        }
        if (setting.equals(MultifactorSettings.FLAGS) || setting.equals(MultifactorSettings.SHARE_ALGORITHM)) {
            return Optional.of(flags());
        }
        return MultifactorSettings.BILLING.stream()
                .filter(rate -> rate.getValue().equals(setting))
                .findFirst()
                .map(this::billing);
    }

    /** With what else Slurm needs to take a setting's lines, and to act on them. */
    Wording completed(Setting<?> setting, Wording wording) {
        Wording all = wording;
        if (setting.equals(MultifactorSettings.HALF_LIFE) && policy().get(MultifactorSettings.HALF_LIFE) == 0) {
            all = all.and(Wording.of("PriorityUsageResetPeriod="
                            + policy().value(MultifactorSettings.RESET).text()))
                    .noting(
                            "With a half-life of 0, slurmctld starts only if PriorityUsageResetPeriod is set. At none, usage is never forgotten.");
        }
        if (wording.lines().stream().anyMatch(line -> line.startsWith("Priority") || line.startsWith("FairShare"))
                && isBasic()) {
            all = all.and(Wording.of("PriorityType=priority/multifactor"))
                    .noting(
                            "That also brings to life any other priority weights in the file, which priority/basic ignores.");
        }
        return all.notingIf(
                FACTOR_WEIGHTS.contains(setting)
                        && FACTOR_WEIGHTS.stream().mapToLong(policy()::get).sum() > MOST_PRIORITY,
                "The weights add up to more than a priority can hold, for which Slurm logs an error.");
    }

    private boolean isBasic() {
        return step.configured("PriorityType").endsWith("basic");
    }

    private Wording flags() {
        PriorityFlags flags = policy().get(MultifactorSettings.FLAGS);
        if (new SlurmRanges(step.site().policy().get(SlurmSettings.SLURM_VERSION))
                .refusal(MultifactorSettings.FLAGS.is(flags))
                .isPresent()) {
            flags = step.site().policy().get(MultifactorSettings.FLAGS);
        }
        if (policy().get(MultifactorSettings.SHARE_ALGORITHM) == FairShareAlgorithm.CLASSIC) {
            flags = flags.with(PriorityFlags.Flag.NO_FAIR_TREE);
        }
        Stream<String> unknown = SlurmValues.list(step.configured("PriorityFlags")).stream()
                .filter(word -> PriorityFlags.named(word).isEmpty() && !word.equalsIgnoreCase("FAIR_TREE"));
        String all =
                Stream.concat(flags.flags().stream().map(Enum::name), unknown).collect(Collectors.joining(","));
        return Wording.of("PriorityFlags=" + (all.isEmpty() ? "FAIR_TREE" : all));
    }

    private Wording resourceWeights(Setting<?> setting) {
        TresWeights wanted = MultifactorSettings.resourceWeights(policy());
        TresWeights own = MultifactorSettings.resourceWeights(step.site().policy());
        Set<Tres> set = setting.equals(MultifactorSettings.OTHER_WEIGHTS)
                ? policy().get(MultifactorSettings.OTHER_WEIGHTS).weights().keySet()
                : MultifactorSettings.RESOURCE_WEIGHTS.stream()
                        .filter(one -> one.getValue().equals(setting))
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet());
        List<Tres> added = set.stream()
                .filter(tres -> wanted.of(tres) != 0 && own.of(tres) == 0)
                .toList();
        TresWeights taken = tracked(wanted);
        // Those that no plan counts are not in the policy.
        Stream<String> others = SlurmValues.list(step.configured("PriorityWeightTRES")).stream()
                .filter(item -> !isCounted(item.split("=", 2)[0]));
        String all = Stream.concat(taken.isEmpty() ? Stream.empty() : Stream.of(taken.toString()), others)
                .collect(Collectors.joining(","));
        return ifTracked(added, setting, Wording.of("PriorityWeightTRES=" + (all.isEmpty() ? "cpu=0" : all)));
    }

    private static boolean isCounted(String name) {
        try {
            return Tres.named(name).counted();
        } catch (BadInputException unknown) {
            return false;
        }
    }

    /** A line under {@code DEFAULT} would not reach the partitions that have weights of their own. */
    private Wording billing(Map.Entry<Tres, Setting<Long>> rate) {
        Billing billing = new Billing(step.site().policy(), step.after());
        List<String> lines = step.after().cluster().partitions().stream()
                .map(partition -> {
                    TresWeights weights = tracked(billing.in(partition));
                    return "PartitionName=" + partition.name() + " TRESBillingWeights=\""
                            + (weights.isEmpty() ? "cpu=0" : weights) + "\" ...";
                })
                .toList();
        List<Tres> added = policy().get(rate.getValue()) == 0 ? List.of() : List.of(rate.getKey());
        return ifTracked(added, rate.getValue(), Wording.of(lines).noting(NodeLines.PARTIAL));
    }

    /** A weight for a resource that the site does not track stops the controller, even if it is 0. */
    private Wording ifTracked(List<Tres> weighed, Setting<?> setting, Wording wording) {
        List<String> untracked =
                weighed.stream().filter(this::isUntracked).map(Tres::toString).toList();
        if (!untracked.isEmpty()) {
            return Wording.refused(policy().value(setting)
                    + ": slurmctld would not start, since AccountingStorageTRES lacks " + Phrases.list(untracked));
        }
        List<String> doubtful = weighed.stream()
                .filter(PriorityLines::isOptional)
                .map(Tres::toString)
                .toList();
        return wording.notingIf(
                !knowsTracked() && !doubtful.isEmpty(),
                "slurmctld starts only if AccountingStorageTRES has " + Phrases.list(doubtful)
                        + ", which the input does not tell.");
    }

    private TresWeights tracked(TresWeights weights) {
        Map<Tres, Double> kept = new LinkedHashMap<>(weights.weights());
        kept.keySet().removeIf(this::isUntracked);
        return new TresWeights(kept);
    }

    private boolean knowsTracked() {
        return !step.configured("AccountingStorageTRES").isEmpty();
    }

    private static boolean isOptional(Tres tres) {
        return tres.isDevice() || tres.isLicence();
    }

    private boolean isUntracked(Tres tres) {
        return knowsTracked()
                && isOptional(tres)
                && SlurmValues.list(step.configured("AccountingStorageTRES")).stream()
                        .noneMatch(tres.toString()::equalsIgnoreCase);
    }
}
