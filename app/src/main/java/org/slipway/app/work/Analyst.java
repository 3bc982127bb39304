package org.slipway.app.work;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.overview.DuePromises;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.PassRecord;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Forecast;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Step;
import org.slipway.views.workspace.Workspace;

/**
 * Works out the explanations that the views ask for. It shares the planner's thread and runs, and does one small piece
 * at a time, so that a new plan never waits long.
 */
final class Analyst {
    /** The doctor waits until the plan has stood still for so long. */
    private static final long QUIET_MILLIS = 300;

    /** Attempts are recorded for so many decisions at a time. */
    private static final int PAGE = 64;

    /** What an answer is for. A plan is fixed by its scenario and its time. */
    private record Question(Scenario scenario, long at, Object detail) {}

    private record Recorded(Question question, PassRecord pass) {}

    private final Workspace workspace;
    private final Insights insights;
    private final RunCache runs;
    private final Executor thread;
    private final Executor ui;
    private final Desk steps = new Desk();
    private final Desk why = new Desk();
    private final Desk vacancy = new Desk();
    private final Replies replies = new Replies();
    private final Desk findings = new Desk();
    private final Desk slips = new Desk();
    private final Desk idle = new Desk();
    private final Desk surveys = new Desk();
    private @Nullable Result quiet;

    /** Only the planner's thread touches this. */
    private @Nullable Recorded recorded;

    private final Surveyor surveyor = new Surveyor();

    Analyst(Workspace workspace, RunCache runs, Executor thread, Executor ui) {
        this.runs = runs;
        this.workspace = workspace;
        this.thread = thread;
        this.ui = ui;
        insights = workspace.insights();
        Workspace.onChange(
                () -> {
                    vacancy.forget();
                    if (insights.reply().get().isEmpty()) {
                        why.forget();
                    }
                },
                workspace.selection());
        Workspace.onChange(
                () -> {
                    insights.idle().set(Optional.empty());
                    idle.forget();
                },
                workspace.scenario());
        Workspace.onChange(
                () -> {
                    insights.slippage().set(Optional.empty());
                    slips.forget();
                },
                workspace.scenario(),
                insights.ofSeries());
        Workspace.onChange(
                () -> {
                    insights.step().set(Optional.empty());
                    steps.forget();
                },
                workspace.navigation().topic());
        Workspace.onChange(
                () -> {
                    insights.survey().set(Optional.empty());
                    surveys.forget();
                },
                workspace.input());
        Workspace.follow(this::awaitQuiet, workspace.result());
        Workspace.follow(
                this::ask,
                workspace.result(),
                workspace.selection(),
                workspace.navigation().topic(),
                insights.ofSeries(),
                insights.forecast(),
                insights.wantedStep());
    }

    /** Whether the open tab needs a watched run. */
    static boolean showsWatchers(Workspace workspace) {
        Page topic = workspace.navigation().topic().get();
        return topic == Page.IDLE || (topic == Page.SLIPPAGE && !ofSeries(workspace));
    }

    private static boolean ofSeries(Workspace workspace) {
        return workspace.insights().ofSeries().get() && workspace.input().get().hasHistory();
    }

    private void awaitQuiet() {
        Result result = workspace.result().get();
        CompletableFuture.delayedExecutor(QUIET_MILLIS, TimeUnit.MILLISECONDS, ui)
                .execute(() -> {
                    quiet = result;
                    ask();
                });
    }

