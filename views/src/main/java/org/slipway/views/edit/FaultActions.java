package org.slipway.views.edit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.MenuItem;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Selection;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Switches the faults on, for the job or the nodes at hand. */
public record FaultActions(Workspace workspace) {
    /** Those that make no sense here are disabled, and say what they need. */
    public List<MenuItem> menu() {
        Snapshot snapshot = workspace.scenario().get().edited();
        Selection selection = workspace.selection().get();
        boolean torus = snapshot.cluster().torus() != null;
        Optional<Job> running = Optional.of(selection.job())
                .filter(job -> !torus && job >= 0 && job < snapshot.jobs().size())
                .map(snapshot.jobs()::get)
                .filter(job -> job.running() != null);
        long now = workspace.playhead().get();
        return List.of(
                item(
                        Fault.Kind.PHANTOM_BLOCK,
                        "on a Blue Gene",
                        Optional.<Fault>of(new Fault.OverlookedBlocks()).filter(any -> torus)),
                item(
                        Fault.Kind.FULL_NODE,
                        "select a running job with several cores a node",
                        running.filter(job -> held(job).total(Resource.CORES)
                                        > held(job).nodes().size())
                                .map(job -> Fault.WrongBooks.undercounted(job, 1))),
                item(
                        Fault.Kind.SLIPPING_RESERVATION,
                        "select a node",
                        Optional.of(selection)
                                .filter(Selection::hasNode)
                                .map(one -> new Fault.StuckNodes(
                                        NodeSet.of(one.node()),
                                        now,
                                        now + Fault.StuckNodes.USUAL_SPAN,
                                        Fault.StuckNodes.USUAL_DELAY))),
                item(
                        Fault.Kind.CONDENSED_HOST_LIST,
                        "select a running job",
                        running.flatMap(job -> spread(job, snapshot))),
                item(Fault.Kind.SLOW_CONSTRAINT, "", Optional.of(new Fault.SlowTests(Fault.SlowTests.USUAL_MICROS))));
    }

    private static Allocation held(Job job) {
        return requireNonNull(job.running()).allocation();
    }

    /** To as many hosts again as it has, from the end of the machine. */
    private static Optional<Fault> spread(Job job, Snapshot snapshot) {
        NodeSet others = snapshot.cluster().all().minus(held(job).nodes());
        return Optional.of(others)
                .filter(nodes -> !nodes.isEmpty())
                .map(nodes -> Fault.WrongBooks.spreadTo(
                        job,
                        NodeSet.of(nodes.stream()
                                .skip(Math.max(
                                        0, nodes.size() - held(job).nodes().size()))
                                .toArray())));
    }

    private MenuItem item(Fault.Kind kind, String needs, Optional<Fault> fault) {
        MenuItem item = Controls.item(
                kind.label() + (fault.isPresent() ? "" : " (" + needs + ")"),
                () -> workspace.attempt(
                        () -> fault.map(FaultEdit.Inject::new).ifPresent(workspace.scenarios()::apply)));
        item.setDisable(fault.isEmpty());
        return item;
    }
}
