package org.slipway.model.io.slurm.conf;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;

/** Reads the keys about priority and accounting. */
record PriorityConfig(ConfigReading config) {
    private static final Set<String> MULTIFACTOR = Names.of("""
            PriorityWeightAge PriorityWeightJobSize PriorityWeightPartition PriorityFavorSmall PriorityMaxAge
            PriorityWeightFairShare PriorityWeightQOS PriorityWeightAssoc PriorityDecayHalfLife PriorityCalcPeriod
            FairShareDampeningFactor""");

    void read(boolean hasShares, boolean hasAssociations) {
        if (config.value("PriorityType").endsWith("multifactor")) {
            MULTIFACTOR.forEach(name -> config.read(name, text -> Catalogue.parse(name, text)));
            SlurmValues.list(config.value("PriorityWeightTRES")).forEach(this::tresWeight);
            SlurmValues.list(config.value("PriorityFlags")).forEach(this::priorityFlag);
            // NOW is over by the time of a capture.
            config.read(
                    "PriorityUsageResetPeriod",
                    text -> Catalogue.parse("PriorityUsageResetPeriod", text.replaceFirst("(?i)^now$", "none")));
        }
        config.set(MultifactorSettings.SAFE.is(
                config.value("AccountingStorageEnforce").matches("(?i).*(safe|all).*")));
        config.set(Settings.ENFORCE_LIMITS.is(
                config.value("AccountingStorageEnforce").matches("(?i).*(limits|safe|all).*")));
        if (!hasShares && config.policy().get(MultifactorSettings.SHARE_WEIGHT) > 0) {
            config.notModelled.add(
                    "Fair share, for want of 'scontrol show assoc_mgr' or 'sshare -a -l -P' (observed priorities are kept)");
        }
        if (!hasAssociations
                && (config.policy().get(Settings.ENFORCE_LIMITS)
                        || config.policy().get(MultifactorSettings.QOS_WEIGHT) > 0
                        || config.policy().get(MultifactorSettings.ASSOCIATION_WEIGHT) > 0)) {
            config.notModelled.add(
                    "The limits and priorities of QOS and associations, for want of 'scontrol show assoc_mgr'");
        }
    }

    private void tresWeight(String item) {
        config.read("PriorityWeightTRES", all -> {
            TresWeights others = config.policy().get(MultifactorSettings.OTHER_WEIGHTS);
            for (Map.Entry<Tres, Double> one : TresWeights.parse(item).weights().entrySet()) {
                double weight = one.getValue();
                for (Map.Entry<Tres, Setting<Long>> own : MultifactorSettings.RESOURCE_WEIGHTS) {
                    if (own.getKey().equals(one.getKey()) && weight >= 0 && weight == Math.rint(weight)) {
                        return own.getValue().is((long) weight);
                    }
                }
                if (one.getKey().counted()) {
                    others = others.with(one.getKey(), weight);
                } else {
                    config.notModelled.add("PriorityWeightTRES (observed priorities are kept)", item);
                }
            }
            return MultifactorSettings.OTHER_WEIGHTS.is(others);
        });
    }

    private void priorityFlag(String word) {
        Optional<PriorityFlags.Flag> flag = PriorityFlags.named(word);
        if (word.equalsIgnoreCase("NO_FAIR_TREE")) {
            config.set(MultifactorSettings.SHARE_ALGORITHM.is(FairShareAlgorithm.CLASSIC));
        } else if (flag.isPresent()) {
            config.set(MultifactorSettings.FLAGS.is(
                    config.policy().get(MultifactorSettings.FLAGS).with(flag.get())));
        }
    }
}
