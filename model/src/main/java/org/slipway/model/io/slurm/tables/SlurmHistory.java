package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.table.RowReader;
import org.slipway.model.io.text.JsonRecords;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads {@code sacct}, as a table or as JSON: every job that ran arrives again, with its real run time. */
public final class SlurmHistory {
    private static final Map<String, String> JSON_COLUMNS = Names.pairs("""
    JobID=job_id JobName=name User=user Account=account QOS=qos Partition=partition Submit=time/submission
    Start=time/start End=time/end Timelimit=time/limit NNodes=allocation_nodes NCPUS=required/CPUs NodeList=nodes""");

    /** The cells that a request is read from. A history has few kinds of them. */
    private record Size(String allocated, String requested, String cores, String nodes) {}

    private final JobHistory history;
    private final Stamps stamps;
    private final LongSupplier zone;
    private final Map<Size, Request> requests = new HashMap<>();

    private SlurmHistory(JobHistory history, Stamps stamps, LongSupplier zone) {
        this.history = history;
        this.stamps = stamps;
        this.zone = zone;
    }

    /** Whether a file that begins so lists jobs that have ended, as sacct's output or as a spreadsheet. */
    public static boolean recognises(String head) {
        return SlurmJson.recognises(head)
                ? SlurmJson.isHistory(head)
                : SlurmTable.find(head)
                        .flatMap(SlurmTable::kindOf)
                        .filter(kind -> kind == SlurmTable.Kind.HISTORY || kind == SlurmTable.Kind.SPREADSHEET)
                        .isPresent();
    }

    /** {@code zone} gives what is added to a Unix time. */
    public static void read(SlurmTable table, JobHistory history, LongSupplier zone) {
        if (!table.table().has("nnodes", "allocnodes", "ncpus", "alloccpus", "reqcpus", "alloctres", "reqtres")) {
            table.warnings()
                    .add(
                            "For want of a column such as NCPUS or AllocTRES, every job takes one core, in",
                            table.source().name());
        }
        new RowReader(table.table(), table.source(), table.warnings())
                .skippingBadRows()
                .forEach(table.sifted(new SlurmHistory(history, Stamps.of(table.source()), zone)::add));
    }

    public static void readJson(Source source, JobHistory history, Notes notModelled, LongSupplier zone) {
        SlurmHistory reader = new SlurmHistory(history, new Stamps(source.head()), zone);
        List<String> columns = Stream.concat(JSON_COLUMNS.keySet().stream(), Stream.of("AllocTRES"))
                .toList();
        JsonRecords.forEach(source, item -> {
            if (item.section().equals("jobs")) {
                item.value()
                        .fieldNames()
                        .forEachRemaining(
                                name -> JsonFields.HISTORY.report(name, "", notModelled, Notes.Reach.CLUSTER, ""));
                List<String> cells = new ArrayList<>(JSON_COLUMNS.values().stream()
                        .map(path -> JsonTranslation.text(item.value(), path))
                        .toList());
                Stream<JsonNode> allocated = item.value().at("/tres/allocated").valueStream();
                cells.add(allocated.map(SlurmHistory::tres).collect(Collectors.joining(",")));
                reader.add(new Row(columns::indexOf, cells, item.at()));
            }
        });
    }

    private static String tres(JsonNode one) {
        String name = JsonTranslation.text(one, "name");
        return JsonTranslation.text(one, "type") + (name.isEmpty() ? "" : "/" + name) + "="
                + JsonTranslation.text(one, "count");
    }

    private long time(String text) {
        if (text.isEmpty() || text.equals("0")) {
            return Times.NONE;
        }
        return text.length() == 10 && text.matches("\\d+")
                ? Long.parseLong(text) + zone.getAsLong()
                : stamps.parse(text);
    }

    private void add(Row row) {
        String id = Steps.id(row);
        if (id.isEmpty() || (!Character.isDigit(id.charAt(0)) && id.chars().noneMatch(Character::isDigit))) {
            throw new BadInputException("the row has no JobID");
        }
        if (Steps.isStep(row)) {
            return;
        }
        long submit = time(row.text("Submit"));
        long start = time(row.text("Start"));
        boolean elapsed = row.index().applyAsInt("End") < 0
                && start != Times.NONE
                && !row.text("State").equals("RUNNING");
        long end = elapsed ? start + Durations.parse(row.text("Elapsed"), 1) : time(row.text("End"));
        if (start == Times.NONE || end <= start) {
            history.leaveOut(id, submit);
            return;
        }
        String limit = row.text("Timelimit", "TimelimitRaw", "TimelimitR");
        long seconds =
                !limit.isEmpty() && Character.isDigit(limit.charAt(0)) ? SlurmValues.limit(limit) % Times.FOREVER : 0;
        // A plus marks a cell that was cut to its column's width.
        String hosts = row.text("NodeList");
        if (!hosts.endsWith("+")) {
            history.ranOn(hosts);
        }
        Owner owner = new Owner(row.text("User", "UID"), row.text("Account"), row.text("QOS"));
        long arrival = submit == Times.NONE ? start : submit;
        Size size = new Size(
                row.text("AllocTRES"),
                row.text("ReqTRES"),
                row.text("NCPUS", "AllocCPUS", "ReqCPUS"),
                row.text("NNodes", "AllocNodes"));
        Request request = requests.computeIfAbsent(size, SlurmHistory::request);
        Job job = Job.of(id, row.text("JobName"), owner, arrival, request, end - start, end - start)
                .withPartitions(SlurmValues.list(row.text("Partition")));
        history.add(job, seconds, submit == Times.NONE ? Times.NONE : start);
    }

    /** What the job was given, spread evenly over its nodes. */
    private static Request request(Size size) {
        String shown = size.allocated().isEmpty() ? size.requested() : size.allocated();
        String tres = shown.endsWith("+") ? "" : shown;
        String memory = SlurmValues.tres(tres, "mem");
        String listed = size.cores();
        String counted = SlurmValues.tres(tres, "cpu");
        int nodes = SlurmValues.firstCount(SlurmValues.tres(tres, "node"), size.nodes());
        int cores = SlurmValues.firstCount(size.allocated().isEmpty() ? listed : counted, counted, listed);
        long megabytes = memory.isEmpty() ? 0 : Memory.parse(memory);
        int gpus = SlurmValues.firstCount(SlurmValues.tres(tres, "gres/gpu"));
        return Plain.request(nodes, Math.max(1, cores), megabytes, gpus);
    }
}
