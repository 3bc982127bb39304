package org.slipway.views.queue;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import org.slipway.model.scenario.Input;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** Which jobs the table lists, in what order, groups and columns. A long list is made off the UI thread. */
public final class QueueModel {
    /** Up to so many jobs are listed at once, which takes less than a frame. */
    private static final int FEW = 2000;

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

    /** What the jobs are gathered by. */
    enum Grouping {
        NONE,
        USER,
        ACCOUNT,
        REASON,
        PARTITION;

        String label() {
            return this == NONE ? "No groups" : "By " + name().toLowerCase(Locale.ROOT);
        }

        String nameOf(QueueRow row) {
            String name = switch (this) {
                case NONE -> "";
                case USER -> row.job().owner().user();
                case ACCOUNT -> row.job().owner().account();
                case REASON ->
                    row.phase() == QueueRow.Phase.RUNNING
                            ? "Running"
                            : row.state().replace(QueueRow.IN_DOUBT, "");
                case PARTITION -> String.join(",", row.partitions());
            };
            return name.isEmpty() ? "(none)" : name;
        }
    }

    record Order(JobColumn column, boolean descending) {
        static final Order QUEUE = new Order(JobColumn.PLACE, false);
    }

    private final Workspace workspace;
    private final Errand errand;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.ACTIVE);
    private final ObjectProperty<Grouping> grouping = new SimpleObjectProperty<>(Grouping.NONE);
    private final ObjectProperty<Order> order = new SimpleObjectProperty<>(Order.QUEUE);
    private final ObjectProperty<Set<String>> opened = new SimpleObjectProperty<>(Set.of());
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final StringProperty filter;
    private final Set<JobColumn> chosen = EnumSet.complementOf(EnumSet.of(JobColumn.FORECAST, JobColumn.NODES));
    private final ObjectProperty<List<JobColumn>> columns = new SimpleObjectProperty<>(List.of());
    private final List<Consumer<Listing>> readers = new ArrayList<>();
    private List<JobColumn> imposed = List.of();
    private Listing listing;
    private boolean busy;
    private boolean outdated;
    private boolean selectsFirst;

    public QueueModel(Workspace workspace, Errand errand) {
        this.workspace = workspace;
        this.errand = errand;
        filter = workspace.navigation().sought();
        listing = new Listing(query(), List.of(), List.of(), "", Set.of());
        Workspace.onChange(() -> new JobFilter(filter.get()).scope().ifPresent(scope::set), filter, shown);
        Workspace.onChange(this::dropOtherScopes, scope);
        Workspace.onChange(this::list, workspace.result(), filter, scope, grouping, order, opened, shown);
        showColumns(List.of());
    }

    /** A word such as {@code is:waiting} would overrule the scope that was just picked. */
    private void dropOtherScopes() {
        if (new JobFilter(filter.get()).scope().orElse(scope.get()) != scope.get()) {
            filter.set(Stream.of(filter.get().split("\\s+", -1))
                    .filter(word -> JobFilter.scope(word).isEmpty())
                    .collect(Collectors.joining(" ")));
        }
    }

    ObjectProperty<Scope> scope() {
        return scope;
    }

    StringProperty filter() {
        return filter;
    }

    ObjectProperty<Grouping> grouping() {
        return grouping;
    }

    ObjectProperty<Order> order() {
        return order;
    }

    /** Nothing is listed while this is false. */
    BooleanProperty shown() {
        return shown;
    }

    /** Opens or closes a group or an array. */
    void toggle(QueueRow row) {
        Set<String> keys = new HashSet<>(opened.get());
        if (!row.fold().key().isEmpty() && !keys.remove(row.fold().key())) {
            keys.add(row.fold().key());
        }
        opened.set(Set.copyOf(keys));
    }

    /** Exactly these, in place of the user's own choice; with none, that choice again. */
    public void showColumns(List<JobColumn> wanted) {
        imposed = List.copyOf(wanted);
        columns.set(imposed.isEmpty() ? chosen.stream().filter(this::offers).toList() : imposed);
    }

    /** Whether any job has something in a column. */
    boolean offers(JobColumn column) {
        return !listing.blank().contains(column);
    }

    /** Adds a column or takes it away. */
    void toggle(JobColumn column) {
        Collection<JobColumn> changed = imposed.isEmpty() ? chosen : new ArrayList<>(imposed);
        if (!changed.remove(column)) {
            changed.add(column);
        }
        showColumns(imposed.isEmpty() ? List.of() : List.copyOf(changed));
    }

    ReadOnlyObjectProperty<List<JobColumn>> columns() {
        return columns;
    }

    /** It may lag behind the playhead and the query. */
    Listing listing() {
        return listing;
    }

    /** A property would compare each listing with the last, row by row. */
    void onListing(Consumer<Listing> reader) {
        readers.add(reader);
    }

    /** Selects the job whose id is the filter, or else the first that matches it, once that is known. */
    void selectSought() {
        Selection named = workspace.moment().select(filter.get().strip());
        if (named.hasJob()) {
            workspace.selection().set(named);
        } else if (listing.query().equals(query())) {
            listing.jobs().stream().findFirst().ifPresent(this::select);
        } else {
            selectsFirst = true;
        }
    }

    /** An edit may have renumbered the jobs since the row was made. */
    void select(QueueRow row) {
        Moment moment = workspace.moment();
        if (moment.has(row.selection())
                && moment.job(row.selection().job()).id().equals(row.job().id())) {
            workspace.selection().set(row.selection());
        } else {
            workspace.select(row.job().id());
        }
    }

    private Listing.Query query() {
        return new Listing.Query(scope.get(), filter.get(), grouping.get(), order.get(), opened.get());
    }

    /** Works on one listing at a time, and then takes up the newest request. */
    private void list() {
        outdated = true;
        if (busy || !shown.get()) {
            return;
        }
        outdated = false;
        Input input = workspace.input().get();
        Moment moment = workspace.moment();
        Listing.Query query = query();
        if (moment.run().tasks().jobs().size() + moment.plan().running().size() <= FEW) {
            publish(Listing.of(input, moment, query));
            return;
        }
        busy = true;
        errand.run(() -> Listing.of(input, moment, query), this::publish, () -> {
            busy = false;
            if (outdated) {
                list();
            }
        });
    }

    private void publish(Listing made) {
        listing = made;
        showColumns(imposed);
        readers.forEach(reader -> reader.accept(made));
        if (selectsFirst && made.query().equals(query())) {
            selectsFirst = false;
            selectSought();
        }
    }
}
