package org.slipway.views.drawing.gantt;

import java.util.List;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** A lesson's queue under the plot: each job with no place in it is as long as its limit, and has a stripe for each node. */
final class WaitingShapes {
    static final double HEIGHT = 92;

    private static final double TALLEST = 56;
    private static final double TALLEST_NODE = 14;
    private static final double GAP = 14;
    private static final double ROOM_FOR_MORE = 60;

    private final Chart chart;
    private final Moment moment;

    WaitingShapes(Chart chart) {
        this.chart = chart;
        moment = chart.moment();
    }

    /** In the order of the queue. */
    List<Plan.Entry> entries() {
        return moment.plan().waiting().stream().filter(entry -> !placed(entry)).toList();
    }

    private boolean placed(Plan.Entry entry) {
        int task = moment.select(entry.job()).task();
        if (chart.forecasts() || moment.started(task)) {
            return moment.run().start(task) != Times.NONE;
        }
        return !entry.slots().isEmpty() && !chart.veil().hides(moment.job(entry.job()));
    }

    void paint(Surface surface, TimeScale scale, double top) {
        Palette palette = chart.palette();
        List<Plan.Entry> entries = entries();
        String title = "Waiting, in the queue's order. Each is as long as its limit.";
        surface.text(title, 10, top + 11, palette.muted(), Surface.Type.SMALL);
        int widest = entries.stream()
                .mapToInt(entry -> nodes(moment.job(entry.job())))
                .max()
                .orElse(1);
        double perNode = Math.min(TALLEST_NODE, TALLEST / widest);
        double x = 10;
        for (int i = 0; i < entries.size(); i++) {
            Job job = moment.job(entries.get(i).job());
            String label =
                    job.id() + ": " + moment.site().describeNodes(nodes(job)) + ", " + Durations.brief(job.limit());
            double room = scale.plot().right() - x - (i + 1 < entries.size() ? ROOM_FOR_MORE : 0);
            double length = Math.max(
                    3,
                    Math.rint(job.limit() * scale.plot().width() / scale.span().length()));
            double width = Math.max(length, surface.width(label, Surface.Type.SMALL));
            if (i > 0 && width > room) {
                surface.text(
                        Phrases.count(entries.size() - i) + " more",
                        x,
                        top + HEIGHT - 7,
                        palette.muted(),
                        Surface.Type.SMALL);
                return;
            }
            double height = Math.max(3, Math.rint(perNode * nodes(job)));
            paintShape(surface, new Rect(x, top + HEIGHT - 15 - height, Math.min(length, room), height), nodes(job));
            surface.text(label, x, top + HEIGHT - 7, palette.text(), Surface.Type.SMALL);
            x += Math.rint(width + GAP);
        }
    }

    private static int nodes(Job job) {
        return Math.max(1, job.request().minNodes());
    }

    private void paintShape(Surface surface, Rect rect, int nodes) {
        Palette palette = chart.palette();
        surface.fill(rect, palette.idle());
        for (int node = 1; node < nodes && rect.height() / nodes >= 4; node++) {
            surface.fill(
                    new Rect(rect.x(), Math.rint(rect.y() + rect.height() * node / nodes), rect.width(), 1),
                    palette.background());
        }
        surface.outline(rect, palette.muted(), 1, false);
    }
}
