package org.slipway.model.io.trace;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.slipway.model.io.columns.Column;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.columns.PublishedTrace;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.table.RowReader;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads a table of jobs that someone has made or published. */
public final class Spreadsheet {
    /** How programs write that they have no value. */
    private static final Set<String> ABSENT = Names.of("unknown none n/a na nan nat null (null) - -1 -1.0");

    /** The numbers are what Slurm's database holds for no limit and for the partition's. */
    private static final Set<String> NO_LIMIT =
            Names.of("unlimited infinite inf partition_limit 4294967295 4294967294");

    private final JobColumns header;
    private final Cells cells;
    private final Notes warnings;
    private int rows;

    private Spreadsheet(JobColumns header, Cells cells, Notes warnings) {
        this.header = header;
        this.cells = cells;
        this.warnings = warnings;
    }

    /** It needs a size, and a limit or a run time. */
    public static boolean describes(Table table) {
        return table.layout().separator() != ' ' && new JobColumns(table, "", ColumnChoice.NONE).hasSizeAndLength();
    }

    /** Whether it has the columns of a well-known trace, some of which a scheduler's own tables have too. */
    public static boolean isPublished(Table table) {
        return table.layout().separator() != ' ' && PublishedTrace.of(table).isPresent();
    }

    public static void read(Table table, Source source, ColumnChoice choice, JobHistory history, Notes warnings) {
        JobColumns header = new JobColumns(table, source.head(), choice);
        header.require(source);
        PublishedTrace.of(table)
                .ifPresent(
                        trace -> warnings.add("The columns and their units are taken to be those of " + trace.name()));
        header.unused().forEach(name -> warnings.add("Columns that are not used", name));
        if (!header.has(Column.SUBMIT)) {
            warnings.add("There is no column of submit times, so the jobs arrive "
                    + (header.has(Column.START) ? "as they started" : "together"));
        }
        Cells cells = new Cells(header, table.layout().separator(), Stamps.of(source), warnings);
        Spreadsheet sheet = new Spreadsheet(header, cells, warnings);
        new RowReader(table, source, warnings).skippingBadRows().exact().forEach(row -> sheet.add(row, history));
    }

    private void add(Row row, JobHistory history) {
        rows++;
        String id = cell(row, Column.ID, same -> same, Integer.toString(rows));
        long submit = time(row, Column.SUBMIT);
        long start = time(row, Column.START);
        long wait = duration(row, Column.WAIT);
        if (submit == Times.NONE && start == Times.NONE && header.has(Column.SUBMIT)) {
            throw new BadInputException(header.name(Column.SUBMIT) + ": the job needs a time at which it arrives");
        }
        if (submit == Times.NONE) {
            submit = start == Times.NONE ? TimeBase.DEFAULT_NOW : start - Math.max(0, wait);
        }
        start = start == Times.NONE && wait >= 0 ? submit + wait : start;
        long limit = NO_LIMIT.contains(text(row, Column.LIMIT).toLowerCase(Locale.ROOT))
                ? 0
                : Math.max(0, duration(row, Column.LIMIT));
        long runTime = runTime(row, id, start, limit);
        if (runTime == 0) {
            history.leaveOut(id, submit);
            return;
        }
        Owner owner = new Owner(text(row, Column.USER), text(row, Column.ACCOUNT));
        Job job = Job.of(id, text(row, Column.NAME), owner, submit, request(row), runTime, runTime)
                .withPartitions(cell(row, Column.PARTITION, List::of, List.<String>of()))
                .withPriority(cell(row, Column.PRIORITY, cells::whole, Job.NO_PRIORITY));
        history.add(job, limit, start);
    }

    /** 0 for a job that did not run to an end. */
    private long runTime(Row row, String id, long start, long limit) {
        long stated = duration(row, Column.RUN);
        long end = time(row, Column.END);
        if (stated >= 0) {
            return stated;
        }
        if (header.has(Column.END) && (header.has(Column.START) || header.has(Column.WAIT))) {
            if (start != Times.NONE && end != Times.NONE && end < start) {
                throw new BadInputException("the job ends before it starts");
            }
            return start == Times.NONE || end == Times.NONE ? 0 : end - start;
        }
        if (limit == 0) {
            throw new BadInputException("the job needs a time limit or a run time");
        }
        warnings.add("Jobs with no run time run to their limit", id);
        return limit;
    }

    private Request request(Row row) {
        int nodes = count(row, Column.NODES);
        int cores = count(row, Column.CORES);
        int gpus = count(row, Column.GPUS);
        if (nodes == 0 && cores == 0 && gpus == 0) {
            throw new BadInputException("the job needs some nodes or cores");
        }
        long memory = cell(row, Column.MEMORY, cells::megabytes, 0L);
        return Plain.request(nodes, nodes == 0 && cores == 0 ? gpus : cores, memory, gpus);
    }

    private int count(Row row, Column column) {
        return cell(row, column, text -> cells.count(text, column), 0);
    }

    /** -1 if it is not given. */
    private long duration(Row row, Column column) {
        return cell(row, column, text -> cells.duration(text, column), -1L);
    }

    /** Beside a Unix time of submission, 0 stands for never. */
    private long time(Row row, Column column) {
        boolean never = column != Column.SUBMIT
                && text(row, column).equals("0")
                && text(row, Column.SUBMIT).length() >= 10;
        return never ? Times.NONE : cell(row, column, text -> cells.time(text, column), Times.NONE);
    }

    private String text(Row row, Column column) {
        String text = header.has(column) ? row.cells().get(header.place(column)).strip() : "";
        return ABSENT.contains(text.toLowerCase(Locale.ROOT)) ? "" : text;
    }

    private <T> T cell(Row row, Column column, Function<String, T> parser, T fallback) {
        // Digits may have been typed in full width.
        String text =
                column.isText() ? text(row, column) : Normalizer.normalize(text(row, column), Normalizer.Form.NFKC);
        return text.isEmpty() ? fallback : BadInputException.about(header.name(column), () -> parser.apply(text));
    }
}
