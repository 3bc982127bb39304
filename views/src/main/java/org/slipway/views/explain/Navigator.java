package org.slipway.views.explain;

import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.workspace.Workspace;

/** Takes the window to a job of a history, at a time: by the playhead in a run, or to another snapshot of a series. */
public final class Navigator {
    private final Workspace workspace;
    private final BiConsumer<Long, Runnable> turnTo;

    /** {@code turnTo} opens the series' snapshot for a time, and then runs something. */
    public Navigator(Workspace workspace, BiConsumer<Long, Runnable> turnTo) {
        this.workspace = workspace;
        this.turnTo = turnTo;
    }

    /** For job -1, nothing is selected. */
    void show(Slippage slippage, int number, long time) {
        if (slippage.ofSeries()) {
            turnTo.accept(time, () -> select(slippage, number));
        } else {
            workspace.seek(time);
            select(slippage, number);
        }
    }

    /** Returns false if the snapshot that is open does not have the job. */
    boolean select(Slippage slippage, int number) {
        Moment moment = workspace.moment();
        int job = number < 0
                ? -1
                : IntStream.range(0, moment.run().tasks().jobs().size())
                        .filter(index -> slippage.ofSeries()
                                ? moment.job(index).id().equals(slippage.id(number))
                                : index == number)
                        .findFirst()
                        .orElse(-1);
        workspace.selection().set(job < 0 ? Selection.NONE : moment.select(job));
        return job >= 0;
    }
}
