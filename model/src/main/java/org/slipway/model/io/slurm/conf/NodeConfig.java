package org.slipway.model.io.slurm.conf;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.schedulers.slurm.settings.SelectSettings;
import org.slipway.model.time.Times;

/** Reads the keys about the choice of nodes and their power. */
record NodeConfig(ConfigReading config) {
    void read() {

        if (!config.value("ResumeProgram").isEmpty()) {
            // Slurm knows only the longest that a boot may take.
            config.set(PlacementSettings.BOOT_TIME.is(
                    Math.min(Times.DAY, SlurmConfig.secondsOrNever(config.value("ResumeTimeout")) % Times.FOREVER)));
        }
        List<String> flags =
                SlurmValues.list(config.value("SelectTypeParameters").toUpperCase(Locale.ROOT));
        config.set(SelectSettings.LEAST_LOADED.is(flags.contains("CR_LLN")));

        // These are read with the nodes and the jobs.
        Stream.of("MCSPlugin", "MCSParameters", "SuspendTime", "SuspendExcNodes", "SuspendExcParts")
                .forEach(config::value);
        for (String flag : SlurmValues.list(config.value("TopologyParam"))) {
            if (flag.equalsIgnoreCase("TopoOptional")) {
                config.set(SelectSettings.TOPOLOGY_OPTIONAL.is(true));
            }
        }
    }
}
