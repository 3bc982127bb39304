package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;

/** Translates what a partition's JSON says in another form than {@code scontrol} does. */
record JsonPartition(JsonNode record) {
    private static final Map<String, String> FLAGS = Names.pairs("""
            DEFAULT=Default EXCLUSIVE_TOPO=ExclusiveTopo EXCLUSIVE_USER=ExclusiveUser LLN=LLN PDOI=PowerDownOnIdle
            REQ_RESV=ReqResv ROOT_ONLY=RootOnly RESERVATION_REQUIRED=ReqResv LEAST_LOADED_NODES=LLN""");

    /** The top bit of a count of sharers. */
    private static final int FORCE = 0x8000;

    private String text(String paths) {
        return JsonTranslation.text(record, paths);
    }

    Map<String, String> fields() {
        Map<String, String> partition = JsonTranslation.fields(record, JsonFields.PARTITION);
        for (String flag : SlurmValues.list(text("flags,partition/flags").toUpperCase(Locale.ROOT))) {
            if (FLAGS.containsKey(flag)) {
                partition.put(FLAGS.get(flag), "YES");
            } else if (!JsonFields.PARTITION_FLAGS.knows(flag)) {
                partition.put("'" + flag + "'", "YES");
            }
        }
        // Where there is a word for it, the old count is always 0, which used to mean exclusive.
        partition.computeIfAbsent("OverSubscribe", key -> sharers());
        partition.computeIfPresent(
                "PreemptMode",
                (key, modes) -> modes.toUpperCase(Locale.ROOT)
                        .replace("DISABLED", "OFF")
                        .replace("CLUSTER_GLOBAL", "CLUSTER")
                        .replace("GANG_SCHEDULE", "GANG"));
        partition.remove("SuspendTime", "0");
        memory("defaults/memory_per_cpu", "DefMem", partition);
        memory("maximums/memory_per_cpu", "MaxMem", partition);
        return partition;
    }

    private String sharers() {
        String count = text("maximums/oversubscribe/jobs,maximums/shares");
        int raw = count.matches("\\d{1,5}") ? Integer.parseInt(count) : 1;
        int jobs = raw & ~FORCE;
        boolean forced = raw >= FORCE || text("maximums/oversubscribe/flags").contains("force");
        return jobs == 0 ? "EXCLUSIVE" : forced ? "FORCE:" + jobs : jobs == 1 ? "NO" : "YES:" + jobs;
    }

    /** 23.02 has one number for both, whose top bit says that it is for each CPU. */
    private void memory(String path, String key, Map<String, String> partition) {
        long raw = record.at("/" + path).asLong();
        long megabytes = raw & Long.MAX_VALUE;
        if (megabytes > 0
                && megabytes < Integer.MAX_VALUE
                && !partition.containsKey(key + "PerCPU")
                && !partition.containsKey(key + "PerNode")) {
            partition.put(key + (raw < 0 ? "PerCPU" : "PerNode"), Long.toString(megabytes));
        }
    }
}
