package org.slipway.model.io.slurm.tables;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.fields.ColumnFields;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.trace.Spreadsheet;

/** A table that one of Slurm's commands printed, or a spreadsheet of jobs. Its columns tell which. */
public record SlurmTable(Kind kind, Table table, Source source, Notes warnings, Predicate<Row> wanted) {
    /** The first that fits is meant. */
    public enum Kind {
        SHARES,
        QUALITIES,
        EVENTS,
        RESERVATIONS,
        HISTORY,
        QUEUE,
        PRIORITIES,
        NODES,
        SPREADSHEET;

        boolean describes(Table table) {
            boolean sacct = table.layout().separator() == '|' || table.has("state", "nnodes", "alloccpus", "alloctres");
            return switch (this) {
                case SHARES -> table.columns().containsAll(List.of("account", "user", "rawshares", "rawusage"));
                case QUALITIES -> table.columns().containsAll(List.of("name", "preempt", "preemptmode"));
                case EVENTS -> table.columns().containsAll(List.of("nodename", "timestart", "timeend", "state"));
                case RESERVATIONS -> table.columns().containsAll(List.of("name", "timestart", "timeend"));
                case HISTORY ->
                    sacct
                            && table.has("jobid", "jobidraw")
                            && table.has("start")
                            && table.has("end", "elapsed")
                            && !hasOwnNames(table);
                // Maui's showq and many a spreadsheet have both too.
                case QUEUE ->
                    table.has("jobid")
                            && table.has("st", "state")
                            && !table.has("username", "cores", "walltime", "runtime")
                            && !hasOwnNames(table);
                case PRIORITIES ->
                    table.columns().containsAll(List.of("jobid", "priority", "partition"))
                            && !Spreadsheet.describes(table);
                case NODES ->
                    table.has("nodelist", "hostnames")
                            && table.has("state", "partition", "cpus", "cpusaiot")
                            && !table.has("jobid", "job");
                case SPREADSHEET -> Spreadsheet.describes(table);
            };
        }
    }

    /** A spreadsheet that gives no size in Slurm's words is someone's own, though it has an id and a state. */
    private static boolean hasOwnNames(Table table) {
        return ",;\t".indexOf(table.layout().separator()) >= 0
                && !table.has(
                        "nodes",
                        "cpus",
                        "mincpus",
                        "nnodes",
                        "ncpus",
                        "allocnodes",
                        "alloccpus",
                        "reqcpus",
                        "alloctres",
                        "reqtres",
                        "tresalloc");
    }

    public SlurmTable(Kind kind, Table table, Source source, Notes warnings) {
        this(kind, table, source, warnings, row -> true);
    }

    SlurmTable only(Predicate<Row> rows) {
        return new SlurmTable(kind, table, source, warnings, rows);
    }

    static Optional<Kind> kindOf(Table table) {
        return Spreadsheet.isPublished(table)
                ? Optional.of(Kind.SPREADSHEET)
                : Stream.of(Kind.values()).filter(kind -> kind.describes(table)).findFirst();
    }

    static boolean isHeader(String line) {
        return !line.contains("=")
                && Table.headedBy(line, table -> kindOf(table).isPresent()).isPresent();
    }

    public static Optional<Table> find(String head) {
        return Table.find(
                        head,
                        table -> !table.header().contains("=") && kindOf(table).isPresent())
                .or(() -> Headless.infer(head));
    }

    public static Optional<Table> spreadsheet(String head) {
        return find(head).filter(table -> kindOf(table).equals(Optional.of(Kind.SPREADSHEET)));
    }

    public static Optional<SlurmTable> of(Source source, String head, Notes warnings) {
        return find(head).flatMap(table -> {
            if (table.header().isEmpty()) {
                warnings.add(source.name() + " has no header, so its columns are taken to be "
                        + table.columns().stream()
                                .map(name -> name.isEmpty() ? "(unused)" : name)
                                .collect(Collectors.joining(", ")));
            }
            return kindOf(table).map(kind -> new SlurmTable(kind, table, source, warnings));
        });
    }

    public void forEachRow(Consumer<Row> handler) {
        table.forEachRow(source, warnings, sifted(handler));
    }

    Consumer<Row> sifted(Consumer<Row> handler) {
        return row -> {
            if (wanted.test(row)) {
                handler.accept(row);
            }
        };
    }

    /** A column that Slipway does not know is said once. Those of a QOS go with each row, and a spreadsheet may have any. */
    public void reportColumns(Notes notes) {
        FieldTable known = switch (kind) {
            case QUEUE -> ColumnFields.QUEUE;
            case NODES -> ColumnFields.NODES;
            case HISTORY -> ColumnFields.HISTORY;
            case SHARES -> ColumnFields.SHARES;
            case PRIORITIES -> ColumnFields.PRIORITIES;
            case QUALITIES, EVENTS, RESERVATIONS, SPREADSHEET -> null;
        };
        if (known != null) {
            table.columns().stream()
                    .filter(column -> !column.isEmpty())
                    .forEach(column ->
                            known.report(column, known.knows(column) ? null : "", notes, Notes.Reach.CLUSTER, ""));
        }
    }
}
