package org.slipway.model.io.table;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.message.BadInputException;

/**
 * How a table's lines are cut into cells.
 *
 * @param separator a space stands for any run of them
 * @param starts where the columns begin, if a rule of dashes under the header fixes that
 */
public record Layout(char separator, List<Integer> starts) {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    /** Apart, so that only a file with quote marks pays for loading the library. */
    private static final class Quoted {
        static final CsvMapper CSV = new CsvMapper();
    }

    /** Those that a line could be a header in, the likeliest first. */
    static Stream<Layout> candidates(String line) {
        return "\u001f|\t;, "
                .chars()
                .filter(separator -> line.indexOf(separator) >= 0)
                .mapToObj(separator -> new Layout((char) separator, List.of()));
    }

    Layout ruledBy(String dashes) {
        return new Layout(
                separator, Patterns.all("-+", dashes).map(MatchResult::start).toList());
    }

    boolean spaced() {
        return separator == ' ';
    }

    /** Whether a quoted cell goes on in the next line. */
    boolean unfinished(String line) {
        return quoted(line) && line.chars().filter(c -> c == '"').count() % 2 == 1;
    }

    /** Slurm's own separators come with no quoting, unless a spreadsheet has quoted every cell. */
    private boolean quoted(String line) {
        return line.indexOf('"') >= 0
                && (line.startsWith("\"") || (",;\t".indexOf(separator) >= 0 && line.contains(separator + "\"")));
    }

    List<String> cells(String line) {
        if (!starts.isEmpty() && line.indexOf('\t') >= 0) {
            // A script has rewritten the rows, and left the header as it was printed.
            return List.of(StringUtils.splitPreserveAllTokens(line, '\t'));
        }
        if (!starts.isEmpty()) {
            IntUnaryOperator start = column -> column < starts.size() ? starts.get(column) : line.length();
            return IntStream.range(0, starts.size())
                    .mapToObj(i -> StringUtils.substring(line, start.applyAsInt(i), start.applyAsInt(i + 1)))
                    .toList();
        }
        if (spaced()) {
            return List.of(SPACES.split(line.strip()));
        }
        if (!quoted(line)) {
            return line.isEmpty() ? List.of() : split(line);
        }
        try {
            return List.of(Quoted.CSV
                    .readerFor(String[].class)
                    .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                    .<String[]>readValue(line));
        } catch (IOException e) {
            throw new BadInputException("the quote marks of this row do not pair up", e);
        }
    }

    /** Empty if its quote marks do not pair up. */
    Optional<List<String>> unquotedCells(String line) {
        try {
            return Optional.of(cells(line));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    /** The cells of a header, in which a quoted name may hold the separator. */
    List<String> names(String line) {
        String bare = line.replace("\"", "");
        return unquotedCells(spaced() ? bare : line)
                .filter(cells -> cells.size() > 1)
                .orElseGet(() -> cells(bare));
    }

    private List<String> split(String line) {
        List<String> cells = new ArrayList<>(16);
        int from = 0;
        for (int to = line.indexOf(separator); to >= 0; to = line.indexOf(separator, from)) {
            cells.add(line.substring(from, to));
            from = to + 1;
        }
        cells.add(line.substring(from));
        return cells;
    }
}
