package org.slipway.model.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.io.text.Names;

/**
 * Shares out the cells of a row that has too many or too few, because a name holds the separator or a cell between
 * spaces is empty. Free text takes up the difference, so that every id, time and count lands in its own column.
 */
record Alignment(List<String> columns, List<String> cells, Layout layout) {
    private static final int MOST_EXTRA = 200;
    private static final int NEVER = Integer.MAX_VALUE / 2;
    private static final Set<String> FREE = Names.of("""
            jobname name constraints features comment admincomment systemcomment submitline workdir command extra
            reason nodelistreason""");
    private static final Map<String, Pattern> TYPED = Stream.of(
                    "jobid jobidraw=\\d\\S*",
                    "submit eligible start end submittime starttime endtime=\\d.*|(?i)Unknown|None|N/A",
                    "nnodes ncpus alloccpus reqcpus nodes cpus priority uid gid=(\\d\\S*)?",
                    "suspended reserved planned systemcpu usercpu totalcpu cputime=[\\d:.-]*|INVALID",
                    "elapsedraw cputimeraw associd dbindex=\\d*",
                    "time elapsed timelimit timelimi timeleft=([\\d:-]+|(?i)UNLIMITED|infinite|INVALID|NOT_SET|Partition_.*|N/A)?",
                    "exitcode=\\d+:\\d+",
                    "st=[A-Z]{1,3}",
                    "state=[A-Za-z][\\w +*~#!%$@^/-]*",
                    "nodelistreason=\\(.*\\)?|\\S*")
            .flatMap(rule -> Stream.of(rule.split("=", 2)[0].split(" ", -1))
                    .map(column -> Map.entry(column, Pattern.compile(rule.split("=", 2)[1]))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    /** One cell for each column; empty if there is no way. */
    static Optional<List<String>> of(List<String> columns, List<String> cells, Layout layout) {
        boolean loose = layout.spaced() && layout.starts().isEmpty();
        Alignment alignment = new Alignment(columns, cells, layout);
        if (cells.size() == columns.size() && (!loose || alignment.fits(0))) {
            return Optional.of(cells);
        }
        return (cells.size() < columns.size() && !loose) || cells.size() > columns.size() + MOST_EXTRA
                ? Optional.empty()
                : alignment.cheapest();
    }

    /** Whether there is a cell for each column, and each suits its own. */
    static boolean fits(List<String> columns, List<String> cells, Layout layout) {
        return cells.size() == columns.size() && new Alignment(columns, cells, layout).fits(0);
    }

    /** Whether some cells are plainly the last ones of a row: they fit there, times among them, and not at its start. */
    static boolean endsRow(List<String> columns, List<String> cells, Layout layout) {
        Alignment alignment = new Alignment(columns, cells, layout);
        int lost = columns.size() - cells.size();

        return lost > 0
                && columns.subList(lost, columns.size()).contains("submit")
                && alignment.fits(lost)
                && !alignment.fits(0);
    }

    /** Whether each cell suits the column that is so many to its right. */
    private boolean fits(int shift) {
        return IntStream.range(0, cells.size()).allMatch(cell -> cost(cell + shift, cell, 1) == 0);
    }

    private String text(int from, int count) {
        return String.join(String.valueOf(layout.separator()), cells.subList(from, from + count));
    }

    /** Of giving a column some cells. */
    private int cost(int column, int from, int count) {
        String name = columns.get(column);
        Pattern type = TYPED.get(name);
        boolean free = FREE.contains(name);
        if ((count > 1 && !free)
                || (count == 0 && !(layout.spaced() && (free || type == null || name.equals("nodelist"))))
                || (type != null && !type.matcher(text(from, count).strip()).matches())) {
            return NEVER;
        }
        return count == 1
                ? 0
                : count == 0 ? (name.matches("nodelist.*|tres|reason") ? 2 : 3) : name.endsWith("name") ? 1 : 2;
    }

    private Optional<List<String>> cheapest() {
        int[][] costs = new int[columns.size() + 1][cells.size() + 1];
        int[][] counts = new int[columns.size()][cells.size() + 1];
        Stream.of(costs).forEach(row -> Arrays.fill(row, NEVER));
        costs[columns.size()][cells.size()] = 0;
        for (int column = columns.size() - 1; column >= 0; column--) {
            for (int from = 0; from <= cells.size(); from++) {
                int most = Math.min(cells.size() - from, FREE.contains(columns.get(column)) ? MOST_EXTRA : 1);
                for (int count = 0; count <= most; count++) {
                    int rest = costs[column + 1][from + count];
                    int total = rest == NEVER ? NEVER : rest + cost(column, from, count);
                    if (total < costs[column][from]) {
                        costs[column][from] = total;
                        counts[column][from] = count;
                    }
                }
            }
        }
        List<String> aligned = new ArrayList<>();
        for (int from = 0;
                costs[0][0] < NEVER && aligned.size() < columns.size();
                from += counts[aligned.size() - 1][from]) {
            aligned.add(text(from, counts[aligned.size()][from]));
        }
        return aligned.isEmpty() ? Optional.empty() : Optional.of(aligned);
    }
}
