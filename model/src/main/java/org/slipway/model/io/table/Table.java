package org.slipway.model.io.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/**
 * Rows under a header. Titles, prompts, blank rows and mail quote marks around them make no difference, and no other
 * line is passed over in silence.
 *
 * @param columns as {@link #key} spells them
 * @param header the line that names them; empty if they were inferred
 */
public record Table(List<String> columns, Layout layout, String header) {
    private static final int LINES_BEFORE_HEADER = 20;
    private static final int LINES_OF_A_ROW = 200;
    private static final Pattern NO_LETTER = Pattern.compile("[^a-z0-9]");
    private static final Pattern STEP = Pattern.compile("^[\\d_+]++\\.\\w++[| ]");
    private static final Pattern FILLER = Pattern.compile(
            "[\\s,;|\"=-]*|CLUSTER: \\S+|(?:\\S+@\\S+|\\[.*]|\\S*sh\\S*)?\\h?[$#%](?: [a-z][^|,;]*)?\\s*");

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
        String bare = line.replace("\"", "");
        return Layout.candidates(line)
                .map(layout ->
                        new Table(layout.cells(bare).stream().map(Table::key).toList(), layout, line.strip()))
                .filter(wanted)
                .findFirst();
    }

    /** Without the marks that mail puts before a line. */
    public static String unquoted(String line) {
        String spaced = line.replace('\u00a0', ' ');
        return spaced.startsWith(">") ? spaced.replaceFirst("^(?:> ?)++", "") : spaced;
    }

    public boolean has(String... names) {
        return Stream.of(names).anyMatch(columns::contains);
    }

    public void forEachRow(Source source, Notes warnings, Consumer<Row> handler) {
        Map<String, Integer> places = new HashMap<>();
        ToIntFunction<String> index = name -> places.computeIfAbsent(name, any -> columns.indexOf(key(name)));
        List<String> open = new ArrayList<>();
        int[] first = {header.isEmpty() ? 0 : -1};
        source.forEachRow(STEP.asPredicate().negate(), (raw, number) -> {
            String line = unquoted(raw);
            if (first[0] < 0
                    || (open.isEmpty()
                            && (line.strip().equals(header)
                                    || FILLER.matcher(line).matches()))) {
                first[0] = line.strip().equals(header) ? 0 : first[0];
                return;
            }
            if (!open.isEmpty()
                    && layout.separator() == '|'
                    && Alignment.of(columns, layout.cells(line), layout).isPresent()) {
                // This row is whole, and must not vanish into the name of a short one.
                throw misfit(
                        source, first[0], layout.cells(String.join("\n", open)).size());
            }
            first[0] = open.isEmpty() ? number : first[0];
            open.add(line);
            String text = open.size() == 1 ? line : String.join("\n", open);
            if (layout.unfinished(text) && open.size() < LINES_OF_A_ROW) {
                return;
            }
            List<String> cells = layout.cells(text);
            Optional<List<String>> aligned = Alignment.of(columns, cells, layout);
            if (aligned.isPresent()) {
                handler.accept(new Row(index, aligned.get(), new Location(source.name(), first[0])));
            } else if (open.size() == 1
                    && (cells.size() == 1 || layout.spaced())
                    && text.chars().noneMatch(Character::isDigit)) {
                warnings.add("Skipped, because they are not rows of the table, lines", source.name() + ":" + number);
            } else if (open.size() == 1 && Alignment.endsRow(columns, cells, layout)) {
                warnings.add(
                        "Skipped, because they are the ends of rows whose beginnings are lost, lines",
                        source.name() + ":" + number);
            } else if (layout.separator() == '|'
                    && has("submitline", "jobname", "comment")
                    && cells.size() < columns.size()
                    && open.size() < LINES_OF_A_ROW) {
                // A name, or the script of --wrap, is printed with its line breaks.
                return;
            } else {
                throw misfit(source, first[0], cells.size());
            }
            open.clear();
        });
        if (!open.isEmpty()) {
            throw new BadInputException(
                    source.name(), first[0], "the row that begins here never ends; the file may be cut off");
        }
    }

    private BadInputException misfit(Source source, int line, int cells) {
        String advice = cells < columns.size()
                ? "the file may be cut off"
                : "put a value that holds the separator in quote marks";
        String cause = cells == columns.size()
                ? "the row's values do not fit the columns " + String.join(", ", columns)
                : "the row has " + cells + " fields and the header " + columns.size() + "; " + advice;
        return new BadInputException(source.name(), line, cause);
    }
}
