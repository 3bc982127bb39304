package org.slipway.views.gantt;

import java.util.List;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.EditMarkers;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.workspace.Workspace;

/** The marker of some timed edits, held at {@code grip} on the way to another time. */
record MarkerDrag(Workspace workspace, TimeScale scale, long from, double grip) {
    private long time(double x) {
        Snapshot base = workspace.scenario().get().base();
        long origin = base.timeBase().origin();
        return Math.max(
                base.now(), Sketch.round(scale, scale.time(scale.x((double) from) + x - grip) + origin) - origin);
    }

    /** Returns what to say beside the pointer. */
    String paint(Surface surface, double x) {
        long time = time(x);
        surface.clipped(scale.plot(), () -> EditMarkers.paintLine(surface, scale, time, workspace.palette()));
        Snapshot base = workspace.scenario().get().base();
        return time == base.now() ? "From the start" : "At " + base.timeBase().brief(time);
    }

    void drop(double x) {
        List<Edit> edits = workspace.scenario().get().edits();
        workspace.attempt(() -> workspace
                .scenarios()
                .retimeEdits(index -> edits.get(index) instanceof Edit.At at && at.time() == from, time(x)));
    }
}
