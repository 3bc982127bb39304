package org.slipway.views.lesson;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.slipway.model.explain.Words;
import org.slipway.model.lesson.Puzzle;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.study.PuzzleBoard;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Workspace;

/** Where the learner moves jobs, by mouse or by keys. */
public final class PuzzleCanvas extends PaintedPane {
    private final Workspace workspace;
    private final ObjectProperty<Puzzle> puzzle;
    private final BiConsumer<String, Boolean> say;
    private int chosen = -1;
    /** Of the pointer within the job, as a share of its size. */
    private Point2D grip = Point2D.ZERO;

    private boolean carrying;
    private boolean byKeys;
    private long start;
    private int node;

    /** {@code say} hears what to tell the learner, and whether that is a refusal. */
    PuzzleCanvas(Workspace workspace, ObjectProperty<Puzzle> puzzle, BiConsumer<String, Boolean> say) {
        super(
                "board",
                "The schedule. Comma and full stop choose a job, the arrows move it, Enter places it, and Delete takes it out.");
        this.workspace = workspace;
        this.puzzle = puzzle;
        this.say = say;
        Workspace.onChange(this::repaint, puzzle, workspace.theme());
        setOnMouseMoved(event -> showCard(
                board().jobAt(event.getX(), event.getY()).stream()
                        .mapToObj(this::describe)
                        .findFirst()
                        .orElse(""),
                event.getX(),
                event.getY()));
        setOnMousePressed(this::grab);
        setOnMouseDragged(this::carry);
        setOnMouseReleased(event -> {
            if (carrying && !event.isStillSincePress()) {
                drop(event.getY() <= board().plot().bottom());
            }
            carrying = false;
        });
        setOnKeyPressed(this::key);
    }

    public PuzzleBoard board() {
        return new PuzzleBoard(puzzle.get(), new Rect(0, 0, getWidth(), getHeight()));
    }

    void forget() {
        chosen = -1;
        carrying = false;
    }

    @Override
    protected void paint(double width, double height) {
        board().paint(picture, workspace.palette(), chosen);
        if (carrying && byKeys) {
            preview();
        }
    }

    private String time(long time) {
        return new Words(puzzle.get().snapshot(), new Tasks(List.of()))
                .time(time, puzzle.get().snapshot().now());
    }

    private String describe(int job) {
        Job one = puzzle.get().job(job);
        return "Job " + one.id() + ": " + Phrases.count(one.request().minNodes(), "node") + " for "
                + Durations.brief(one.limit()) + ", submitted at " + time(one.submit());
    }

    private void grab(MouseEvent event) {
        PuzzleBoard board = board();
        chosen = board.jobAt(event.getX(), event.getY()).orElse(-1);
        carrying = chosen >= 0;
        byKeys = false;
        repaint();
        if (carrying) {
            Rect rect = board.rects(chosen).stream()
                    .filter(one -> one.inset(-3).contains(event.getX(), event.getY()))
                    .findFirst()
                    .orElseThrow();
            grip = new Point2D((event.getX() - rect.x()) / rect.width(), (event.getY() - rect.y()) / rect.height());
        }
    }

    private void carry(MouseEvent event) {
        if (!carrying) {
            return;
        }
        PuzzleBoard board = board();
        Rect size = board.size(chosen);
        Rect held = new Rect(
                event.getX() - grip.getX() * size.width(),
                event.getY() - grip.getY() * size.height(),
                size.width(),
                size.height());
        // A job that is held by its middle would otherwise reach into the past too easily.
        double now = board.x(puzzle.get().snapshot().now());
        start = board.startAt(chosen, event.getX() >= now ? Math.max(now, held.x()) : held.x());
        node = board.nodeAt(chosen, held.y());
        clearHover();
        if (event.getY() <= board.plot().bottom()) {
            preview();
        } else {
            board.paintJob(overlay, workspace.palette(), chosen, held, true);
        }
    }

    /** Shows where the job would go, or in red why it cannot. */
    private void preview() {
        PuzzleBoard board = board();
        Palette palette = workspace.palette();
        try {
            board.rects(requireNonNull(
                            puzzle.get().place(chosen, start, node).placed().get(chosen)))
                    .forEach(rect -> board.paintJob(overlay, palette, chosen, rect, true));
            say.accept("Job " + puzzle.get().job(chosen).id() + " can start here, at " + time(start) + ".", false);
        } catch (BadInputException e) {
            Rect size = board.size(chosen);
            Rect rect = new Rect(board.x(start), board.y(node), size.width(), size.height());
            overlay.fill(rect, palette.blocking().faded(0.6), Texture.CROSSED);
            overlay.outline(rect, palette.blocking(), 2, false);
            say.accept("Not at " + time(start) + ": " + e.getMessage() + ".", true);
        }
    }

    private void drop(boolean inChart) {
        carrying = false;
        try {
            if (inChart || puzzle.get().job(chosen).running() != null) {
                puzzle.set(puzzle.get().place(chosen, start, node));
                say.accept(
                        "Job " + puzzle.get().job(chosen).id() + " starts at " + time(start) + ". "
                                + (puzzle.get().unplaced().isEmpty()
                                        ? "That was the last: your score is below."
                                        : "There " + (puzzle.get().unplaced().size() == 1 ? "is " : "are ")
                                                + Phrases.count(
                                                        puzzle.get().unplaced().size(), "job") + " left."),
                        false);
            } else {
                puzzle.set(puzzle.get().without(chosen));
                say.accept("Job " + puzzle.get().job(chosen).id() + " is waiting.", false);
            }
        } catch (BadInputException e) {
            say.accept("Not at " + time(start) + ": " + e.getMessage() + ".", true);
        }
        repaint();
    }

    private void key(KeyEvent event) {
        List<Integer> jobs = puzzle.get().cleared().unplaced();
        KeyCode code = event.getCode();
        if (code == KeyCode.COMMA || code == KeyCode.PERIOD) {
            chosen = jobs.get(
                    jobs.contains(chosen)
                            ? Math.floorMod(jobs.indexOf(chosen) + (code == KeyCode.COMMA ? -1 : 1), jobs.size())
                            : 0);
            start = Math.max(
                    puzzle.get().snapshot().now(), puzzle.get().job(chosen).submit());
            node = 0;
        } else if (chosen < 0) {
            return;
        } else if (code == KeyCode.ENTER || code == KeyCode.DELETE) {
            drop(code == KeyCode.ENTER);
            return;
        } else if (code == KeyCode.LEFT) {
            start = puzzle.get()
                    .snugStarts(chosen)
                    .filter(time -> time < start)
                    .max()
                    .orElse(start);
        } else if (code == KeyCode.RIGHT) {
            start = puzzle.get()
                    .snugStarts(chosen)
                    .filter(time -> time > start)
                    .min()
                    .orElse(start);
        } else if (code == KeyCode.UP || code == KeyCode.DOWN) {
            node = board().nodeAt(chosen, board().y(node + (code == KeyCode.UP ? -1 : 1)));
        } else {
            return;
        }
        carrying = true;
        byKeys = true;
        event.consume();
        repaint();
    }
}
