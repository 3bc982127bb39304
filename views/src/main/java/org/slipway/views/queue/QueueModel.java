package org.slipway.views.queue;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Marks;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Moment;
import org.slipway.views.workspace.Workspace;

/** Which jobs the table lists. */
public final class QueueModel {
    /** The jobs to list, before the text filter. */
    public enum Scope {
        ACTIVE("Waiting and running"),
        WAITING("Waiting"),
        RUNNING("Running"),
        ALL("All jobs");

        private final String label;

        Scope(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }
    }

    private final Workspace workspace;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.ACTIVE);
    private final StringProperty filter;

    public QueueModel(Workspace workspace) {
        this.workspace = workspace;
        filter = workspace.navigation().sought();
    }

    ObjectProperty<Scope> scope() {
        return scope;
    }

    StringProperty filter() {
        return filter;
    }

    /** The queue in its order, then the running tasks, then the rest. */
    List<QueueRow> rows() {
        Moment moment = workspace.moment();
        List<Plan.Entry> queue = moment.plan().waiting();
        Stream<QueueRow> rows = Stream.of();
        if (scope.get() != Scope.RUNNING) {
            Marks marks = Marks.of(workspace.input().get(), moment.run(), moment.plan());
            Predicate<Plan.Entry> doubted =
                    entry -> marks.doubts(entry, moment.job(entry.job()).id());
            rows = IntStream.range(0, queue.size())
                    .mapToObj(place ->
                            QueueRow.waiting(moment, queue.get(place), place + 1, doubted.test(queue.get(place))));
        }
        if (scope.get() != Scope.WAITING) {
            rows = Stream.concat(rows, moment.plan().running().stream().map(slot -> QueueRow.running(moment, slot)));
        }
        if (scope.get() == Scope.ALL) {
            Set<Integer> running =
                    moment.plan().running().stream().map(Plan.Slot::job).collect(Collectors.toSet());
            rows = Stream.concat(
                    rows,
                    IntStream.range(0, moment.run().tasks().jobs().size())
                            .filter(job -> moment.entry(job) == null && !running.contains(job))
                            .mapToObj(job -> QueueRow.absent(moment, job)));
        }
        for (String word : filter.get().strip().split("\\s+", -1)) {
            rows = word.isEmpty() ? rows : rows.filter(matching(word, moment.cluster()));
        }
        return rows.toList();
    }

    /** A word matches part of the id, name, user, account, partition or state, or is the name of one of the nodes. */
    private static Predicate<QueueRow> matching(String word, Cluster cluster) {
        String lower = word.toLowerCase(Locale.ROOT);
        NodeSet named = cluster.where(node -> node.name().equalsIgnoreCase(word));
        return row -> row.nodes().intersects(named)
                || Stream.of(
                                row.id(),
                                row.job().name(),
                                row.job().owner().user(),
                                row.job().owner().account(),
                                String.join(",", row.job().partitions()),
                                row.state())
                        .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(lower));
    }
}
