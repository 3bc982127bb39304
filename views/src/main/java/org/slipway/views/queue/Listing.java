package org.slipway.views.queue;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.explain.Marks;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;

/**
 * The jobs of one moment that answer a query. It can be made on any thread.
 *
 * @param jobs all that match, in order, whatever is folded away
 * @param lines what the table shows
 * @param blank the columns in which no job of the scenario has anything
 */
record Listing(Query query, List<QueueRow> jobs, List<QueueRow> lines, String summary, Set<JobColumn> blank) {
    /** What to list. The keys in {@code opened} are of the groups and arrays whose rows are shown. */
    record Query(
            QueueModel.Scope scope,
            String words,
            QueueModel.Grouping grouping,
            QueueModel.Order order,
            Set<String> opened) {}

    static Listing of(Input input, Moment moment, Query query) {
        JobFilter filter = new JobFilter(query.words());
        List<QueueRow> jobs = inScope(input, moment, filter.scope().orElse(query.scope()))
                .filter(filter.on(moment.cluster()))
                .sorted(query.order().column().order(query.order().descending()))
                .toList();
        long tasks = jobs.stream()
                .filter(row -> row.phase() == QueueRow.Phase.WAITING)
                .mapToLong(QueueRow::tasks)
                .sum();
        boolean arrays = jobs.stream().anyMatch(row -> row.phase() == QueueRow.Phase.WAITING && row.tasks() > 1);
        String summary = count(jobs, arrays ? " waiting (" + Phrases.count(tasks, "task") + ")" : " waiting");
        return new Listing(query, jobs, Outline.of(jobs, query.grouping(), query.opened()), summary, blank(moment));
    }

    /** The queue in its order, then the running tasks, then the rest. */
    private static Stream<QueueRow> inScope(Input input, Moment moment, QueueModel.Scope scope) {
        List<Plan.Entry> queue = moment.plan().waiting();
        Stream<QueueRow> rows = Stream.of();
        if (scope != QueueModel.Scope.RUNNING) {
            Marks marks = Marks.of(input, moment.run(), moment.plan());
            Predicate<Plan.Entry> doubted =
                    entry -> marks.doubts(entry, moment.job(entry.job()).id());
            rows = IntStream.range(0, queue.size())
                    .mapToObj(place ->
                            QueueRow.waiting(moment, queue.get(place), place + 1, doubted.test(queue.get(place))));
        }
        if (scope != QueueModel.Scope.WAITING) {
            rows = Stream.concat(rows, moment.plan().running().stream().map(slot -> QueueRow.running(moment, slot)));
        }
        if (scope == QueueModel.Scope.ALL) {
            Set<Integer> running =
                    moment.plan().running().stream().map(Plan.Slot::job).collect(Collectors.toSet());
            rows = Stream.concat(
                    rows,
                    IntStream.range(0, moment.run().tasks().jobs().size())
                            .filter(job -> moment.entry(job) == null && !running.contains(job))
                            .mapToObj(job -> QueueRow.absent(moment, job)));
        }
        return rows;
    }

    private static Set<JobColumn> blank(Moment moment) {
        Map<JobColumn, Function<Job, String>> texts = Map.of(
                JobColumn.USER, job -> job.owner().user(),
                JobColumn.ACCOUNT, job -> job.owner().account(),
                JobColumn.QOS, job -> job.owner().qos(),
                JobColumn.NAME, Job::name);
        Set<JobColumn> blank = EnumSet.noneOf(JobColumn.class);
        texts.forEach((column, text) -> {
            if (moment.run().tasks().jobs().stream().map(text).allMatch(String::isEmpty)) {
                blank.add(column);
            }
        });
        return blank;
    }

    /** Such as {@code 8 waiting, 4 running}. */
    static String count(List<QueueRow> rows) {
        return count(rows, " waiting");
    }

    private static String count(List<QueueRow> rows, String waiting) {
        Map<String, Long> counts = new LinkedHashMap<>();
        Stream.of(waiting, " running", " ended", " to come", " for unseen jobs").forEach(what -> counts.put(what, 0L));
        for (QueueRow row : rows) {
            String what = switch (row.phase()) {
                case WAITING -> waiting;
                case RUNNING -> row.id().startsWith(Job.UNSEEN) ? " for unseen jobs" : " running";
                case ENDED -> " ended";
                case FUTURE -> " to come";
            };
            counts.merge(what, 1L, Long::sum);
        }
        return counts.entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> Phrases.count(count.getValue()) + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /** The line of a selection: its task's own, or else one of its job or of its array; or -1. */
    int lineOf(Selection selection) {
        String array = jobs.stream()
                .filter(row -> row.selection().equals(selection))
                .findFirst()
                .map(Outline::runningArray)
                .orElse("");
        int found = -1;
        for (int line = 0; line < lines.size() && selection.hasJob(); line++) {
            QueueRow row = lines.get(line);
            if (row.fold().group()) {
                continue;
            }
            if (row.selection().equals(selection) && !row.fold().open()) {
                return line;
            }
            boolean related = array.isEmpty()
                    ? row.selection().job() == selection.job()
                    : array.equals(Outline.runningArray(row));
            found = found < 0 && related ? line : found;
        }
        return found;
    }

    /** Some rows in some columns, with the number of tasks that each stands for. */
    static Rows table(List<QueueRow> rows, List<JobColumn> columns) {
        List<String> keys = Stream.concat(columns.stream().map(JobColumn::key), Stream.of("tasks"))
                .toList();
        return Rows.of(
                keys,
                rows,
                row -> Stream.concat(columns.stream().map(column -> column.cell(row)), Stream.of(row.tasks()))
                        .toList());
    }
}
