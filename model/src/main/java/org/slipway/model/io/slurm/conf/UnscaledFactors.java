package org.slipway.model.io.slurm.conf;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.table.Row;
import org.slipway.model.policy.Setting;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags.Flag;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;

/**
 * Finds which of the four {@code NO_NORMAL} flags a site has. Before 25.11, {@code scontrol} prints any one of them as
 * {@code NO_NORMAL_ALL}. A factor that is scaled never gives more points than its weight, so {@code sprio} tells.
 */
record UnscaledFactors(ConfigReading config) {
    /** The column is cut to its width, which can only make a last number smaller. */
    private static final Pattern POINTS = Pattern.compile("([^,=]+)=(\\d{1,12})");

    void settle(List<SlurmTable> priorities) {
        Set<Flag> printed = config.policy().get(MultifactorSettings.FLAGS).flags();
        if (!printed.contains(Flag.NO_NORMAL_ALL)
                || config.policy().get(SlurmSettings.SLURM_VERSION).compareTo(SlurmVersion.V25_11) >= 0) {
            return;
        }
        Set<Flag> found = EnumSet.noneOf(Flag.class);
        for (SlurmTable sprio : priorities) {
            // The first column of this name is the partition itself.
            int partition = sprio.table().columns().lastIndexOf("partition");
            sprio.forEachRow(
                    job -> found.addAll(shownBy(job, job.cells().get(partition).strip())));
        }
        if (found.isEmpty()) {
            config.notModelled.add(
                    "Which factors NO_NORMAL_ALL stands for, since 'sprio -l' does not show it (all four are assumed, and observed priorities are kept)");
            return;
        }
        found.addAll(printed);
        found.remove(Flag.NO_NORMAL_ALL);
        config.set(MultifactorSettings.FLAGS.is(new PriorityFlags(found)));
    }

    private List<Flag> shownBy(Row job, String partitionPoints) {
        TresWeights weights = MultifactorSettings.resourceWeights(config.policy());
        Map<Flag, Boolean> unscaled = Map.of(
                Flag.NO_NORMAL_ASSOC, exceeds(job.text("Assoc"), MultifactorSettings.ASSOCIATION_WEIGHT),
                Flag.NO_NORMAL_PART, exceeds(partitionPoints, MultifactorSettings.PARTITION_WEIGHT),
                Flag.NO_NORMAL_QOS, exceeds(job.text("QOS"), MultifactorSettings.QOS_WEIGHT),
                Flag.NO_NORMAL_TRES,
                        POINTS.matcher(job.text("TRES")).results().anyMatch(item -> exceeds(item, weights)));
        return unscaled.keySet().stream()
                .filter(flag -> unscaled.getOrDefault(flag, false))
                .toList();
    }

    private boolean exceeds(String points, Setting<Long> weight) {
        return points.matches("\\d{1,12}")
                && Long.parseLong(points) > config.policy().get(weight);
    }

    private static boolean exceeds(MatchResult item, TresWeights weights) {
        long points = Long.parseLong(item.group(2));
        return weights.weights().entrySet().stream()
                .anyMatch(weight -> weight.getKey().toString().equalsIgnoreCase(item.group(1))
                        && points > Math.ceil(Math.abs(weight.getValue())));
    }
}
