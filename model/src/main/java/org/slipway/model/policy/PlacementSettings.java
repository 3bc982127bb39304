package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;

import java.util.List;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.time.Times;

/** The catalogue's entries for what only some machines have: a torus, a known network, or power saving. */
public final class PlacementSettings {
    /** Which blocks there are. */
    public enum Layout {
        STATIC,
        OVERLAP,
        DYNAMIC
    }

    /** How blocks are wired. */
    public enum Connection {
        AS_ASKED,
        TORUS,
        MESH;

        /** A bit for each axis along which a block is a mesh, given those that were asked for. */
        public int meshAxes(int asked) {
            return this == MESH ? 0b1111 : this == TORUS ? 0 : Math.max(0, asked);
        }
    }

    /** Which of the free blocks a job gets. */
    public enum Fit {
        FIRST_FIT,
        LEAST_FRAGMENTING
    }

    public static final Setting<Layout> LAYOUT = choice("layout", "Layout", Group.TORUS, Layout.DYNAMIC)
            .help(
                    "Dynamic makes a block for each job. Overlap uses the defined blocks and the whole machine; static skips those that overlap an earlier one.")
            .slurm("LayoutMode");

    public static final Setting<Connection> CONNECTION = choice(
                    "connection", "Connection", Group.TORUS, Connection.AS_ASKED)
            .help(
                    "Overrides what jobs and defined blocks ask for. A torus takes whole rings of cables, a mesh only those between its midplanes.");

    public static final Setting<Fit> FIT = choice("block-choice", "Choice", Group.TORUS, Fit.FIRST_FIT)
            .help(
                    "The first free block, or the one that leaves the largest block free, and then the most room in other blocks.");

    public static final Setting<Boolean> ROTATION = flag("rotation", "Geometries may rotate", Group.TORUS, true)
            .help("Off, every job that names a geometry gets it along the axes as written, as with --no-rotate.");

    public static final Setting<Boolean> PASS_THROUGH = flag("pass-through", "Pass-through", Group.TORUS, true)
            .help(
                    "Off, no torus runs through other midplanes, so along each axis it is one midplane or the whole ring.");

    public static final Setting<Boolean> TOPOLOGY = flag("topology", "Place by topology", Group.NETWORK, true)
            .help(
                    "Picks nodes by the switches or base blocks of topology.conf, as Slurm does, and not by the node selection above.");

    public static final Setting<Long> BOOT_TIME = number("boot-time", "Boot time", Group.NODES, 0)
            .over(seconds(1, Times.DAY, "0 1m 2m 5m 10m 30m").or("none", 0))
            .help(
                    "A job that is given a node which was switched off to save power holds it for this long before it runs. A capture gives ResumeTimeout, the longest that it may be.");

    public static final List<Setting<?>> ALL =
            List.of(BOOT_TIME, LAYOUT, CONNECTION, FIT, ROTATION, PASS_THROUGH, TOPOLOGY);

    private PlacementSettings() {}
}
