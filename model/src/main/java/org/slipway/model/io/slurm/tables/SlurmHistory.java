package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads {@code sacct}, as a table or as JSON: every job arrives again, with its real run time. */
public final class SlurmHistory {
    private static final Map<String, String> JSON_COLUMNS = Names.pairs("""
    JobID=job_id JobName=name User=user Account=account QOS=qos Partition=partition Submit=time/submission
    Eligible=time/eligible Reservation=reservation/name Start=time/start End=time/end Timelimit=time/limit NNodes=allocation_nodes NCPUS=required/CPUs NodeList=nodes""");

    /** The cells that a request is read from. A history has few kinds of them. */
    private record Size(String allocated, String requested, String cores, String nodes) {}

    private final JobHistory history;
    private final Stamps stamps;
    private final LongSupplier zone;
    private final Set<Integer> nodeSizes;
    private final Map<Size, Request> requests = new HashMap<>();
    private final Map<String, Long> charges = new HashMap<>();

    private SlurmHistory(JobHistory history, Stamps stamps, LongSupplier zone, Set<Integer> nodeSizes) {
        this.history = history;
        this.nodeSizes = nodeSizes;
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

    /** {@code zone} gives what is added to a Unix time, and {@code nodeSizes} are in cores, or empty if the machine is not known. */
    public static void read(SlurmTable table, JobHistory history, LongSupplier zone, Set<Integer> nodeSizes) {
        if (!table.table().has("nnodes", "allocnodes", "ncpus", "alloccpus", "reqcpus", "alloctres", "reqtres")) {
            table.warnings()
                    .add(
                            "For want of a column such as NCPUS or AllocTRES, every job takes one core, in",
                            table.source().name());
        }
        new RowReader(table.table(), table.source(), table.warnings())
                .skippingBadRows()
                .forEach(table.sifted(new SlurmHistory(history, Stamps.of(table.source()), zone, nodeSizes)::add));
    }

    public static void readJson(Source source, JobHistory history, Notes notModelled, LongSupplier zone) {
        SlurmHistory reader = new SlurmHistory(history, new Stamps(source.head()), zone, Set.of());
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
            if (id.endsWith(".0") && !row.text("Timelimit", "TimelimitRaw").isEmpty()) {
                history.doubt(
                        "Rows with a job's time limit are left out as steps, as a spreadsheet may have added .0 to their ids",
                        id);
            }
            return;
        }
        long submit = time(row.text("Submit"));
        long start = time(row.text("Start"));
        boolean elapsed = row.index().applyAsInt("End") < 0
                && start != Times.NONE
                && !row.text("State").equals("RUNNING");
        long end = elapsed ? start + Durations.parse(row.text("Elapsed"), 1) : time(row.text("End"));
        // Without this, a job that never ran cannot be told from one that was held all along.
        long eligible = submit == Times.NONE ? Times.NONE : time(row.text("Eligible"));
        if (submit != Times.NONE && start != Times.NONE && start < submit) {
            history.doubt("Jobs that start before their submission count as not having waited", id);
        }
        boolean ran = start != Times.NONE && end > start;
        long limit = ran || eligible != Times.NONE ? limit(row) : 0;
        boolean queued = limit > 0 && (end == Times.NONE || end > Math.max(submit, eligible));
        if (!ran && !queued) {
            history.leaveOut(id, submit);
            return;
        }
        // A plus marks a cell that was cut to its column's width.
        String hosts = row.text("NodeList").endsWith("+") ? "" : row.text("NodeList");
        history.ranOn(hosts);
        long arrival = submit == Times.NONE ? start : submit;
        Job job = job(
                row,
                eligible == Times.NONE ? id : history.idOfStay(id, submit),
                arrival,
                ran ? end - start : Times.NONE);
        job = gated(job, start == Times.NONE ? eligible : Math.min(eligible, start), row.text("Reservation"));
        // Older versions give a job that was cancelled in the queue its end as its start.
        boolean cancelled = !ran && end != Times.NONE;
        long charge = charges.computeIfAbsent(row.text("AllocTRES"), SlurmHistory::billing);
        history.add(
                cancelled ? job.cancelledAfter(end - submit) : job,
                limit,
                submit == Times.NONE || cancelled ? Times.NONE : start,
                hosts,
                charge < 0 ? job.request().cores() : charge);
    }

