package org.slipway.app.work;

import java.util.List;
import java.util.function.DoubleConsumer;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.views.workspace.Page;

/**
 * An input as it is to be shown.
 *
 * @param ownFormat whether it came from a Slipway file, which may then be saved over
 */
public record Opening(Input input, long playhead, boolean ownFormat) {

    /** Where the input says that the window should open, unless another time was asked for. */
    public long windowPlayhead() {
        return playhead == input.snapshot().now()
                ? Math.max(playhead, input.observations().focus().at())
                : playhead;
    }

    public static Opening of(List<String> locations, DoubleConsumer progress) {
        return of(locations, ColumnChoice.NONE, progress);
    }

    public static Opening of(List<String> locations, ColumnChoice columns, DoubleConsumer progress) {
        return of(Inputs.open(locations, "", columns, progress));
    }

    public static Opening of(Inputs.Opened opened) {
        return new Opening(opened.input(), opened.input().snapshot().now(), opened.format() == Inputs.Format.NATIVE);
    }

    /** A scheduler's own output opens on the cluster as it is; a sample, a trace or a saved study, on its chart. */
    public Page firstPage() {
        boolean captured = !ownFormat
                && !input.snapshot().replays()
                && input.observations().focus().equals(Observations.Focus.NONE);
        return captured ? Page.OVERVIEW : Page.TIMELINE;
    }

    public Opening titled(String title) {
        return new Opening(input.withTitle(title), playhead, false);
    }
}
