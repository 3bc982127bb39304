package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.time.Times;

/** Reads how a partition's jobs give way to others. */
final class SlurmYielding {
    private SlurmYielding() {}

    static Yielding read(Fields partition) {
        List<String> words = SlurmValues.list(partition.text("PreemptMode"));
        // GANG alone takes turns within the partition, and gives way to nobody.
        Yielding.Mode mode = words.equals(List.of("GANG")) ? Yielding.Mode.OFF : Yielding.Mode.USUAL;
        for (String word : words) {
            if (word.matches("OFF|REQUEUE|CANCEL|SUSPEND")) {
                mode = Yielding.Mode.valueOf(word);
            }
        }
        long overrun = partition.read(
                "OverTimeLimit",
                text -> text.matches("UNLIMITED|INFINITE") ? Times.YEAR : SlurmValues.count(text) * Times.MINUTE,
                Times.NONE);
        return new Yielding(mode, partition.count("GraceTime", 0), words.contains("PRIORITY"), overrun);
    }
}
