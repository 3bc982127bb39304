package org.slipway.views.queue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.workload.JobArray;

/** Lays sorted jobs out as lines: under the headings of their groups, and with each array as one line until it is opened. */
final class Outline {
    /** An array can have millions. */
    static final int MOST_TASKS = 1000;

    private final Set<String> opened;
    private final List<QueueRow> lines = new ArrayList<>();

    private Outline(Set<String> opened) {
        this.opened = opened;
    }

    static List<QueueRow> of(List<QueueRow> jobs, QueueModel.Grouping grouping, Set<String> opened) {
        Outline outline = new Outline(opened);
        if (grouping == QueueModel.Grouping.NONE) {
            outline.addJobs(jobs, 0);
        } else {
            jobs.stream()
                    .collect(Collectors.groupingBy(grouping::nameOf, TreeMap::new, Collectors.toList()))
                    .entrySet()
                    .stream()
                    .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                    .forEach(group ->
                            outline.addGroup(grouping + " " + group.getKey(), group.getKey(), group.getValue()));
        }
        return outline.lines;
    }

    private void addGroup(String key, String name, List<QueueRow> members) {
        // The heading shows the longest wait, which is that of a job that still waits if any does.
        QueueRow longest = Collections.max(
                members,
                Comparator.comparing((QueueRow row) -> row.phase() == QueueRow.Phase.WAITING)
                        .thenComparingLong(QueueRow::waited));
        QueueRow.Fold fold = new QueueRow.Fold(key, opened.contains(key), 0, true);
        lines.add(longest.heading(name, members.size(), Listing.count(members), NodeSet.EMPTY, fold));
        if (fold.open()) {
            addJobs(members, 1);
        }
    }

    private void addJobs(List<QueueRow> jobs, int depth) {
        Map<String, List<QueueRow>> running = jobs.stream()
                .filter(row -> !runningArray(row).isEmpty())
                .collect(Collectors.groupingBy(Outline::runningArray));
        for (QueueRow row : jobs) {
            List<QueueRow> siblings = running.getOrDefault(runningArray(row), List.of());
            if (siblings.size() > 1) {
                if (siblings.get(0).selection().equals(row.selection())) {
                    NodeSet held = NodeSet.unionOf(siblings.stream().map(QueueRow::nodes));
                    addArray(
                            row.heading(runningArray(row), siblings.size(), "Running", held, QueueRow.Fold.NONE),
                            siblings::get,
                            depth);
                }
            } else if (row.tasks() > 1) {
                addArray(row, row::task, depth);
            } else {
                lines.add(indented(row, depth));
            }
        }
    }

    /** The id of the array that a running task belongs to; otherwise empty. */
    static String runningArray(QueueRow row) {
        JobArray array = row.job().array();
        return array != null && row.phase() == QueueRow.Phase.RUNNING ? array.parent() : "";
    }

    private void addArray(QueueRow array, IntFunction<QueueRow> task, int depth) {
        String key = array.phase() + " " + array.id();
        lines.add(array.folded(new QueueRow.Fold(key, opened.contains(key), depth, false)));
        if (opened.contains(key)) {
            IntStream.range(0, Math.min(array.tasks(), MOST_TASKS))
                    .forEach(position -> lines.add(indented(task.apply(position), depth + 1)));
            if (array.tasks() > MOST_TASKS) {
                lines.add(array.heading(
                        "…",
                        1,
                        Phrases.count(array.tasks() - MOST_TASKS, "more task"),
                        NodeSet.EMPTY,
                        new QueueRow.Fold("", false, depth + 1, true)));
            }
        }
    }

    private static QueueRow indented(QueueRow row, int depth) {
        return depth == 0 ? row : row.folded(new QueueRow.Fold("", false, depth, false));
    }
}
