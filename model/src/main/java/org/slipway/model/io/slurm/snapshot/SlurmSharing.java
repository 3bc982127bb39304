package org.slipway.model.io.slurm.snapshot;

import java.util.Map;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;

/** Reads how a partition's jobs share nodes. */
final class SlurmSharing {
    /** Fields that affect scheduling, with the values at which they do not. */
    private static final Map<String, Pattern> NEUTRAL = Names.pairs(
            "ExclusiveTopo=NO ExclusiveUser=NO LLN=NO MaxCPUsPerNode=UNLIMITED MaxCPUsPerSocket=UNLIMITED OverSubscribe=NO|EXCLUSIVE",
            Pattern::compile);

    private SlurmSharing() {}

    static Sharing read(Fields partition, Notes notModelled) {
        partition
                .beyond(NEUTRAL)
                .forEach(key -> notModelled.add(
                        "Partition setting " + key + "=" + partition.text(key),
                        Notes.Reach.PARTITION,
                        partition.text("PartitionName")));
        return Sharing.PLAIN;
    }
}