    /** Or 0 if it has none. */
    private static long limit(Row row) {
        String limit = row.text("Timelimit", "TimelimitRaw", "TimelimitR");
        return !limit.isEmpty() && Character.isDigit(limit.charAt(0)) ? SlurmValues.limit(limit) % Times.FOREVER : 0;
    }

    /** Or -1 if it is not shown. */
    private static long billing(String tres) {
        String billing = tres.endsWith("+") ? "" : SlurmValues.tres(tres, "billing");
        return billing.isEmpty() ? -1 : SlurmValues.amount(billing);
    }

    private Job job(Row row, String id, long submit, long runTime) {
        Owner owner = new Owner(row.text("User", "UID"), row.text("Account"), row.text("QOS"));
        // A job that never ran was given none.
        String cores = row.text("NCPUS", "AllocCPUS", "ReqCPUS");
        Size size = new Size(
                row.text("AllocTRES"),
                row.text("ReqTRES"),
                cores.equals("0") ? row.text("ReqCPUS") : cores,
                row.text("NNodes", "AllocNodes"));
        return Job.of(id, row.text("JobName"), owner, submit, requests.computeIfAbsent(size, this::request), 1, runTime)
                .withPartitions(SlurmValues.list(row.text("Partition")));
    }

    /** A hold, a dependency and a begin time all show as the time at which it became eligible. */
    private static Job gated(Job job, long eligible, String reservation) {
        Job timed = eligible > job.submit() ? job.withGates(job.gates().withBegin(eligible)) : job;
        return reservation.isEmpty() ? timed : timed.withGates(timed.gates().withReservation(reservation));
    }

    /** What the job was given, unless what it asked for shows that it took its nodes whole, or was content with fewer. */
    private Request request(Size size) {
        Request given = given(size);
        if (nodeSizes.isEmpty()
                || size.requested().isEmpty()
                || size.requested().endsWith("+")) {
            return given;
        }
        if (size.allocated().isEmpty()) {
            // A job that never ran shows only its fewest nodes.
            boolean fits = given.cores() <= (long) given.minNodes() * Collections.max(nodeSizes);
            return fits ? given : spreading(given, given.minNodes());
        }
        Request asked = given(new Size(size.requested(), "", "", ""));
        int nodes = given.minNodes();
        if (asked.cores() < given.cores() && given.cores() % nodes == 0 && nodeSizes.contains(given.cores() / nodes)) {
            long memory = asked.need().perCore().memoryMb();
            NodeNeed whole = new NodeNeed(
                    1, Integer.MAX_VALUE, 1, 0, memory, given.need().perNode().gpus(), "", true);
            return Request.of(Math.max(nodes, asked.cores()), nodes, nodes, whole);
        }
        if (asked.minNodes() < nodes) {
            return given.gpus() == 0 ? spreading(given, asked.minNodes()) : given;
        }
        boolean even = nodes > 1 && given.cores() % nodes == 0 && given.cores() / nodes <= Collections.min(nodeSizes);
        return even ? evenly(given) : given;
    }

    /** As with {@code --ntasks-per-node}, the usual way to ask for several nodes. The record does not tell it from {@code -N} with {@code -n}. */
    private static Request evenly(Request request) {
        int nodes = request.minNodes();
        int each = request.cores() / nodes;
        NodeNeed need = request.need();
        return Request.of(
                request.cores(),
                nodes,
                nodes,
                new NodeNeed(
                        each,
                        each,
                        1,
                        0,
                        need.perCore().memoryMb(),
                        need.perNode().gpus(),
                        "",
                        false));
    }

    private static Request spreading(Request request, int fewestNodes) {
        return Request.of(request.cores(), fewestNodes, request.cores(), request.need());
    }

    /** What the job was given, spread evenly over its nodes. */
    private static Request given(Size size) {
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
