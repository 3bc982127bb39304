package org.slipway.views.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.stage.Window;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The edits that can be made to what is under the pointer or selected. Every one applies at the snapshot's time. */
public final class EditActions {
    /** Something to offer in a menu or on a button. */
    public record Action(String text, Runnable run) {}

    private final Workspace workspace;
    private final Supplier<Window> owner;

    public EditActions(Workspace workspace, Supplier<Window> owner) {
        this.workspace = workspace;
        this.owner = owner;
    }

    private Snapshot snapshot() {
        return workspace.scenario().get().edited();
    }

    /** For the job, if any; for the nodes, if any; and a reservation of them, or of all, from about the given time. */
    public List<MenuItem> menu(int job, NodeSet nodes, long time) {
        List<MenuItem> items = new ArrayList<>();
        for (List<Action> actions : List.of(forJob(job), forNodes(nodes), List.of(reserve(nodes, time)))) {
            if (!items.isEmpty() && !actions.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            actions.forEach(action -> items.add(Controls.item(action.text(), action.run())));
        }
        return items;
    }

    /** None for the jobs of a continuing load, which are not in the snapshot. */
    public List<Action> forJob(int index) {
        if (index < 0 || index >= snapshot().jobs().size()) {
            return List.of();
        }
        Job job = snapshot().jobs().get(index);
        Action limit = new Action("Change time limit…", () -> askLimit(job));
        if (job.running() != null) {
            return List.of(limit);
        }
        boolean held = job.gates().held();
        if (job.gates().deferredUntil() != Times.NONE) {
            return List.of(
                    new Action("Release job " + job.id(), () -> workspace.apply(new Edit.Hold(job.id(), false))),
                    limit);
        }
        return List.of(
                new Action(
                        (held ? "Release job " : "Hold job ") + job.id(),
                        () -> workspace.apply(new Edit.Hold(job.id(), !held))),
                limit);
    }

    public List<Action> forNodes(NodeSet nodes) {
        if (nodes.isEmpty()) {
            return List.of();
        }
        Cluster cluster = snapshot().cluster();
        String hosts = cluster.hostList(nodes);
        boolean anyUp = cluster.up().intersects(nodes);
        String name = hosts.length() > 30 ? workspace.moment().site().describeNodes(nodes.size()) : hosts;
        return List.of(
                new Action((anyUp ? "Drain " : "Resume ") + name, () -> workspace.apply(new Edit.Drain(hosts, anyUp))));
    }

    private Action reserve(NodeSet nodes, long time) {
        return new Action("Add maintenance reservation…", () -> askReservation(nodes, time));
    }

    private void askLimit(Job job) {
        EditForm form = new EditForm(
                "Time limit of job " + job.id(), "Write 90m, 1d12h, or as for Slurm: 1-12:00:00, or minutes.");
        TextField limit = form.field("Limit", Durations.exact(job.limit()));
        form.show(
                owner.get(),
                () -> workspace.apply(new Edit.SetLimit(job.id(), Durations.parse(limit.getText(), Times.MINUTE))));
    }

    private void askReservation(NodeSet nodes, long time) {
        Snapshot snapshot = snapshot();
        TimeBase timeBase = snapshot.timeBase();
        long suggested = Times.ceiling(Math.max(time, snapshot.now()) + timeBase.origin(), 15 * Times.MINUTE);
        EditForm form = new EditForm(
                "Maintenance reservation",
                "No job may start on these nodes if its time limit reaches into the reservation. Nodes are a host list, or ALL.");
        TextField hosts =
                form.field("Nodes", nodes.isEmpty() ? "ALL" : snapshot.cluster().hostList(nodes));
        TextField start = form.field(
                "Start", TimeBase.CALENDAR.format(suggested).replace('T', ' ').replaceFirst(":00$", ""));
        TextField duration = form.field("Duration", "4h");
        TextField name = form.field("Name", snapshot.unusedReservationName("maintenance"));
        form.show(owner.get(), () -> {
            long from = timeBase.parse(start.getText(), snapshot.now());
            workspace.apply(new Edit.Reserve(
                    name.getText().strip(),
                    from,
                    from + Durations.parse(duration.getText(), Times.MINUTE),
                    hosts.getText().strip(),
                    true));
        });
    }
}
