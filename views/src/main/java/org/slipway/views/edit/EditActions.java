package org.slipway.views.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.Window;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.views.drawing.Selection;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The edits that can be made to what is under the pointer or selected.  */
public final class EditActions {
    /** Something to offer in a menu or on a button. */
    public record Action(String text, Runnable run) {}

    private final Workspace workspace;
    private final EditDialogs dialogs;

    public EditActions(Workspace workspace, Supplier<Window> owner) {
        this.workspace = workspace;
        dialogs = new EditDialogs(workspace, owner);
    }

    private Snapshot snapshot() {
        return workspace.scenarios().toEdit();
    }

    private Action making(String text, Edit edit) {
        return new Action(
                text, () -> workspace.attempt(() -> workspace.scenarios().apply(edit)));
    }

    /** For the job, if any; for the nodes, if any; and for the reservations of them, or of all, at about the given time. */
    public List<MenuItem> menu(int job, NodeSet nodes, long time) {
        List<MenuItem> items = new ArrayList<>();
        for (List<Action> actions : List.of(forJob(job), forNodes(nodes), forReservations(nodes, time))) {
            if (!items.isEmpty() && !actions.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            items.addAll(items(actions));
        }
        return items;
    }

    public static List<MenuItem> items(List<Action> actions) {
        return actions.stream()
                .map(action -> Controls.item(action.text(), action.run()))
                .toList();
    }

    /** Those that need no selection. */
    public List<MenuItem> general() {
        Selection selection = workspace.selection().get();
        Owner owner = selection.hasJob()
                ? workspace.moment().job(selection.job()).owner()
                : snapshot().jobs().stream().map(Job::owner).findFirst().orElse(Owner.UNKNOWN);
        return List.of(
                Controls.item("Submit a job…", dialogs::submit),
                Controls.item("Add nodes…", () -> dialogs.addNodes(selection.node())),
                Controls.item("Add nodes of a new type…", dialogs::createNodes),
                Controls.item("Create a partition…", dialogs::createPartition),
                new Menu(
                        "Change a partition",
                        null,
                        snapshot().cluster().partitions().stream()
                                .map(one -> Controls.item(one.name() + "…", () -> dialogs.partition(one)))
                                .toArray(MenuItem[]::new)),
                Controls.item("Create a QOS…", dialogs::createQos),
                Controls.item("Change limits or shares…", () -> dialogs.limits(owner)),
                Controls.item("Move jobs…", () -> dialogs.transfer(owner)));
    }

    /** The most used first. None for the jobs of a continuing load, which are not in the snapshot. */
    public List<Action> forJob(int index) {
        if (index < 0 || index >= workspace.moment().run().snapshot().jobs().size()) {
            return List.of();
        }
        String id = workspace.moment().job(index).id();
        return snapshot().jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .map(this::forJob)
                .orElse(List.of());
    }

    private List<Action> forJob(Job job) {
        Action limit = new Action("Change time limit…", () -> dialogs.limit(job));
        Action cancel = making("Cancel job " + job.id(), new QueueEdit.Cancel(job.id()));
        if (job.running() != null) {
            return List.of(limit, cancel);
        }
        boolean held = job.gates().held() || job.gates().deferredUntil() != Times.NONE;
        return List.of(
                making((held ? "Release job " : "Hold job ") + job.id(), new JobEdit.Hold(job.id(), !held)),
                limit,
                new Action("Set priority…", () -> dialogs.priority(job)),
                new Action("Resize or move…", () -> dialogs.resize(job)),
                cancel,
                new Action("Make it start by…", () -> workspace.navigation().askDeadline(job.id())));
    }

    public List<Action> forNodes(NodeSet nodes) {
        Cluster cluster = snapshot().cluster();
        if (nodes.isEmpty() || nodes.last() >= cluster.size()) {
            return List.of();
        }
        String hosts = cluster.hostList(nodes);
        boolean anyUp = cluster.up().intersects(nodes);
        String name = hosts.length() > 30 ? workspace.moment().site().describeNodes(nodes.size()) : hosts;
        return List.of(
                making((anyUp ? "Drain " : "Resume ") + name, new NodeEdit.Drain(hosts, anyUp)),
                making("Fail " + name, new NodeEdit.Fail(hosts)),
                making("Reboot when empty", new NodeEdit.Reboot(hosts)),
                making("Remove for good", new NodeEdit.Remove(hosts)),
                new Action("Add more like it…", () -> dialogs.addNodes(nodes.first())));
    }

    private List<Action> forReservations(NodeSet nodes, long time) {
        Stream<Action> existing = snapshot().occurrences().stream()
                .filter(one -> nodes.isEmpty() || (one.nodes().intersects(nodes) && one.overlaps(time, time + 1)))
                .map(AdvanceReservation::name)
                .distinct()
                .limit(4)
                .flatMap(name -> Stream.of(
                        new Action(
                                "Move reservation " + name + "…",
                                () -> dialogs.move(snapshot().reservation(name))),
                        making("Delete reservation " + name, new ReservationEdit.Delete(name))));
        return Stream.concat(
                        Stream.of(new Action("Add maintenance reservation…", () -> dialogs.reserve(nodes, time))),
                        existing)
                .toList();
    }
}
