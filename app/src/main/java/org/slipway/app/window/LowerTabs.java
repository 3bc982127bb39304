package org.slipway.app.window;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.slipway.model.lesson.Lesson;
import org.slipway.views.explain.FaultsPane;
import org.slipway.views.explain.FindingsPane;
import org.slipway.views.explain.IdlePane;
import org.slipway.views.explain.Navigator;
import org.slipway.views.explain.SlippagePane;
import org.slipway.views.explain.StepsPane;
import org.slipway.views.inspector.AgreementTable;
import org.slipway.views.inspector.InputNotes;
import org.slipway.views.queue.QueueTable;
import org.slipway.views.study.ForecastPane;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The tabs under the chart. They open on the gallery. */
final class LowerTabs extends TabPane {

    private final Tab differences;
    private final Tab faults;
    private final Workspace workspace;
    private final Map<Lesson.Part, Tab> parts = new EnumMap<>(Lesson.Part.class);
    private final Map<Tab, Insights.Topic> topics = new HashMap<>();
    private final Map<Tab, Supplier<Node>> unbuilt = new HashMap<>();

    LowerTabs(Workspace workspace, Supplier<Node> queue, Navigator navigator, Gallery gallery, Worker sampling) {
        Insights insights = workspace.insights();
        this.workspace = workspace;
        differences = tab("", () -> new AgreementTable(workspace));
        Workspace.follow(
                () -> differences.setText("Against "
                        + workspace.input().get().observations().scheduler().label()),
                workspace.input());
        faults = tab("Faults", () -> Controls.scrolling(new FaultsPane(workspace)));
        faults.setId("tab-faults");
        Tab findings = tab("", () -> Controls.scrolling(new FindingsPane(workspace)));
        Tab notes = tab("", () -> Controls.scrolling(new InputNotes(workspace)));
        findings.setId("tab-findings");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        setMinHeight(120);
        getTabs()
                .addAll(
                        tab("Queue", queue),
                        topical("Slippage", () -> new SlippagePane(workspace, navigator), Insights.Topic.SLIPPAGE),
                        topical("Idle time", () -> new IdlePane(workspace), Insights.Topic.IDLE),
                        topical("Steps", () -> new StepsPane(workspace), Insights.Topic.STEPS),
                        topical("Uncertainty", () -> new ForecastPane(workspace, sampling), Insights.Topic.FORECAST),
                        findings,
                        notes,
                        new Tab("Samples", Controls.scrolling(gallery)));
        getSelectionModel().selectLast();
        Workspace.onChange(this::fillSelected, getSelectionModel().selectedItemProperty());
        parts.putAll(Map.of(
                Lesson.Part.SLIPPAGE,
                getTabs().get(1),
                Lesson.Part.IDLE,
                getTabs().get(2),
                Lesson.Part.STEPS,
                getTabs().get(3),
                Lesson.Part.FINDINGS,
                findings,
                Lesson.Part.FAULTS,
                faults));
        Workspace.follow(
                () -> findings.setText(counted(
                        "Findings", insights.findings().get().map(List::size).orElse(0))),
                insights.findings());
        Workspace.follow(
                () -> notes.setText(counted(
                        "Notes",
                        workspace.input().get().notModelled().size()
                                + workspace.input().get().warnings().size())),
                workspace.input());
        Workspace.onChange(
                () -> insights.topic()
                        .set(topics.getOrDefault(getSelectionModel().getSelectedItem(), Insights.Topic.OTHER)),
                getSelectionModel().selectedItemProperty());
        Workspace.onChange(() -> offer(differences, workspace.agreement().get().isPresent()), workspace.agreement());
        Workspace.onChange(
                () -> offer(faults, FaultsPane.concerns(workspace)), workspace.input(), workspace.scenario());
        workspace.input().addListener((observed, before, after) -> {
            if (after.others().isEmpty() || !after.title().equals(before.title())) {
                getSelectionModel().selectFirst();
            }
        });
    }

    /** A tab gets its content when it is first selected, which keeps the start short. */
    private Tab tab(String title, Supplier<Node> content) {
        Tab tab = new Tab(title);
        unbuilt.put(tab, content);
        return tab;
    }

    private void fillSelected() {
        Tab tab = getSelectionModel().getSelectedItem();
        Supplier<Node> content = unbuilt.remove(tab);
        if (content != null) {
            tab.setContent(content.get());
        }
    }

    private Tab topical(String title, Supplier<Node> content, Insights.Topic topic) {
        Tab tab = tab(title, content);
        topics.put(tab, topic);
        return tab;
    }

    private static String counted(String title, int count) {
        return count == 0 ? title : title + " (" + count + ")";
    }

    private void offer(Tab tab, boolean wanted) {
        if (!wanted) {
            getTabs().remove(tab);
        } else if (!getTabs().contains(tab)) {
            getTabs().add(getTabs().size() - 2, tab);
        }
    }

    void showQueue() {
        reveal();
        getSelectionModel().selectFirst();
    }

    void find() {
        showQueue();
        ((QueueTable) getTabs().get(0).getContent()).focusFilter();
    }

    void showDifferences() {
        reveal();
        getSelectionModel().select(differences);
    }

    void showGallery() {
        reveal();
        getSelectionModel().selectLast();
    }

    void showNotes() {
        reveal();
        getSelectionModel().select(getTabs().size() - 2);
    }

    private void reveal() {
        workspace.insights().page().set(Page.PLAN);
        workspace.panes().show(Panes.Side.TABS, true);
    }

    /** To the tab that a lesson points at, or else to the queue. */
    void turnTo(Lesson.Part part) {
        getSelectionModel().select(Math.max(0, getTabs().indexOf(parts.get(part))));
    }
}
