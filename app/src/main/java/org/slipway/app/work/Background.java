package org.slipway.app.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slipway.model.message.BadInputException;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Trials;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Worker;

/** Does one long piece of work at a time off the UI thread, with progress. A failure leaves what is open as it is. */
public final class Background implements Worker, AutoCloseable {
    /** Work that reports its progress, which is also where it is stopped if it has been cancelled. */
    public interface Work<T> {
        T run(DoubleConsumer progress);
    }

    private final RunCache runs;
    private final Executor ui;
    private final Consumer<String> problem;
    private final ObjectProperty<Activity> activity = new SimpleObjectProperty<>(Activity.IDLE);
    private final ExecutorService thread = thread("background");
    private AtomicBoolean cancelled = new AtomicBoolean();

    public Background(RunCache runs, Executor ui, Consumer<String> problem) {
        this.runs = runs;
        this.ui = ui;
        this.problem = problem;
    }

    /** One thread for work in order. Events still arrive as the window closes, so work that comes too late is dropped. */
    public static ExecutorService thread(String name) {
        ThreadFactory daemons =
                BasicThreadFactory.builder().namingPattern(name).daemon(true).build();
        return new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                daemons,
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** A failure in words. One that is not the input's fault is also logged, for a bug report. */
    static String explain(Throwable failure) {
        if (failure instanceof BadInputException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "there is not enough memory; start Slipway with, say, JAVA_TOOL_OPTIONS=-Xmx8g";
        }
        System.getLogger("slipway").log(System.Logger.Level.ERROR, "unexpected failure", failure);
        return "something went wrong in Slipway itself (" + failure + ")";
    }

    @Override
    public ObjectProperty<Activity> activity() {
        return activity;
    }

    /** Starts some work in place of any that is under way; {@code done} gets its value on the UI thread. */
    public <T> void start(String text, Work<T> work, Consumer<T> done) {
        cancel();
        AtomicBoolean own = new AtomicBoolean();
        cancelled = own;
        activity.set(Activity.working(text, 0));
        thread.execute(() -> {
            try {
                T value = work.run(share -> {
                    if (own.get()) {
                        throw new CancellationException();
                    }
                    unlessCancelled(own, Activity.working(text, share), () -> {});
                });
                unlessCancelled(own, Activity.IDLE, () -> done.accept(value));
            } catch (RuntimeException | OutOfMemoryError e) {
                unlessCancelled(own, Activity.IDLE, () -> problem.accept(explain(e)));
            }
        });
    }

    @Override
    public <T> void study(String text, Function<Trials, T> work, Consumer<T> done) {
        start(text, progress -> work.apply(Trials.onAllCores(progress, runs)), done);
    }

    private void unlessCancelled(AtomicBoolean own, Activity state, Runnable action) {
        ui.execute(() -> {
            if (!own.get()) {
                activity.set(state);
                action.run();
            }
        });
    }

    @Override
    public void cancel() {
        cancelled.set(true);
        activity.set(Activity.IDLE);
    }

    @Override
    public void close() {
        cancelled.set(true);
        thread.shutdown();
    }
}
