package org.slipway.model.io.slurm.snapshot;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.text.Notes;

/** Reads how a partition's jobs share nodes. */
final class SlurmSharing {

    private static final Pattern OVERSUBSCRIBED = Pattern.compile("(YES|FORCE)(?::(\\d{1,5}))?");
    private static final int USUAL_JOBS_PER_CORE = 4;

    private SlurmSharing() {}

    static Sharing read(Fields partition, SlurmConfig config, Notes notModelled) {
        Matcher shared = OVERSUBSCRIBED.matcher(partition.text(partition.key("OverSubscribe", "Shared")));
        int jobs = !shared.matches()
                ? 1
                : shared.group(2) == null ? USUAL_JOBS_PER_CORE : Math.max(1, Integer.parseInt(shared.group(2)));
        if (jobs > 1 && config.text("SelectType").endsWith("linear")) {
            notModelled.add(
                    "OverSubscribe under select/linear (a node takes one job at a time), in partitions",
                    Notes.Reach.PARTITION,
                    partition.text("PartitionName"));
        }
        return new Sharing(
                jobs,
                jobs > 1 && shared.group(1).equals("FORCE"),
                partition.text("LLN").equals("YES"),
                partition.text("ExclusiveUser").equals("YES")
                        || partition.text("Exclusive").equals("USER"),
                Math.max(1, partition.count("MaxCPUsPerNode", Integer.MAX_VALUE)));
    }
}
