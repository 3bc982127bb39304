package org.slipway.views.queue;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.workload.Owner;

/**
 * The words in the Find field, all of which must match. A plain word matches part of the id, name, user, account, QOS,
 * partition or state, or is the name of one of the job's nodes. One such as {@code user:ada} matches exactly.
 */
final class JobFilter {
    static final String HELP =
            "Every word must match. These match exactly: user:NAME account:NAME qos:NAME partition:NAME"
                    + " job:ID,ID is:waiting is:running is:starting is:doubted reason:held uses:gpus, and on:PARTITION for the jobs on its nodes."
                    + " Enter selects the first job.";

    private final List<String> words;

    JobFilter(String text) {
        words = Stream.of(text.strip().split("\\s+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** The scope that a word such as {@code is:waiting} asks for. */
    Optional<QueueModel.Scope> scope() {
        return words.stream().flatMap(word -> scope(word).stream()).findFirst();
    }

    static Optional<QueueModel.Scope> scope(String word) {
        return Stream.of(QueueModel.Scope.values())
                .filter(scope -> word.equalsIgnoreCase("is:" + scope.name()))
                .findFirst();
    }

    Predicate<QueueRow> on(Cluster cluster) {
        return words.stream()
                .filter(word -> scope(word).isEmpty())
                .map(word -> matching(word, cluster))
                .reduce(row -> true, Predicate::and);
    }

    private static Predicate<QueueRow> matching(String word, Cluster cluster) {
        int colon = word.indexOf(':');
        String value = word.substring(colon + 1);
        return switch (word.substring(0, Math.max(0, colon)).toLowerCase(Locale.ROOT)) {
            case "user" -> row -> row.job().owner().user().equals(value);
            case "account" -> row -> row.job().owner().account().equals(value);
            case "qos" -> row -> row.job().owner().qos().equals(value);
            case "partition" -> row -> row.partitions().contains(value);
            case "job" -> named(Set.copyOf(List.of(value.split(",", -1))));
            case "is" -> row -> is(row, value.toLowerCase(Locale.ROOT));
            case "reason" -> row -> waitsFor(row, value);
            case "on" -> holding(cluster.partition(value).map(Partition::nodes).orElse(NodeSet.EMPTY));
            case "uses" -> row -> uses(row, value);
            default ->
                holding(cluster.where(node -> node.name().equalsIgnoreCase(word)))
                        .or(row -> mentions(row, word));
        };
    }

    private static Predicate<QueueRow> named(Set<String> ids) {
        return row -> ids.contains(row.id()) || row.job().names().stream().anyMatch(ids::contains);
    }

    private static Predicate<QueueRow> holding(NodeSet nodes) {
        return row -> row.nodes().intersects(nodes);
    }

    private static boolean is(QueueRow row, String what) {
        return switch (what) {
            case "doubted" -> row.state().endsWith(QueueRow.IN_DOUBT);
            case "starting" ->
                row.phase() == QueueRow.Phase.WAITING
                        && row.start() == row.moment().at();
            default -> false;
        };
    }

    private static boolean waitsFor(QueueRow row, String key) {
        Plan.Entry entry = row.moment().entry(row.selection().job());
        return row.phase() == QueueRow.Phase.WAITING
                && entry != null
                && entry.reason().key().equalsIgnoreCase(key);
    }

    /** A task that has a place uses what it is given there, which with whole nodes is more than it asks for. */
    private static boolean uses(QueueRow row, String label) {
        Cluster cluster = row.moment().cluster();
        Plan.Slot slot = row.moment().slot(row.selection().task());
        return cluster.resources().kinds().stream()
                .filter(kind -> kind.label().equalsIgnoreCase(label))
                .anyMatch(kind -> slot == null
                        ? row.job().request().total(kind) > 0
                        : NodeUse.taken(slot.allocation(), kind, slot.nodes(), cluster) > 0);
    }

    private static boolean mentions(QueueRow row, String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        Owner owner = row.job().owner();
        return Stream.of(
                        row.id(),
                        row.job().name(),
                        owner.user(),
                        owner.account(),
                        owner.qos(),
                        String.join(",", row.partitions()),
                        row.state())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(lower));
    }
}
