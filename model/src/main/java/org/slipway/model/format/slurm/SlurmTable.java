package org.slipway.model.format.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slipway.model.format.text.Source;

/** The rows under a header, as {@code sshare -P}, {@code sacct -P}, {@code sacctmgr -P} and {@code sprio} print them. */
final class SlurmTable {
    /** Which command printed it, going by its header. */
    enum Kind {
        SHARES("Account", "User", "RawShares", "RawUsage"),
        PRIORITIES("JobID", "Priority", "Partition"),
        QUALITIES("Name", "Preempt", "PreemptMode"),
        HISTORY("Submit", "Start", "End");

        @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
        private final List<String> columns;

        Kind(String... columns) {
            this.columns = Stream.of(columns)
                    .map(column -> column.toLowerCase(Locale.ROOT))
                    .toList();
        }
    }

    /** One line's cells. The first of two columns with the same name is the one that is found. */
    record Row(List<String> header, List<String> cells) {
        /** With its leading spaces, which {@code sshare} indents by. */
        String raw(String column) {
            int index = header.indexOf(column.toLowerCase(Locale.ROOT));
            return index < 0 || index >= cells.size() ? "" : cells.get(index);
        }

        /** The first of some columns that has a value; empty if none has. */
        String text(String... columns) {
            return Stream.of(columns)
                    .map(column -> raw(column).strip())
                    .filter(text -> !text.isEmpty() && !text.equals("Unknown") && !text.equals("None"))
                    .findFirst()
                    .orElse("");
        }
    }

    private static final int LINES_BEFORE_HEADER = 5;

    private SlurmTable() {}

    static Optional<Kind> kindOf(String head) {
        return head.lines()
                .limit(LINES_BEFORE_HEADER)
                .flatMap(line -> Stream.of(Kind.values()).filter(kind -> isHeader(kind, line)))
                .findFirst();
    }

    private static boolean isHeader(Kind kind, String line) {
        return (line.contains("|") || kind == Kind.PRIORITIES)
                && cells(line.strip().toLowerCase(Locale.ROOT), line.contains("|"))
                        .containsAll(kind.columns);
    }

    private static List<String> cells(String line, boolean piped) {
        return List.of(piped ? line.split("\\|", -1) : line.strip().split("\\s+", -1));
    }

    static void forEachRow(Source source, Kind kind, Consumer<Row> handler) {
        List<String> header = new ArrayList<>();
        source.forEachLine((line, number) -> {
            boolean piped = line.contains("|");
            if (header.isEmpty() || line.isBlank()) {
                header.addAll(isHeader(kind, line) ? cells(line.strip().toLowerCase(Locale.ROOT), piped) : List.of());
            } else if (piped) {
                handler.accept(new Row(header, aligned(cells(line, true), header)));
            } else if (kind == Kind.PRIORITIES && Character.isDigit(line.strip().charAt(0))) {
                handler.accept(new Row(header, cells(line, false)));
            } else if (!line.strip().matches(".*[$#]( .*)?")) {
                throw new IllegalArgumentException("this is not a row of the table above; the file may be cut off");
            }
        });
    }

    /** A job's name may itself hold the separator. */
    private static List<String> aligned(List<String> cells, List<String> header) {
        int name = header.indexOf("jobname");
        int extra = cells.size() - header.size();
        if (extra < 0 || (extra > 0 && name < 0)) {
            throw new IllegalArgumentException("the row has " + cells.size() + " fields and the header " + header.size()
                    + (extra < 0 ? "; the file may be cut off" : ""));
        }
        return extra == 0
                ? cells
                : Stream.of(
                                cells.subList(0, name),
                                List.of(String.join("|", cells.subList(name, name + extra + 1))),
                                cells.subList(name + extra + 1, cells.size()))
                        .flatMap(List::stream)
                        .toList();
    }
}
