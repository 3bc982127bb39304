package org.slipway.views.drawing.history;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** The idle cores or GPUs of some nodes over a run, stacked by why they are idle. */
public final class IdleChart {
    private record Swatch(Colour hue, Texture texture) {}

    private final IdleTime idle;
    private final IdleTime.Row row;
    private final TimeBase timeBase;
    private final Palette palette;
    private final Frame frame;
    private final double top;

    /** The surface is only asked how wide texts are. */
    public IdleChart(
            Surface surface, IdleTime idle, IdleTime.Row row, TimeBase timeBase, Palette palette, Rect bounds) {
        this.idle = idle;
        this.row = row;
        this.timeBase = timeBase;
        this.palette = palette;
        frame = new Frame(
                surface,
                bounds,
                new TimeSpan((double) idle.from(), (double) Math.max(idle.until(), idle.from() + Times.MINUTE)),
                Stream.of(Idleness.values())
                        .map(why -> new Legend.Key(
                                why.label() + ": " + hours(row.seconds(why)) + " "
                                        + row.resource().unit() + "-h ("
                                        + Math.round(100.0 * row.seconds(why) / Math.max(1, row.seconds())) + "%)",
                                (on, rect) -> fill(
                                        on,
                                        new double[] {rect.x(), rect.right(), rect.right(), rect.x()},
                                        new double[] {rect.y(), rect.y(), rect.bottom(), rect.bottom()},
                                        why)))
                        .toList(),
                palette);
        top = Math.max(
                1,
                1.08
                        * IntStream.range(0, row.buckets().size())
                                .mapToDouble(bucket -> Stream.of(Idleness.values())
                                        .mapToDouble(why -> level(bucket, why))
                                        .sum())
                                .max()
                                .orElse(0));
    }

    /** Such as {@code 310 of 4,200 core-hours are idle (7%)}. */
    public static String summary(IdleTime idle, IdleTime.Row row) {
        long all = row.capacity() * (idle.until() - idle.from());
        return hours(row.seconds()) + " of " + hours(all) + " " + row.resource().unit() + "-hours are idle ("
                + Math.round(100.0 * row.seconds() / Math.max(1, all)) + "%)";
    }

    private static String hours(long seconds) {
        return String.format(
                Locale.ROOT,
                seconds > 0 && seconds < 10 * Times.HOUR ? "%.1f" : "%,.0f",
                (double) seconds / Times.HOUR);
    }

    /** The mean number that are idle in a bucket. */
    private double level(int bucket, Idleness why) {
        return (double) row.buckets().get(bucket).getOrDefault(why, 0L)
                / Math.max(1, idle.start(bucket + 1) - idle.start(bucket));
    }

    private double y(double level) {
        return frame.plot.bottom() - level / top * frame.plot.height();
    }

    public void paint(Surface surface, long playhead) {
        double least = top * 26 / frame.plot.height();
        long step = LongStream.iterate(1, decade -> 10 * decade)
                .flatMap(decade -> LongStream.of(decade, 2 * decade, 5 * decade))
                .filter(round -> round >= least)
                .findFirst()
                .orElseThrow();
        Map<Double, String> levels = new TreeMap<>();
        LongStream.iterate(0, level -> level <= top, level -> level + step)
                .forEach(level -> levels.put(y((double) level), Phrases.count(level)));
        frame.paint(surface, timeBase, "Idle\n" + row.resource().plural().replace(' ', '\n'), levels, () -> {
            if (row.seconds() == 0) {
                frame.say(surface, "Nothing is idle in this run.");
                return;
            }
            int buckets = row.buckets().size();
            double[] floor = new double[buckets];
            for (Idleness why : Idleness.values()) {
                double[] xs = new double[4 * buckets];
                double[] ys = new double[4 * buckets];
                for (int corner = 0; corner < 2 * buckets; corner++) {
                    int bucket = corner / 2;
                    int mirrored = xs.length - 1 - corner;
                    xs[corner] = frame.scale.edge((double) idle.start(bucket + corner % 2));
                    xs[mirrored] = xs[corner];
                    ys[corner] = Math.rint(y(floor[bucket] + level(bucket, why)));
                    ys[mirrored] = Math.rint(y(floor[bucket]));
                }
                fill(surface, xs, ys, why);
                Arrays.setAll(floor, bucket -> floor[bucket] + level(bucket, why));
            }
            frame.paintPlayhead(surface, playhead);
        });
    }

    private void fill(Surface surface, double[] xs, double[] ys, Idleness why) {
        Swatch swatch = switch (why) {
            case DRAINED -> new Swatch(palette.outage(), Texture.FALLING);
            case STRANDED -> new Swatch(palette.running(), Texture.DOTS);
            case RESERVED -> new Swatch(palette.promised(), Texture.RISING);
            case LIMITED -> new Swatch(palette.reserved(), Texture.CROSSED);
            case NO_DEMAND -> new Swatch(palette.muted().mixed(palette.background(), 0.4), Texture.SOLID);
        };
        surface.polygon(xs, ys, swatch.hue().mixed(palette.background(), 0.4), Texture.SOLID);
        if (swatch.texture() != Texture.SOLID) {
            surface.polygon(xs, ys, swatch.hue(), swatch.texture());
        }
    }

    /** What to say beside the pointer; empty outside the plot. */
    public String describe(double x, double y) {
        int bucket = (int) ((frame.scale.time(x) - idle.from()) / idle.bucketSeconds());
        if (!frame.plot.contains(x, y) || bucket >= row.buckets().size()) {
            return "";
        }
        return timeBase.brief(idle.start(bucket))
                + Stream.of(Idleness.values())
                        .filter(why -> level(bucket, why) >= 0.5)
                        .map(why -> "\n" + why.label() + ": " + row.resource().describe(Math.round(level(bucket, why)))
                                + ". " + why.help())
                        .collect(Collectors.joining());
    }

    public TimeScale scale() {
        return frame.scale;
    }
}