    @SuppressWarnings("ReferenceEquality")
    private void ask() {
        Result result = workspace.result().get();
        Scenario scenario = result.scenario();
        if (!scenario.equals(workspace.scenario().get())) {
            return;
        }
        Moment moment = result.moment();
        Input input = workspace.input().get();
        Page topic = workspace.navigation().topic().get();
        int job = workspace.selection().get().job();
        if (topic == Page.OVERVIEW) {
            surveys.put(
                    new Question(
                            scenario, moment.at(), moment.run().reached() < DuePromises.needs(moment.at()) ? 0 : 1),
                    () -> () -> Optional.of(surveyor.survey(input, scenario, moment)),
                    survey -> insights.survey().set(Optional.of(survey)));
        }
        if (topic == Page.STEPS) {
            int made = insights.wantedStep().get();
            steps.put(
                    new Question(scenario, moment.at(), made),
                    replaying(moment, () -> step(scenario, moment, made)),
                    step -> insights.step().set(Optional.of(step)));
        }
        askAboutSelection(input, result);
        if (result == quiet) {
            findings.put(
                    new Question(scenario, moment.at(), 0),
                    replaying(moment, () -> Doctor.advise(input, moment.run(), moment.plan(), runs)),
                    found -> insights.findings().set(Optional.of(found)));
        }
        boolean ofSeries = ofSeries(workspace);
        if (topic == Page.SLIPPAGE
                || (job >= 0 && (ofSeries || moment.at() > moment.run().begin()))) {
            slips.put(
                    new Question(scenario, 0, 0),
                    () -> ofSeries ? () -> Optional.of(Slippage.observed(input)) : Following.slips(runs, scenario),
                    slippage -> insights.slippage().set(Optional.of(slippage)));
        }
        if (topic == Page.IDLE) {
            idle.put(
                    new Question(scenario, 0, 0),
                    () -> Following.idle(runs, scenario),
                    time -> insights.idle().set(Optional.of(time)));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void askAboutSelection(Input input, Result result) {
        Moment moment = result.moment();
        Selection chosen = workspace.selection().get();
        if (chosen.hasJob() && moment.has(chosen)) {
            // The answer comes first, and the other requests that are tried for it follow.
            boolean thorough = result == quiet
                    && insights.reply()
                            .get()
                            .filter(one -> one.task() == chosen.task())
                            .isPresent();
            Optional<Forecast> forecast = insights.forecast().get();
            why.put(
                    new Question(
                            result.scenario(),
                            moment.at(),
                            List.of(chosen, moment.run().reached(), forecast, thorough)),
                    replaying(moment, () -> replies.of(input, result, chosen.task(), forecast, thorough)),
                    reply -> {
                        insights.why().set(reply.status().why());
                        insights.reply().set(Optional.of(reply));
                    });
        } else if (chosen.hasNode() && moment.has(chosen)) {
            vacancy.put(
                    new Question(result.scenario(), moment.at(), chosen),
                    replaying(
                            moment,
                            () -> Vacancy.of(moment.run(), moment.plan(), chosen.node())
                                    .map(one -> one.told(moment.run(), moment.plan()))),
                    insights.vacancy()::set);
        }
    }

    /** Work in one piece on a run that a study may be using too. */
    private static <T> Supplier<Sliced<T>> replaying(Moment moment, Supplier<T> work) {
        return () -> () -> Optional.of(moment.run().exclusively(work));
    }

    private Step step(Scenario scenario, Moment moment, int wanted) {
        int page = Math.max(0, wanted - 1) / PAGE;
        Question question = new Question(scenario, moment.at(), page);
        if (recorded == null || !recorded.question().equals(question)) {
            recorded = new Recorded(question, moment.run().passAt(moment.at(), decision -> decision / PAGE == page));
        }
        PassRecord pass = recorded.pass();
        return wanted > pass.decisions().size()
                ? step(scenario, moment, pass.decisions().size())
                : new Step(
                        scenario,
                        pass.decisions(),
                        wanted,
                        new Moment(moment.site(), moment.run(), pass.planAfter(wanted)));
    }

    /** One kind of question. It works on one at a time, and takes up the newest when that is done. */
    private final class Desk {
        private volatile @Nullable Question asked;
        private boolean busy;

        void forget() {
            asked = null;
        }

        <T> void put(Question question, Supplier<Sliced<T>> work, Consumer<T> answer) {
            if (!busy && !question.equals(asked)) {
                busy = true;
                asked = question;
                onThread(() -> advance(question, work.get(), answer));
            }
        }

        private <T> void advance(Question question, Sliced<T> work, Consumer<T> answer) {
            Optional<T> found = work.advance();
            if (found.isEmpty() && question.equals(asked)) {
                double progress = work.progress();
                ui.execute(() -> insights.progress().set(progress));
                onThread(() -> advance(question, work, answer));
                return;
            }
            ui.execute(() -> {
                busy = false;
                if (question.equals(asked)
                        && question.scenario().equals(workspace.result().get().scenario())) {
                    found.ifPresent(answer);
                } else {
                    forget();
                }
                ask();
            });
        }

        private void onThread(Runnable piece) {
            thread.execute(() -> {
                try {
                    piece.run();
                } catch (RuntimeException | OutOfMemoryError e) {
                    ui.execute(() -> {
                        busy = false;
                        workspace.problem().set("This cannot be explained: " + Background.explain(e));
                    });
                }
            });
        }
    }
}
