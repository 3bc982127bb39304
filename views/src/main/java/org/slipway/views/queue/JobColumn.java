package org.slipway.views.queue;

import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.workspace.Facts;

/** What the table can show of a job. Lessons name these by their keys. */
public enum JobColumn {
    PLACE("#", "Its place in the queue"),
    JOB("Job", "Its id. An array is one row, with the number of its tasks."),
    STATE("State", "What the scheduler's pass at the playhead does with it"),
    WAITED("Waited", "From its submission until its start or, if it still waits, until the playhead"),
    START("Start", "When it started, or the start that the plan promises"),
    FORECAST("Forecast", "When it starts in the run, in which jobs end early and others may arrive"),
    USER("User", "Who submitted it"),
    ACCOUNT("Account", "What it is charged to"),
    QOS("QOS", "Its quality of service"),
    PARTITION("Partition", "Where it may run"),
    SIZE("Asks for", "What it asks for; in an array, each task does"),
    LIMIT("Limit", "Its time limit"),
    PRIORITY("Priority", "The priority of a waiting job at the playhead"),
    SUBMITTED("Submitted", "When it was submitted"),
    NAME("Name", "The name that its user gave it"),
    NODES("Nodes", "Those that it holds, or is promised");

    private static final Comparator<String> BY_NUMBER =
            Comparator.comparingInt(JobColumn::leadingDigits).thenComparing(Comparator.naturalOrder());

    private final String title;
    private final String help;

    JobColumn(String title, String help) {
        this.title = title;
        this.help = help;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static JobColumn ofKey(String key) {
        return Stream.of(values())
                .filter(column -> column.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no column '" + key + "'; the columns are "
                        + Stream.of(values()).map(JobColumn::key).collect(Collectors.joining(", "))));
    }

    String title() {
        return title;
    }

    String help() {
        return help;
    }

    boolean numeric() {
        return this == PLACE || this == WAITED || this == LIMIT || this == PRIORITY;
    }

    /** Whether the largest is what one looks for, and so comes first. */
    boolean descends() {
        return this == WAITED || this == PRIORITY || this == SIZE || this == LIMIT;
    }

    /** Of a group, only its name, its counts and its longest wait. */
    String text(QueueRow row) {
        return row.fold().group() && this != JOB && this != STATE && this != WAITED
                ? ""
                : cell(row).toString();
    }

    /** A text, or a {@link Rows.Cell} that has another value for a spreadsheet. */
    Object cell(QueueRow row) {
        Job job = row.job();
        return switch (this) {
            case PLACE -> row.place() == 0 ? "" : row.place();
            case JOB -> new Rows.Cell(row.label(), row.id());
            case STATE -> row.state();
            case WAITED -> duration(row.waited());
            case START -> time(row, row.start());
            case FORECAST -> time(row, row.projected());
            case USER -> job.owner().user();
            case ACCOUNT -> job.owner().account();
            case QOS -> job.owner().qos();
            case PARTITION -> String.join(",", row.partitions());
            case SIZE -> Facts.size(row.moment(), job.request());
            case LIMIT -> duration(job.limit());
            case PRIORITY ->
                row.priority() == Times.NONE ? "" : new Rows.Cell(Phrases.count(row.priority()), row.priority());
            case SUBMITTED -> time(row, job.submit());
            case NAME -> job.name();
            case NODES -> row.moment().cluster().hostList(row.nodes());
        };
    }

    private static Object duration(long seconds) {
        return seconds == Times.NONE ? "" : new Rows.Cell(Durations.brief(seconds), seconds);
    }

    private static Object time(QueueRow row, long time) {
        TimeBase clock = row.moment().timeBase();
        return time == Times.NONE ? "" : new Rows.Cell(clock.brief(time), Rows.time(clock, time));
    }

    /** A row with no number here comes last, either way. */
    Comparator<QueueRow> order(boolean descending) {
        return switch (this) {
            case PLACE -> byNumber(row -> row.place() == 0 ? Times.NONE : row.place(), descending);
            case WAITED -> byNumber(QueueRow::waited, descending);
            case START -> byNumber(QueueRow::start, descending);
            case FORECAST -> byNumber(QueueRow::projected, descending);
            case LIMIT -> byNumber(row -> row.job().limit(), descending);
            case PRIORITY -> byNumber(QueueRow::priority, descending);
            case SUBMITTED -> byNumber(row -> row.job().submit(), descending);
            case NODES ->
                byNumber(row -> row.nodes().isEmpty() ? Times.NONE : row.nodes().first(), descending);
            case SIZE ->
                byNumber(row -> row.job().request().minNodes(), descending)
                        .thenComparing(byNumber(row -> row.job().request().cores(), descending));
            case JOB -> Comparator.comparing(row -> row.job().id(), descending ? BY_NUMBER.reversed() : BY_NUMBER);
            default ->
                Comparator.comparing(
                        this::text,
                        descending ? String.CASE_INSENSITIVE_ORDER.reversed() : String.CASE_INSENSITIVE_ORDER);
        };
    }

    private static Comparator<QueueRow> byNumber(ToLongFunction<QueueRow> number, boolean descending) {
        return Comparator.comparingLong(row -> {
            long value = number.applyAsLong(row);
            return value == Times.NONE ? Long.MAX_VALUE : descending ? -value : value;
        });
    }

    private static int leadingDigits(String id) {
        int digits = 0;
        while (digits < id.length() && Character.isDigit(id.charAt(digits))) {
            digits++;
        }
        return digits;
    }
}
