package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.flag;

import java.util.List;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The catalogue's entries for how Slurm gives out nodes and their parts. */
public final class SelectSettings {
    public static final Setting<Boolean> LEAST_LOADED = flag(
                    "least-loaded", "Least loaded nodes first", Group.NODES, false)
            .help("Every partition gives a job the nodes with the greatest share of their cores free.")
            .slurm("CR_LLN")
            .when(SelectSettings::picksSharedNodes);
    public static final Setting<Boolean> SERIAL_AT_END = flag(
                    "serial-at-end", "One-core jobs on the last nodes", Group.NODES, false)
            .help("Jobs of one core fill the nodes from the end, and leave the others whole.")
            .slurm("pack_serial_at_end")
            .when(SelectSettings::picksSharedNodes);
    public static final Setting<Boolean> TOPOLOGY_OPTIONAL = flag(
                    "topology-optional", "Only for jobs that ask", Group.NETWORK, false)
            .help("Only jobs with --switches are placed by the switches.")
            .slurm("TopoOptional")
            .when(policy -> policy.get(PlacementSettings.TOPOLOGY));

    public static final List<Setting<?>> ALL = List.of(LEAST_LOADED, SERIAL_AT_END, TOPOLOGY_OPTIONAL);

    private SelectSettings() {}

    private static boolean picksSharedNodes(Policy policy) {
        return policy.get(Settings.SHARE_NODES) && policy.get(Settings.NODE_ORDER) == NodeOrder.NEIGHBOURS;
    }
}
