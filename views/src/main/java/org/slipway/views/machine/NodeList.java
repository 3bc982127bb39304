package org.slipway.views.machine;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** The nodes that match the words that are sought, in the chosen order. It is made off the UI thread, and only while it is shown. */
final class NodeList {
    /** By the title of a column. */
    record Order(String column, boolean reversed) {
        static final Order USUAL = new Order(NodeColumn.NODE, false);
    }

    /** Some nodes of a machine that has {@code size} in all. */
    record Listing(List<NodeColumn> columns, List<Integer> nodes, int size, String summary) {
        static final Listing NONE = new Listing(List.of(), List.of(), 0, "");

        /** Empty for a cell that is left over from another machine. */
        String text(int column, int node) {
            return column < columns.size() && node < size
                    ? columns.get(column).text().apply(node)
                    : "";
        }
    }

    private final Workspace workspace;
    private final Errand errand;
    private final ObjectProperty<Order> order = new SimpleObjectProperty<>(Order.USUAL);
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final ObjectProperty<Listing> listing = new SimpleObjectProperty<>(Listing.NONE);
    private boolean busy;
    private boolean stale;

    NodeList(Workspace workspace, Errand errand) {
        this.workspace = workspace;
        this.errand = errand;
        Workspace.onChange(() -> listing.set(Listing.NONE), workspace.input());
        Workspace.onChange(
                this::refresh, workspace.result(), workspace.navigation().soughtNodes(), order, shown);
    }

    ObjectProperty<Order> order() {
        return order;
    }

    BooleanProperty shown() {
        return shown;
    }

    ReadOnlyObjectProperty<Listing> listing() {
        return listing;
    }

    /** One listing is made at a time, and the next is of whatever is newest by then. */
    private void refresh() {
        stale = true;
        if (busy || !shown.get()) {
            return;
        }
        busy = true;
        stale = false;
        Moment moment = workspace.moment();
        String words = workspace.navigation().soughtNodes().get();
        Order wanted = order.get();
        errand.run(() -> list(moment, words, wanted), listing::set, () -> {
            busy = false;
            if (stale) {
                refresh();
            }
        });
    }

    private static Listing list(Moment moment, String words, Order order) {
        NodeStates states = new NodeStates(moment);
        int size = moment.cluster().size();
        int[] nodes =
                IntStream.range(0, size).filter(NodeFilter.of(words, states)).toArray();
        List<NodeColumn> columns = NodeColumn.of(states);
        Comparator<Integer> by = columns.stream()
                .filter(column -> column.title().equals(order.column()))
                .findFirst()
                .orElse(columns.get(0))
                .order(nodes, size);
        String all = moment.site().describeNodes(size);
        return new Listing(
                columns,
                IntStream.of(nodes)
                        .boxed()
                        .sorted(order.reversed() ? by.reversed() : by)
                        .toList(),
                size,
                nodes.length == size ? all : Phrases.count(nodes.length) + " of " + all);
    }

    /** The host list of what is listed, as an operator's command takes it. */
    String hostList() {
        Cluster cluster = workspace.moment().cluster();
        return cluster.hostRanges(NodeSet.of(
                listing.get().nodes().stream().mapToInt(node -> node).filter(node -> node < cluster.size())));
    }
}
