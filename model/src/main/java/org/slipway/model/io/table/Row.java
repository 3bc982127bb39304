package org.slipway.model.io.table;

import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.slipway.model.message.Location;

/**
 * One row's cells.
 *
 * @param index finds a column by its name, or gives -1
 */
public record Row(ToIntFunction<String> index, List<String> cells, Location at) {
    private static final Set<String> ABSENT = Set.of("Unknown", "None", "N/A", "n/a", "(null)", "None assigned");
    private static final int LONGEST_ABSENT =
            ABSENT.stream().mapToInt(String::length).reduce(0, Math::max);

    /** With its leading spaces, which {@code sshare} indents by. */
    public String raw(String column) {
        int place = index.applyAsInt(column);
        return place < 0 ? "" : cells.get(place);
    }

    /** The first of some columns that has a value; empty if none has. */
    public String text(String... columns) {
        for (String column : columns) {
            String text = raw(column).strip();
            if (!text.isEmpty() && (text.length() > LONGEST_ABSENT || !ABSENT.contains(text))) {
                return text;
            }
        }
        return "";
    }
}
