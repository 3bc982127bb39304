package org.slipway.views.workspace;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Which page is shown. The costly analyses are made only while theirs is. */
public final class Navigation {
    private final ReadOnlyObjectWrapper<Page> page = new ReadOnlyObjectWrapper<>(Page.TIMELINE);
    private final ObjectProperty<Optional<Page>> under = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Page> topic = new ReadOnlyObjectWrapper<>(Page.TIMELINE);
    private final Map<Section, Page> lastShown = new EnumMap<>(Section.class);
    private final StringProperty sought = new SimpleStringProperty("");
    private final StringProperty soughtNodes = new SimpleStringProperty("");
    private final BooleanProperty listsNodes = new SimpleBooleanProperty();
    private Consumer<String> deadlineFor = id -> {};

    Navigation() {
        Workspace.onChange(
                () -> topic.set(page.get() == Page.TIMELINE ? under.get().orElse(Page.TIMELINE) : page.get()),
                page,
                under);
    }

    public ReadOnlyObjectProperty<Page> page() {
        return page.getReadOnlyProperty();
    }

    /** What stands under the timeline's chart. That can be any page, as in a lesson. */
    public ObjectProperty<Optional<Page>> under() {
        return under;
    }

    /** The page or, on the timeline, the one under its chart. */
    public ReadOnlyObjectProperty<Page> topic() {
        return topic.getReadOnlyProperty();
    }

    public void go(Page wanted) {
        if (wanted.section() == Section.TIMELINE && wanted != Page.TIMELINE) {
            under.set(Optional.of(wanted));
            go(Page.TIMELINE);
        } else {
            lastShown.put(wanted.section(), wanted);
            page.set(wanted);
        }
    }

    /** To the page at which the section was left. */
    public void go(Section section) {
        go(lastShown.getOrDefault(section, section.pages().get(0)));
    }

    /** The words that the list of jobs is narrowed by. */
    public StringProperty sought() {
        return sought;
    }

    /** Goes to the jobs that some words describe. */
    public void listJobs(String words) {
        sought.set(words);
        go(Page.JOBS);
    }

    /** The words that the table of nodes is narrowed by. */
    public StringProperty soughtNodes() {
        return soughtNodes;
    }

    /** Whether the machine's page shows that table, and not a picture. */
    public BooleanProperty listsNodes() {
        return listsNodes;
    }

    /** Goes to the nodes that some words describe: a host list, a partition, a state, or {@code out} for those out of service. */
    public void listNodes(String words) {
        soughtNodes.set(words);
        listsNodes.set(true);
        go(Page.MACHINE);
    }

    /** Goes to the question of a deadline for the job with an id. */
    public void askDeadline(String id) {
        go(Page.ADVISE);
        deadlineFor.accept(id);
    }

    public void onDeadline(Consumer<String> listener) {
        deadlineFor = listener;
    }

    /** For another input. */
    public void begin(Page first) {
        lastShown.clear();
        sought.set("");
        soughtNodes.set("");
        listsNodes.set(false);
        under.set(Optional.empty());
        go(first);
    }
}
