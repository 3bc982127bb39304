package org.slipway.model.io.slurm.conf;

import java.util.Locale;
import java.util.Set;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;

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
        }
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
        config.noteIfSet("PrioritySiteFactorPlugin", "observed priorities are kept");
    }

    private void tresWeight(String weight) {
        String[] parts = weight.split("=", 2);
        Setting<Long> setting = switch (parts[0].toLowerCase(Locale.ROOT)) {
            case "cpu" -> MultifactorSettings.CORE_WEIGHT;
            case "mem" -> MultifactorSettings.MEMORY_WEIGHT;
            case "gres/gpu" -> MultifactorSettings.GPU_WEIGHT;
            default -> null;
        };
        if (setting == null || parts.length < 2 || parts[1].startsWith("-")) {
            config.notModelled.add("PriorityWeightTRES (observed priorities are kept)", weight);
        } else {
            config.read("PriorityWeightTRES", all -> setting.is(SlurmValues.amount(parts[1])));
        }
    }

    private void priorityFlag(String flag) {
        if (flag.equals("NO_FAIR_TREE")) {
            config.set(MultifactorSettings.SHARE_ALGORITHM.is(FairShareAlgorithm.CLASSIC));
        } else if (!flag.equals("FAIR_TREE")) {
            config.notModelled.add("PriorityFlags (observed priorities are kept)", flag);
        }
    }
}
