package org.slipway.model.io.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.text.BadRows;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.Location;

/** Cuts the lines under a table's header into rows, joining those that one row runs over. */
public final class RowReader {
    /** A table without this column has it from the title that is printed above each cluster's rows. */
    public static final String CLUSTER = "cluster";

    private static final String TITLE = "CLUSTER: ";
    private static final int LINES_OF_A_ROW = 200;
    private static final Pattern FILLER = Pattern.compile("[\\s,;|\"=-]*|CLUSTER: \\S+");
    private static final Pattern PROMPT =
            Pattern.compile("(?:\\S+@\\S+|\\[.*]|\\S*sh\\S*)?\\h?[$#%](?: [a-z][^|,;]*)?\\s*");

    private record Line(String text, int number) {}

    private final Table table;
    private final List<String> columns;
    private final Layout layout;
    private final Source source;
    private final Notes warnings;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<Line> open = new ArrayList<>();
    private @Nullable BadRows badRows;
    private boolean exact;
    private boolean underHeader;
    private String cluster = "";
    private Optional<PaddedColumns> padded = Optional.empty();

    public RowReader(Table table, Source source, Notes warnings) {
        this.table = table;
        this.source = source;
        this.warnings = warnings;
        columns = table.columns();
        layout = table.layout();
        underHeader = table.header().isEmpty();
    }

    /** For a history. In a queue, a job that is lost would move the others. */
    public RowReader skippingBadRows() {
        badRows = new BadRows(warnings);
        return this;
    }

    /** For a table whose writer quotes its separators, so that a row with a cell too many is wrong. */
    public RowReader exact() {
        exact = ",;\t".indexOf(layout.separator()) >= 0;
        return this;
    }

    public void forEach(Consumer<Row> handler) {
        source.forEachLine((raw, number) -> take(new Line(Table.unquoted(raw), number), handler));
        while (!open.isEmpty()) {
            giveUpFirstLine("the row that begins here never ends; the file may be cut off", handler);
        }
        if (badRows != null) {
            badRows.finish();
        }
    }

    private void take(Line line, Consumer<Row> handler) {
        if (!underHeader || (open.isEmpty() && (table.isHeader(line.text()) || isFiller(line.text())))) {
            passOver(line.text());
            return;
        }
        if (!open.isEmpty()
                && layout.separator() == '|'
                && aligned(cells(line.text())).isPresent()) {
            // This row is whole, and must not vanish into the name of a short one.
            giveUpFirstLine(misfit(cells(openText())), handler);
            take(line, handler);
            return;
        }
        open.add(line);
        String text = openText();
        if (layout.unfinished(text) && open.size() < LINES_OF_A_ROW) {
            return;
        }
        List<String> cells = padded.flatMap(widths -> widths.cells(text))
                .filter(all -> Alignment.fits(columns, all, layout))
                .orElseGet(() -> cells(text));
        Optional<List<String>> aligned = aligned(cells);
        if (aligned.isPresent()) {
            deliver(aligned.get(), handler);
        } else if (open.size() == 1 && isSkipped(line, cells)) {
            open.clear();
        } else if (!goesOn(cells)) {
            giveUpFirstLine(misfit(cells), handler);
        }
    }

    private static boolean isFiller(String line) {
        boolean beginsWithId = !line.isEmpty() && Character.isDigit(line.charAt(0));
        return (!beginsWithId && FILLER.matcher(line).matches())
                || (Table.hasPromptSign(line) && PROMPT.matcher(line).matches());
    }

    private void passOver(String line) {
        if (line.startsWith(TITLE)) {
            cluster = line.substring(TITLE.length()).strip();
        } else if (table.isHeader(line)) {
            underHeader = true;
            padded = layout.spaced() && layout.starts().isEmpty() ? PaddedColumns.under(line) : Optional.empty();
        }
    }

    private String openText() {
        return open.size() == 1
                ? open.get(0).text()
                : open.stream().map(Line::text).collect(Collectors.joining("\n"));
    }

    /** None if the quote marks do not pair up. */
    private List<String> cells(String text) {
        return layout.unquotedCells(text).orElse(List.of());
    }

    private Optional<List<String>> aligned(List<String> cells) {
        if (!exact) {
            return Alignment.of(columns, cells, layout);
        }
        return Optional.of(cells).filter(all -> all.size() == columns.size());
    }

    private void deliver(List<String> cells, Consumer<Row> handler) {
        int number = open.get(0).number();
        open.clear();
        List<String> all = cluster.isEmpty()
                ? cells
                : Stream.concat(cells.stream(), Stream.of(cluster)).toList();
        Row row = new Row(this::place, all, new Location(source.name(), number));
        if (badRows == null) {
            row.at().run(() -> handler.accept(row));
        } else {
            badRows.attempt(source, number, () -> handler.accept(row));
        }
    }

    private int place(String name) {
        Integer place = places.get(name);
        if (place == null) {
            place = columns.indexOf(Table.key(name));
            places.put(name, place);
        }
        return place < 0 && !cluster.isEmpty() && name.equals(CLUSTER) ? columns.size() : place;
    }

    private boolean isSkipped(Line line, List<String> cells) {
        String at = source.name() + ":" + line.number();
        if ((cells.size() == 1 || layout.spaced()) && line.text().chars().noneMatch(Character::isDigit)) {
            warnings.add("Skipped, because they are not rows of the table, lines", at);
            return true;
        }
        if (!exact && !cells.isEmpty() && Alignment.endsRow(columns, cells, layout)) {
            warnings.add("Skipped, because they are the ends of rows whose beginnings are lost, lines", at);
            return true;
        }
        return false;
    }

    /** A name, or the script of --wrap, is printed with its line breaks. */
    private boolean goesOn(List<String> cells) {
        return layout.separator() == '|'
                && table.has("submitline", "jobname", "comment")
                && cells.size() < columns.size()
                && open.size() < LINES_OF_A_ROW;
    }

    /** The lines that were taken to continue it may be rows of their own. */
    private void giveUpFirstLine(String cause, Consumer<Row> handler) {
        Location at = new Location(source.name(), open.get(0).number());
        if (badRows == null) {
            throw at.bad(cause);
        }
        badRows.add(at, at.bad(cause));
        List<Line> rest = List.copyOf(open.subList(1, open.size()));
        open.clear();
        rest.forEach(line -> take(line, handler));
    }

    private String misfit(List<String> cells) {
        if (cells.isEmpty() || layout.unfinished(open.get(0).text())) {
            return "the quote marks of this row do not pair up";
        }
        String advice = cells.size() < columns.size()
                ? "the file may be cut off"
                : "put a value that holds the separator in quote marks";
        return cells.size() == columns.size()
                ? "the row's values do not fit the columns " + String.join(", ", columns)
                : "the row has " + cells.size() + " fields and the header " + columns.size() + "; " + advice;
    }
}
