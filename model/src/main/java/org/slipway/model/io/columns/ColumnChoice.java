package org.slipway.model.io.columns;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.table.Table;
import org.slipway.model.message.BadInputException;

/** Which columns of a table hold what, as far as someone has said: {@code cores=width,run=took:s,priority=}. */
public record ColumnChoice(Map<Column, Pick> picks) {
    public static final ColumnChoice NONE = new ColumnChoice(Map.of());

    /**
     * One column.
     *
     * @param header its name, or its number from 1; empty if the table has no such column
     * @param unit of its plain numbers, or empty
     */
    public record Pick(String header, String unit) {
        boolean named() {
            return !Table.key(header).matches("\\d*");
        }
    }

    public ColumnChoice {
        picks = Collections.unmodifiableMap(new TreeMap<>(picks));
    }

    public static ColumnChoice parse(String text) {
        Map<Column, Pick> picks = new EnumMap<>(Column.class);
        for (String entry : StringUtils.split(text, ',')) {
            String[] sides = entry.split("=", 2);
            if (sides.length < 2) {
                throw new BadInputException(
                        "write '" + entry.strip() + "' as WHAT=COLUMN, as in cores=width,run=took:s");
            }
            Column column = column(sides[0].strip());
            if (picks.put(column, pick(column, sides[1])) != null) {
                throw new BadInputException(column.key() + " is given twice");
            }
        }
        return new ColumnChoice(picks);
    }

    private static Column column(String key) {
        return Stream.of(Column.values())
                .filter(column -> column.isCalled(Table.key(key)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("a column cannot hold '" + key + "'; it can hold "
                        + Stream.of(Column.values()).map(Column::key).collect(Collectors.joining(", "))));
    }

    private static Pick pick(Column column, String text) {
        String header = StringUtils.substringBeforeLast(text, ":").strip();
        String unit = StringUtils.substringAfterLast(text, ":").strip();
        if (unit.isEmpty()) {
            return new Pick(header, "");
        }
        String known = column.units().isEmpty() ? "it has none" : "write " + String.join(", ", column.units());
        return new Pick(
                header,
                column.unit(unit)
                        .orElseThrow(() -> new BadInputException(
                                "'" + unit + "' is not a unit of " + column.key() + "; " + known)));
    }

    public boolean isEmpty() {
        return picks.isEmpty();
    }

    /** The table that the choice is about, if a file that begins so has it. */
    public Optional<Table> table(String head) {
        List<String> names = picks.values().stream()
                .filter(Pick::named)
                .map(pick -> Table.key(pick.header()))
                .toList();
        if (names.isEmpty()) {
            return isEmpty() ? Optional.empty() : JobColumns.anyTable(head);
        }
        return Table.find(
                head, table -> !table.header().contains("=") && table.columns().containsAll(names));
    }
}
