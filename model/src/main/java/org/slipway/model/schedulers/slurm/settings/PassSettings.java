package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.flag;

import java.util.List;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;

/** The catalogue's entries for when Slurm's main scheduler runs, how far it goes, and what holds a pass up. */
public final class PassSettings {
    public static final Setting<PartOrder> PART_ORDER = choice(
                    "part-order", "Parts queue by", Group.SLURM, PartOrder.OWN)
            .help(
                    "Each part of a heterogeneous job by its own priority, or all together by the least, the mean or the most.")
            .slurm("bf_hetjob_prio")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Boolean> PARTS_AT_ONCE = flag(
                    "parts-at-once", "Parts start at once", Group.SLURM, false)
            .help("On, a heterogeneous job starts as soon as all its parts have room. Off, at the end of the pass.")
            .slurm("bf_hetjob_immediate")
            .when(SlurmSettings::usesSlurmTable);

    public static final List<Setting<?>> ALL = List.of(PART_ORDER, PARTS_AT_ONCE);

    private PassSettings() {}
}
