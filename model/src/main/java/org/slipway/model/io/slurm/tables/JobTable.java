package org.slipway.model.io.slurm.tables;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.slurm.fields.ColumnFields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;

/** Puts the rows of {@code squeue}, and of a {@code sacct} with no times, in the words of {@code scontrol}. */
public final class JobTable {

    private static final Pattern TASKS = Pattern.compile("(\\d+)_\\[?([^\\]]*)(]?)");

    private JobTable() {}

    public static void read(SlurmTable table, Listings listings) {
        Stamps stamps = new Stamps(table.source().head());
        listings.sawQueue();
        String perCore = Optional.ofNullable(listings.config().get("DefMemPerCPU"))
                .map(Listings.ConfigLine::value)
                .orElse("");
        table.forEachRow(row -> {
            if (!Steps.isStep(row)) {
                listings.add(Stanza.Kind.JOB, Steps.id(row), row.at(), Stanza.Origin.TABLE, job(row, stamps, perCore));
            }
        });
    }

    private static Map<String, String> job(Row row, Stamps stamps, String defaultPerCore) {
        Map<String, String> job = new HashMap<>();
        ColumnFields.JOB.forEach((key, columns) -> job.put(key, row.text(columns.split(",", -1))));
        ColumnFields.JOB_TIMES.forEach((key, columns) -> job.put(key, time(row.text(columns.split(",", -1)), stamps)));
        ColumnFields.JOB_COUNTS.forEach((key, column) -> job.put(key, count(row, column, "")));
        job.put("NtasksPerN:B:S:C", count(row, "ntaskspernode", "0") + ":0:*:" + count(row, "ntaskspercore", "*"));
        String layout = row.text("sct").isEmpty() ? "0:*:" + count(row, "threadspercore", "*") : row.text("sct");
        job.put("ReqB:S:C:T", "0:" + layout);
        String state = row.text("st", "state").toUpperCase(Locale.ROOT).replaceFirst("[ +].*", "");
        job.put("JobState", JobPhase.spelledOut(state));
        String place = row.text("nodelistreason");
        String bare = place.isEmpty() ? row.text("nodelist") : place.replaceAll("^\\(|\\)$", "");
        job.put(place.startsWith("(") ? "Reason" : "NodeList", bare);
        boolean held = job.getOrDefault("Reason", "").matches("JobHeld.*|.*held.*|DependencyNever.*");
        String priority = row.text("priority");
        job.put("Priority", priority.matches("\\d+|[01]\\.\\d+") ? priority(priority) : held ? "0" : "");
        job.computeIfPresent("TimeLimit", (key, limit) -> limit.matches("INVALID|NOT_SET|Partition_.*") ? "" : limit);
        if (job.getOrDefault("TimeLimit", "").isEmpty()
                && (row.text("timeleft") + " " + row.text("time")).matches("[\\d:-]+ [\\d:-]+")) {
            long limit = Durations.parse(row.text("timeleft"), 1) + Durations.parse(row.text("time"), 1);
            job.put("TimeLimit", Durations.clock(limit));
        }
        memory(row, job, defaultPerCore);
        job.values().removeIf(String::isEmpty);
        if (!job.containsKey("ArrayTaskId")) {
            job.remove("ArrayJobId");
        }
        Matcher tasks = TASKS.matcher(row.text("jobid"));
        if (tasks.matches()) {
            job.put("ArrayJobId", tasks.group(1));
            boolean cut = tasks.group(3).isEmpty() && row.text("jobid").contains("[");
            job.put("ArrayTaskId", cut ? tasks.group(2).replaceFirst("[,%-]\\d*$", "") + ",..." : tasks.group(2));
        }
        return job;
    }

    private static String count(Row row, String column, String none) {
        String text = row.text(column);
        return text.matches("(?!6553[45]$|429496729[45]$)[1-9]\\d*") ? text : none;
    }

    private static String time(String text, Stamps stamps) {
        if (text.isEmpty() || text.equals("NONE")) {
            return "";
        }
        return text.matches("\\d{10}") ? "@" + text : TimeBase.CALENDAR.format(stamps.parse(text));
    }

    /** MIN_MEMORY is of a node or of a core, and only the total, or else the site's default, tells which. */
    private static void memory(Row row, Map<String, String> job, String defaultPerCore) {
        String total = SlurmValues.tres(row.text("tresalloc", "alloctres"), "mem");
        String least = row.text("minmemory");
        if (least.isEmpty() || least.matches("0[A-Z]?")) {
            return;
        }
        String nodes = row.text("nodes").isEmpty() ? "1" : row.text("nodes").split("-", 2)[0];
        boolean perCore = total.isEmpty()
                ? defaultPerCore.matches("\\d+") && Memory.parse(defaultPerCore) == Memory.parse(least)
                : Memory.parse(total) > Memory.parse(least) * SlurmValues.count(nodes);
        job.put(perCore ? "MinMemoryCPU" : "MinMemoryNode", least);
    }

    /** The format %p prints it as a share of the largest. */
    private static String priority(String text) {
        return text.contains(".") ? Long.toString(Math.round(Double.parseDouble(text) * 0xFFFF_FFFFL)) : text;
    }
}
