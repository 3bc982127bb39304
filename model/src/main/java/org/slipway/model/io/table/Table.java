package org.slipway.model.io.table;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;

/**
 * Rows under a header. Titles, prompts, blank rows and mail quote marks around them make no difference, and no other
 * line is passed over in silence.
 *
 * @param columns as {@link #key} spells them
 * @param header the line that names them; empty if they were inferred
 */
public record Table(List<String> columns, Layout layout, String header) {
    private static final int LINES_BEFORE_HEADER = 20;
    private static final Pattern NO_LETTER = Pattern.compile("[^a-z0-9]");

    /** A column's name without its case, spaces or marks: {@code TIME_LIMIT} and {@code Time limit} are one. */
    public static String key(String name) {
        return NO_LETTER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** The table whose header is the first of some opening lines to have the wanted columns. */
    public static Optional<Table> find(String head, Predicate<Table> wanted) {
        Stream<String> filled = head.lines().map(Table::unquoted).filter(line -> !line.isBlank());
        List<String> lines = filled.limit(LINES_BEFORE_HEADER + 1L).toList();
        for (int i = 0; i < Math.min(LINES_BEFORE_HEADER, lines.size()); i++) {
            String next = i + 1 < lines.size() ? lines.get(i + 1) : "";
            Optional<Table> found = headedBy(lines.get(i), wanted);
            if (found.isPresent()) {
                return found.map(table -> table.ruledBy(next));
            }
        }
        return Optional.empty();
    }

    /** Dashes under each name fix where the columns begin. */
    private Table ruledBy(String line) {
        boolean rule =
                layout.spaced() && line.matches("[ -]+") && line.strip().split(" +", -1).length == columns.size();
        return rule ? new Table(columns, layout.ruledBy(line), header) : this;
    }

    public static Optional<Table> headedBy(String line, Predicate<Table> wanted) {
        return Layout.candidates(line)
                .map(layout ->
                        new Table(layout.names(line).stream().map(Table::key).toList(), layout, line))
                .filter(wanted)
                .findFirst();
    }

    /** Without the marks that mail puts before a line. */
    public static String unquoted(String line) {
        String spaced = line.replace('\u00a0', ' ');
        return spaced.startsWith(">") ? spaced.replaceFirst("^(?:> ?)++", "") : spaced;
    }

    public boolean isHeader(String line) {
        return line.strip().equals(header.strip());
    }

    public boolean has(String... names) {
        return Stream.of(names).anyMatch(columns::contains);
    }

    /** The columns' names as they are written. */
    public List<String> names() {
        List<String> written = layout.names(header);
        return written.size() == columns.size()
                ? written.stream().map(String::strip).toList()
                : columns;
    }

    /** The first rows of a file that begins so, leaving out those that have not a cell for each column. */
    public List<List<String>> sample(String head, int most) {
        return head.lines()
                .map(Table::unquoted)
                .dropWhile(line -> !isHeader(line))
                .skip(1)
                .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                .limit(most)
                .flatMap(line -> layout.unquotedCells(line).stream())
                .filter(cells -> cells.size() == columns.size())
                .toList();
    }

    /** A row that cannot be read refuses the file. */
    public void forEachRow(Source source, Notes warnings, Consumer<Row> handler) {
        new RowReader(this, source, warnings).forEach(handler);
    }

    /** Whether a line has one of the signs that end a shell's prompt. */
    public static boolean hasPromptSign(String line) {
        return line.indexOf('$') >= 0 || line.indexOf('#') >= 0 || line.indexOf('%') >= 0;
    }
}
