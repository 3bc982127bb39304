package org.slipway.model.io.columns;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** The header of a table of jobs, and what each column holds: as chosen, else as in a published trace, else by its name. */
public final class JobColumns {
    private static final int SAMPLED_ROWS = 200;
    private static final Pattern INSTANT =
            Pattern.compile("\\d{10}(\\d{3}|\\.\\d+)?|\\d{1,4}([-/.])\\w+\\2\\d+([ T].*)?");

    private final Table table;
    private final String head;
    private final List<String> names;
    private final List<List<String>> sample;
    private final Map<Column, Integer> places = new EnumMap<>(Column.class);
    private final Map<Column, String> units = new EnumMap<>(Column.class);
    private final Set<Column> settled = EnumSet.noneOf(Column.class);
    private final List<String> absent = new ArrayList<>();

    /** {@code head} is the beginning of the file, or empty if only the names matter. */
    public JobColumns(Table table, String head, ColumnChoice choice) {
        this.table = table;
        this.head = head;
        names = table.names();
        sample = table.sample(head, SAMPLED_ROWS);
        choice.picks().forEach((column, pick) -> {
            settled.add(column);
            if (!take(column, pick) && !pick.header().isEmpty()) {
                absent.add(pick.header());
            }
        });
        PublishedTrace.of(table).ifPresent(trace -> trace.columns().picks().forEach(this::takeUnlessSettled));
        for (Column column : Column.values()) {
            IntStream.range(0, names.size())
                    .filter(place -> !places.containsValue(place)
                            && column.isCalled(table.columns().get(place)))
                    .findFirst()
                    .ifPresent(
                            place -> takeUnlessSettled(column, new ColumnChoice.Pick(Integer.toString(place + 1), "")));
        }
    }

    /** The first lines that are cut alike by commas, semicolons or tabs, under one of words. */
    public static Optional<Table> anyTable(String head) {
        return Table.find(
                head,
                table -> ",;\t".indexOf(table.layout().separator()) >= 0
                        && !table.header().contains("=")
                        && table.names().stream()
                                                .filter(name -> name.matches("\\P{N}*\\p{L}.*"))
                                                .count()
                                        * 2
                                > Math.max(2, table.columns().size())
                        && table.sample(head, 3).stream()
                                .flatMap(List::stream)
                                .anyMatch(cell -> cell.matches("\\d.*")));
    }

    private void takeUnlessSettled(Column column, ColumnChoice.Pick pick) {
        boolean free = !settled.contains(column) && !places.containsValue(place(pick));
        if (free && (take(column, pick) || pick.header().isEmpty())) {
            settled.add(column);
        }
    }

    private boolean take(Column column, ColumnChoice.Pick pick) {
        int place = place(pick);
        if (place >= 0) {
            places.put(column, place);
            units.put(column, pick.unit().isEmpty() ? column.unitIn(names.get(place)) : pick.unit());
        }
        return place >= 0;
    }

    private int place(ColumnChoice.Pick pick) {
        if (pick.header().matches("\\d{1,4}")) {
            return Integer.parseInt(pick.header()) <= names.size() ? Integer.parseInt(pick.header()) - 1 : -1;
        }
        int exact = pick.header().isEmpty() ? -1 : names.indexOf(pick.header());
        return exact >= 0 || !pick.named() ? exact : table.columns().indexOf(Table.key(pick.header()));
    }

    public JobColumns with(ColumnChoice choice) {
        return new JobColumns(table, head, choice);
    }

    /** As they are written. */
    public List<String> names() {
        return names;
    }

    public boolean has(Column column) {
        return places.containsKey(column);
    }

    /** From 0, or -1. */
    public int place(Column column) {
        return places.getOrDefault(column, -1);
    }

    /** Empty if nothing states it. */
    public String unit(Column column) {
        return units.getOrDefault(column, "");
    }

    /** The first rows, each with a cell for every column. */
    public List<List<String>> sample() {
        return sample;
    }

    public String name(Column column) {
        return names.get(place(column));
    }

    public List<String> unused() {
        return unusedPlaces()
                .mapToObj(names::get)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private IntStream unusedPlaces() {
        return IntStream.range(0, names.size()).filter(place -> !places.containsValue(place));
    }

    public boolean hasSizeAndLength() {
        return hasSize() && hasLength();
    }

    private boolean hasSize() {
        return has(Column.NODES) || has(Column.CORES) || has(Column.GPUS);
    }

    private boolean hasLength() {
        return has(Column.LIMIT) || has(Column.RUN) || (has(Column.START) && has(Column.END));
    }

    /** A table may have no times at all. One that has some under another name must say whether the jobs arrive at them. */
    private boolean hidesArrival() {
        return !settled.contains(Column.SUBMIT)
                && !sample.isEmpty()
                && unusedPlaces()
                        .anyMatch(place -> INSTANT.matcher(
                                        sample.get(0).get(place).strip())
                                .matches());
    }

    /** What is needed and was not found, as a clause; empty if the jobs can be read. */
    public Optional<String> lack() {
        if (!absent.isEmpty()) {
            return Optional.of("there is no column '" + absent.get(0) + "'");
        }
        List<String> needs = new ArrayList<>();
        if (!hasSize()) {
            needs.add("size (cores, nodes or gpus)");
        }
        if (!hasLength()) {
            needs.add("length (limit, run, or start and end)");
        }
        if (hidesArrival()) {
            needs.add("arrival (submit)");
        }
        return needs.isEmpty()
                ? Optional.empty()
                : Optional.of("no column is known to hold the jobs' " + String.join(" or ", needs));
    }

    /** Refuses a file whose jobs cannot be read, listing its header. */
    public void require(Source source) {
        lack().ifPresent(lack -> {
            long before = source.head()
                    .lines()
                    .takeWhile(line -> !table.isHeader(Table.unquoted(line)))
                    .count();
            BadInputException refusal = source.at((int) before + 1)
                    .bad(lack + "; the header has " + String.join(", ", names)
                            + "; say which is which, as in --columns cores=NAME,run=NAME:s,submit=NAME");
            refusal.initCause(new Lacking(this));
            throw refusal;
        });
    }

    /** The header that an input was refused for, so that a form can ask about it. */
    public static Optional<JobColumns> lackingIn(BadInputException refusal) {
        return refusal.getCause() instanceof Lacking lacking ? Optional.of(lacking.columns) : Optional.empty();
    }

    private static final class Lacking extends Exception {
        private static final long serialVersionUID = 1;
        private final transient JobColumns columns;

        Lacking(JobColumns columns) {
            this.columns = columns;
        }
    }
}
