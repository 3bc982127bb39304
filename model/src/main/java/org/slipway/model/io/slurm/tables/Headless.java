package org.slipway.model.io.slurm.tables;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.io.table.Layout;
import org.slipway.model.io.table.Table;

/** Infers the columns of a table that was printed with no header, from the look of its first row. */
final class Headless {
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}|Unknown|None";
    private static final String SPAN = "(\\d+-)?\\d+:\\d\\d(:\\d\\d)?|UNLIMITED|Partition_Limit";
    private static final String JOB_STATE =
            "COMPLETED|FAILED|TIMEOUT|CANCELLED.*|NODE_FAIL|RUNNING|PENDING|OUT_OF_MEMORY|PREEMPTED|REQUEUED";
    private static final String NODE_STATE =
            "(?i:idle|alloc|allocated|mix|mixed|down|drain|drained|draining|drng|fail|failing|comp|completing|resv|reserved|maint|unk|unknown|plnd|planned|futr|future|inval)[*~#!%$@^+-]?";

    private Headless() {}

    static Optional<Table> infer(String head) {
        Predicate<String> filler = line -> line.isBlank() || line.matches(".{0,80}[$#] s\\w+ .*");
        Stream<String> rows = head.lines().map(Table::unquoted).filter(filler.negate());
        String row = rows.findFirst().orElse("").strip();
        if (row.matches("\\d\\S* +\\S+ .* (PD|R|CG|CF|S) +[\\d:-]+ +\\d+ .*")) {
            return table("jobid partition name user st time nodes nodelistreason", ' ');
        }
        if (row.matches("\\S+ +(up|down|drain|inact) +\\S+ +\\d+ +\\S+( +\\S+)?")) {
            return table("partition avail timelimit nodes state nodelist", ' ');
        }
        if (row.matches("\\S+ +\\d+ +\\S+ +" + NODE_STATE)) {
            return table("nodelist nodes partition state", ' ');
        }
        Matcher pair = Pattern.compile("[A-Za-z]\\S*([,|; ]) *" + NODE_STATE).matcher(row);
        if (pair.matches()) {
            return table("nodelist state", pair.group(1).charAt(0));
        }
        return row.matches("\\d[^|]*\\|.*") ? accounting(List.of(row.split("\\|", -1))) : Optional.empty();
    }

    private static Optional<Table> table(String columns, char separator) {
        return Optional.of(new Table(List.of(columns.split(" ", -1)), new Layout(separator, List.of()), ""));
    }

    /** Sites keep the order of sacct's usual lists: the times in a row, the nodes before the cores, the limit after the run time. */
    private static Optional<Table> accounting(List<String> cells) {
        Function<String, int[]> like = pattern -> IntStream.range(0, cells.size())
                .filter(i -> cells.get(i).matches(pattern))
                .toArray();
        int[] times = like.apply(TIME);
        if (times.length < 3) {
            return Optional.empty();
        }
        String[] names = new String[cells.size()];
        Arrays.fill(names, "");
        BiConsumer<String, int[]> last =
                (name, places) -> IntStream.of(places).max().ifPresent(place -> names[place] = name);
        names[0] = "jobid";
        names[times[0]] = "submit";
        names[times[times.length - 2]] = "start";
        last.accept("end", times);
        last.accept("state", like.apply(JOB_STATE));
        last.accept("alloctres", like.apply("(.*,)?cpu=.*"));
        int[] spans = like.apply(SPAN);
        last.accept(spans.length > 1 ? "timelimit" : "elapsed", spans);
        int[] counts = IntStream.of(like.apply("\\d+"))
                .filter(place -> place > times[times.length - 1])
                .toArray();
        if (counts.length > 1) {
            names[counts[0]] = "nnodes";
            names[counts[1]] = "ncpus";
        }
        // The list that XDMoD asks for, with or without its qos: a gid and a uid before the times, the hosts and the
        // name last.
        if (times[0] >= 10
                && cells.get(times[0] - 1).matches("\\d+")
                && cells.get(times[0] - 3).matches("\\d+")
                && names[names.length - 3].equals("timelimit")) {
            names[3] = "partition";
            names[times[0] - 5] = "account";
            names[times[0] - 2] = "user";
            names[names.length - 2] = "nodelist";
            names[names.length - 1] = "jobname";
        }
        return table(String.join(" ", names), '|');
    }
}
