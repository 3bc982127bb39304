package org.slipway.model.io.slurm.conf;

import org.slipway.model.io.slurm.records.SlurmValues;

/** Reads the keys about the choice of nodes and their power. */
record NodeConfig(ConfigReading config) {
    void read() {
        config.noteIfSet("NodeFeaturesPlugins", "no node is rebooted to change its features");
        config.noteIfSet("SuspendTime", "powered-down nodes are taken to start jobs at once");
        config.noteIfSet("TopologyParam", "it is taken to be unset");
        SlurmValues.list(config.value("SelectTypeParameters")).stream()
                .filter(flag -> flag.matches("(?i).*(SOCKET|LLN|PACK_NODES|ONE_TASK).*"))
                .forEach(flag -> config.notModelled.add("SelectTypeParameters", flag));
    }
}
