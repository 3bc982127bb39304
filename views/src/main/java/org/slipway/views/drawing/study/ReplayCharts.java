package org.slipway.views.drawing.study;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.replay.Replay;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.history.Frame;

/** A history's replay over its record. The record is blue, and the replay orange, as in a comparison. */
public final class ReplayCharts {
    private static final int STRETCHES = 300;

    @SuppressWarnings("ArrayRecordComponent") // They are only painted.
    private record Lines(double[] recorded, double[] replayed) {}

    private final TimeSpan span;
    private final TimeBase timeBase;
    private final Lines busy;
    private final Lines waiting;

    /** It goes through every job, so not on the UI thread. */
    public ReplayCharts(Replay replay) {
        span = new TimeSpan((double) replay.run().begin(), (double) replay.end());
        timeBase = replay.run().snapshot().timeBase();
        busy = new Lines(replay.busy(true, STRETCHES), replay.busy(false, STRETCHES));
        waiting = new Lines(replay.waiting(true, STRETCHES), replay.waiting(false, STRETCHES));
    }

    public void paint(Surface surface, Rect bounds, boolean ofUse, Palette palette) {
        Lines lines = ofUse ? busy : waiting;
        Frame frame = new Frame(
                surface,
                bounds,
                span,
                List.of(
                        Legend.Key.plain("Recorded", palette.running()),
                        Legend.Key.plain("Replayed", palette.promised())),
                palette);
        double most =
                Math.ceil(DoubleStream.concat(DoubleStream.of(lines.recorded()), DoubleStream.of(lines.replayed()))
                        .reduce(1, Math::max));
        DoubleUnaryOperator y = value -> frame.plot.bottom() - value / (1.08 * most) * frame.plot.height();
        Map<Double, String> levels = new TreeMap<>();
        LongStream.of(0, (long) most / 2, (long) most)
                .forEach(level -> levels.put(y.applyAsDouble((double) level), Phrases.count(level)));
        double[] xs = IntStream.range(0, STRETCHES)
                .mapToDouble(at -> frame.plot.x() + (at + 0.5) / STRETCHES * frame.plot.width())
                .toArray();
        frame.paint(surface, timeBase, ofUse ? "Busy\ncores" : "Jobs\nwaiting", levels, () -> {
            surface.polyline(xs, DoubleStream.of(lines.recorded()).map(y).toArray(), palette.running(), 1.5, false);
            surface.polyline(xs, DoubleStream.of(lines.replayed()).map(y).toArray(), palette.promised(), 1.5, false);
        });
    }
}
