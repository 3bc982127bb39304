package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.explain.Words;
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
    private static final double MARGIN = 10;
    private static final double TITLE = 20;
    private static final double MOST_HEIGHT = 100;
    private static final double TALLEST = 48;
    private static final double LINE = 14;
    private static final double GAP = 16;

    private record Piece(String label, int nodes, Rect rect, boolean holdsLabel) {}

    private final Chart chart;
    private final Moment moment;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Job> jobs;

    /** They flow into lines, in the order of the queue, at the plot's own scale. */
    WaitingShapes(Surface surface, Chart chart, double width, double pixelsASecond) {
        this.chart = chart;
        moment = chart.moment();
        jobs = !chart.veil().lesson()
                ? List.of()
                : moment.plan().waiting().stream()
                        .filter(entry -> !placed(entry))
                        .map(entry -> moment.job(entry.job()))
                        .toList();
        double perNode = Math.min(
                LINE,
                TALLEST / jobs.stream().mapToInt(WaitingShapes::nodes).max().orElse(1));
        double room = width - 2 * MARGIN;
        double x = 0;
        double y = 0;
        for (Job job : jobs) {
            String label =
                    job.id() + ": " + new Words(moment.run()).size(job.request()) + ", " + Durations.brief(job.limit());
            double text = surface.width(label, Surface.Type.SMALL) + 10;
            double length = Math.min(room, Math.max(3, Math.rint(job.limit() * pixelsASecond)));
            double height = Math.max(3, Math.rint(perNode * nodes(job)));
            double taken = length >= text ? length : length + text;
            if (x > 0 && x + taken > room) {
                x = 0;
                y = bottom() + 6;
            }
            if (y + Math.max(LINE, height) > MOST_HEIGHT) {
                break;
            }
            pieces.add(new Piece(
                    label,
                    nodes(job),
                    new Rect(x, y + Math.max(0, Math.rint((LINE - height) / 2)), length, height),
                    length >= text));
            x += Math.rint(taken + GAP);
        }
    }

    private boolean placed(Plan.Entry entry) {
        int task = moment.select(entry.job()).task();
        if (chart.forecasts() || moment.started(task)) {
            return moment.run().start(task) != Times.NONE;
        }
        return !entry.slots().isEmpty() && !chart.veil().hides(moment.job(entry.job()));
    }

    private static int nodes(Job job) {
        return Math.max(1, job.request().minNodes());
    }

    private double bottom() {
        return pieces.stream()
                .map(Piece::rect)
                .mapToDouble(rect -> rect.bottom() + Math.max(0, (LINE - rect.height()) / 2))
                .max()
                .orElse(0);
    }

    double height() {
        return pieces.isEmpty() ? 0 : Math.ceil(TITLE + bottom() + 2);
    }

    List<String> labels() {
        return pieces.stream().map(Piece::label).toList();
    }

    void paint(Surface surface, double top) {
        if (pieces.isEmpty()) {
            return;
        }
        String more = jobs.size() > pieces.size()
                ? " There is no room for " + Phrases.count(jobs.size() - pieces.size()) + " more."
                : "";
        surface.text(
                "Waiting, in the queue's order. Each is as long as its limit." + more,
                MARGIN,
                top + TITLE / 2,
                chart.palette().muted(),
                Surface.Type.SMALL);
        pieces.forEach(piece -> paint(surface, piece, top + TITLE));
    }

    private void paint(Surface surface, Piece piece, double top) {
        Palette palette = chart.palette();
        Rect rect = new Rect(
                MARGIN + piece.rect().x(),
                top + piece.rect().y(),
                piece.rect().width(),
                piece.rect().height());
        surface.fill(rect, palette.idle());
        for (int node = 1; node < piece.nodes() && rect.height() / piece.nodes() >= 4; node++) {
            surface.fill(
                    new Rect(rect.x(), Math.rint(rect.y() + rect.height() * node / piece.nodes()), rect.width(), 1),
                    palette.background());
        }
        surface.outline(rect, palette.muted(), 1, false);
        double left = (piece.holdsLabel() ? rect.x() : rect.right()) + 3;
        double middle = rect.y() + rect.height() / 2;
        surface.fill(
                new Rect(left, middle - 6, surface.width(piece.label(), Surface.Type.SMALL) + 4, 12),
                piece.holdsLabel() ? palette.idle() : palette.background());
        surface.text(piece.label(), left + 2, middle, palette.text(), Surface.Type.SMALL);
    }
}
