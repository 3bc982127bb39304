package org.slipway.model.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.text.Patterns;

/**
 * Columns that are padded on the right to fixed widths, with nothing between them. A cell that fills its column touches
 * the next, and an empty one leaves no word, so only the header tells where each begins.
 */
record PaddedColumns(List<Integer> starts) {
    /** Empty unless most names are followed by padding. */
    static Optional<PaddedColumns> under(String header) {
        List<Integer> starts =
                Patterns.all("\\S+", header).map(MatchResult::start).toList();
        long padded = starts.stream()
                .skip(1)
                .filter(start -> header.startsWith("  ", start - 2))
                .count();
        return 2 * padded >= starts.size() ? Optional.of(new PaddedColumns(starts)) : Optional.empty();
    }

    /** Empty if the row does not keep to the widths, as when its cells are aligned to the right. */
    Optional<List<String>> cells(String row) {
        if (!StringUtils.left(row, starts.get(0)).isBlank()) {
            return Optional.empty();
        }
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            boolean last = i == starts.size() - 1;
            String cell = StringUtils.substring(row, starts.get(i), last ? row.length() : starts.get(i + 1));
            String text = cell.stripTrailing();
            if (text.startsWith(" ") || (!last && text.contains("  "))) {
                return Optional.empty();
            }
            cells.add(text);
        }
        return Optional.of(cells);
    }
}
