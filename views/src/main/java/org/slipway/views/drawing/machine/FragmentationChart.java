package org.slipway.views.drawing.machine;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.Words;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** A torus's free midplanes against its largest free block: in words at the playhead, and as two curves over the run. */
public final class FragmentationChart {
    public static final double HEIGHT = 86;

    private static final double MARGIN = 10;

    private final List<Fragmentation> samples;
    private final Fragmentation now;
    private final Rect bounds;
    private final TimeScale scale;
    private final int most;

    public FragmentationChart(List<Fragmentation> samples, Fragmentation now, Rect bounds) {
        this.samples = samples;
        this.now = now;
        this.bounds = bounds;
        scale = new TimeScale(
                new TimeSpan((double) samples.get(0).at(), (double)
                        samples.get(samples.size() - 1).at()),
                Rect.between(bounds.x() + MARGIN + 18, bounds.y() + 26, bounds.right() - MARGIN, bounds.bottom() - 16));
        most = Math.max(1, samples.stream().mapToInt(Fragmentation::free).max().orElse(0));
    }

    public void paint(Surface surface, Words words, Palette palette) {
        Rect plot = scale.plot();
        Colour free = palette.promised().mixed(palette.background(), 0.35);
        surface.fill(bounds, palette.background());
        surface.fill(new Rect(bounds.x(), bounds.y(), bounds.width(), 1), palette.grid());
        new Legend(
                        surface,
                        List.of(
                                Legend.Key.plain(words.snapshot().describeNodes(now.free()) + " free", free),
                                Legend.Key.plain("Largest block: " + largest(now), palette.running())),
                        Double.MAX_VALUE)
                .paint(surface, bounds.x() + MARGIN, bounds.y() + 3, palette);
        area(surface, sample -> (double) sample.free(), free);
        area(surface, Fragmentation::largestSize, palette.running());
        surface.outline(plot.inset(-1), palette.grid(), 1, false);
        String top = Integer.toString(most);
        surface.text(
                top,
                plot.x() - 4 - surface.width(top, Surface.Type.SMALL),
                plot.y() + 4,
                palette.muted(),
                Surface.Type.SMALL);
        String until = words.time((long) scale.span().to());
        surface.text(
                words.time((long) scale.span().from()),
                plot.x(),
                plot.bottom() + 8,
                palette.muted(),
                Surface.Type.SMALL);
        surface.text(
                until,
                plot.right() - surface.width(until, Surface.Type.SMALL),
                plot.bottom() + 8,
                palette.muted(),
                Surface.Type.SMALL);
        if (scale.span().contains(now.at())) {
            surface.fill(new Rect(scale.edge((double) now.at()) - 1, plot.y(), 2, plot.height()), palette.text());
        }
    }

    private static String largest(Fragmentation sample) {
        return sample.largest()
                .map(option -> option.block().wiring().small()
                        ? "1/" + Wiring.PARTS / option.block().size()
                        : option.block().nodes().size() + " (" + Cuboid.format(option.shape()) + ")")
                .orElse("none");
    }

    private void area(Surface surface, ToDoubleFunction<Fragmentation> level, Colour colour) {
        Rect plot = scale.plot();
        double[] xs = new double[2 * samples.size() + 1];
        double[] ys = new double[xs.length];
        Arrays.setAll(
                xs,
                corner -> scale.edge((double)
                        samples.get(Math.min(corner / 2, samples.size() - 1)).at()));
        Arrays.setAll(
                ys,
                corner -> corner == 0 || corner >= ys.length - 1
                        ? plot.bottom()
                        : Math.rint(plot.bottom()
                                - plot.height() * level.applyAsDouble(samples.get((corner - 1) / 2)) / most));
        surface.polygon(xs, ys, colour, Texture.SOLID);
    }

    /** The sample under the pointer. */
    public Fragmentation sampleAt(double x) {
        return Collections.min(
                samples, Comparator.comparingDouble(sample -> Math.abs(scale.x((double) sample.at()) - x)));
    }

    public static String describe(Fragmentation sample, Words words) {
        return words.time(sample.at()) + "\n" + words.snapshot().describeNodes(sample.free()) + " free\nLargest block: "
                + largest(sample);
    }
}
