package org.slipway.views.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;

/** The scenarios that are open, each with a history of its own. The first is the baseline, which never has an edit. */
final class Tabs {
    private record Tab(String name, History history) {}

    private final List<Tab> tabs = new ArrayList<>();
    private int current;

    Tabs(Input input) {
        add("", Scenario.of(input.snapshot()));
        input.drafts().forEach(draft -> add(draft.name(), input.scenario().withEdits(draft.edits())));
        current = tabs.stream()
                .map(tab -> tab.history().present().edits())
                .toList()
                .indexOf(input.scenario().edits());
        if (current < 0) {
            add("", input.scenario());
        } else {
            tabs.set(current, new Tab(tabs.get(current).name(), new History(input.scenario())));
        }
    }

    void add(String name, Scenario scenario) {
        tabs.add(new Tab(name, new History(scenario)));
        current = tabs.size() - 1;
    }

    History history() {
        return tabs.get(current).history();
    }

    /** Changes the present scenario. A change to the baseline opens a tab for it. */
    boolean change(Predicate<History> change) {
        History history = current == 0 ? new History(history().present()) : history();
        boolean changed = change.test(history);
        if (changed && current == 0) {
            tabs.add(new Tab("", history));
            current = tabs.size() - 1;
        }
        return changed;
    }

    int current() {
        return current;
    }

    void select(int index) {
        current = index;
    }

    Scenario scenario(int index) {
        return tabs.get(index).history().present();
    }

    void rename(int index, String name) {
        tabs.set(index, new Tab(name, tabs.get(index).history()));
    }

    void close(int index) {
        tabs.remove(index);
        current -= current >= index ? 1 : 0;
    }

    /** The baseline's too. */
    List<Draft> drafts() {
        return IntStream.range(0, tabs.size())
                .mapToObj(index -> new Draft(
                        index == 0 ? "Baseline" : tabs.get(index).name(),
                        scenario(index).edits()))
                .toList();
    }
}
