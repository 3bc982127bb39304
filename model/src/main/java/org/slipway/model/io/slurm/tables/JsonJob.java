package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.time.Durations;

/** Translates what a job's JSON says in another form than {@code scontrol} does. */
record JsonJob(JsonNode record) {
    /** What is left of "not set" in a count of specialised threads. */
    private static final String NO_THREADS = "32766";

    private String text(String paths) {
        return JsonTranslation.text(record, paths);
    }

    Map<String, String> fields() {
        Map<String, String> job = JsonTranslation.fields(record, JsonFields.JOB);
        String state = text("job_state");
        job.put("JobState", state.contains("COMPLETING") ? "COMPLETING" : state.split(",", 2)[0]);
        job.put("StateFlags", state);
        String most = text("max_nodes");
        job.computeIfPresent("NumNodes", (key, nodes) -> most.matches("0?") ? nodes : nodes + "-" + most);
        job.put("NtasksPerN:B:S:C", orAny("tasks_per_node") + ":0:*:" + orAny("tasks_per_core"));
        job.put("ReqB:S:C:T", "0:0:*:" + orAny("threads_per_core"));
        job.put("Contiguous", record.path("contiguous").asBoolean() ? "1" : "0");
        job.remove("ThreadSpec", NO_THREADS);
        Stream.of("NtasksPerTRES", "NtasksPerSocket").forEach(key -> job.remove(key, "UNLIMITED"));
        if (!job.containsKey("ArrayJobId")) {
            job.remove("ArrayTaskId");
        }
        String switches = text("required_switches,minimum_switches");
        if (switches.matches("[1-9]\\d*")) {
            job.put(
                    "Switches",
                    switches + "@"
                            + Durations.clock(
                                    record.path("maximum_switch_wait_time").asLong()));
        }
        sharing(job);
        flags(job);
        firstPartitionsPriority().ifPresent(priority -> job.put("Priority", priority));
        return job;
    }

    private String orAny(String path) {
        return text(path).matches("[1-9]\\d{0,3}") ? text(path) : "*";
    }

    /** Since 26.05 these are the two words of {@code scontrol}. */
    private void sharing(Map<String, String> job) {
        String exclusive = text("exclusive");
        if (record.path("exclusive").isTextual() && exclusive.matches("[A-Z]+")) {
            job.put("Exclusive", exclusive);
            job.put("OverSubscribe", text("oversubscribe"));
            return;
        }
        String shared = text("shared");
        String sharing = shared.matches("user|mcs|topo")
                ? shared.toUpperCase(Locale.ROOT)
                : shared.equals("oversubscribe") ? "YES" : "OK";
        job.put("OverSubscribe", shared.equals("none") || exclusive.equals("true") ? "NO" : sharing);
    }

    private void flags(Map<String, String> job) {
        String flags = text("flags");
        job.put("Flags", flags);
        job.put("Scheduler", flags.contains("BACKFILL_LAST") ? "Backfill" : "");
        job.put(
                "GresEnforceBind",
                flags.contains("GRES_BINDING_ENFORCED") ? "Yes" : flags.contains("GRES_BINDING_DISABLED") ? "No" : "");
    }

    /** A job in several partitions has a priority in each. One that is held has none. */
    private Optional<String> firstPartitionsPriority() {
        String first = text("partition").split(",", 2)[0];
        return record.path("priority_by_partition")
                .valueStream()
                .filter(one -> one.path("partition").asText().equals(first)
                        && !text("priority").equals("0"))
                .map(one -> JsonTranslation.text(one, "priority"))
                .filter(priority -> priority.matches("[1-9]\\d*"))
                .findFirst();
    }

    /** Its id, and what it holds of each node as {@code scontrol -d} prints it. */
    String heading() {
        JsonNode shares = record.at("/job_resources/nodes/allocation");
        StringBuilder heading = new StringBuilder(text("job_id"));
        for (int i = 0; i < shares.size(); i++) {
            JsonNode share = shares.path(i);
            heading.append(" Nodes=" + JsonTranslation.text(share, "name") + " CPU_IDs=0-"
                    + (Math.max(1, share.at("/cpus/count").asInt()) - 1));
            heading.append(" Mem=" + share.at("/memory/allocated").asLong() + " GRES=" + text("gres_detail/" + i));
        }
        return heading.toString();
    }
}
