package org.slipway.model.io.slurm.snapshot;

import java.util.Map;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;

/** Reads how a partition's jobs give way to others. */
final class SlurmYielding {
    /** Fields that affect scheduling, with the values at which they do not. */
    private static final Map<String, Pattern> NEUTRAL =
            Names.pairs("GraceTime=0 PreemptMode=OFF|REQUEUE|CANCEL", Pattern::compile);

    private SlurmYielding() {}

    static Yielding read(Fields partition, Notes notModelled) {
        partition
                .beyond(NEUTRAL)
                .forEach(key -> notModelled.add(
                        "Partition setting " + key + "=" + partition.text(key),
                        Notes.Reach.PARTITION,
                        partition.text("PartitionName")));
        return new Yielding(!partition.text("PreemptMode").equals("OFF"));
    }
}
