package org.slipway.model.report;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.LikelyStart;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Forecast;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Words the starts of a waiting task, and what its user could change. */
final class WaitingWords {
    /** What only an edit can end. */
    private static final Set<Reason> LASTING =
            EnumSet.of(Reason.HELD, Reason.NEVER_FITS, Reason.PARTITION_LIMIT, Reason.PARTITION_DOWN);

    private final Input input;
    private final Run run;
    private final Plan plan;
    private final Why why;
    private final int task;
    private final Words words;
    private final Job job;
    private final LikelyStart inRun;

    WaitingWords(Input input, Run run, Plan plan, Why why, int task) {
        this.input = input;
        this.run = run;
        this.plan = plan;
        this.why = why;
        this.task = task;
        words = new Words(run);
        job = run.tasks().recordOf(task);
        inRun = LikelyStart.of(run, plan, why, task);
    }

    /** Whether it takes no run to know that a job never starts. */
    static boolean stuck(Run run, Why why) {
        Reason reason = why.diagnosis().reason();
        return LASTING.contains(reason)
                && run.scenario().periods().size() == 1
                && run.barred(why.diagnosis().job()) != null;
    }

    Reply.Waiting with(Reply.Extras extras, boolean doubted) {
        String id = run.tasks().id(task);
        String ahead = why.place().ahead() < 0 ? "" : words.id(why.place().ahead());
        List<String> changes = changes(extras.alternatives(), doubted);
        Optional<Forecast> forecast = extras.forecast()
                .filter(any -> plan.at() == run.begin() || run.scenario().base().replays());
        Optional<Forecast.Entry> sampled = forecast.stream()
                .flatMap(one -> one.entries().stream())
                .filter(entry -> entry.id().equals(id))
                .findFirst();
        if (sampled.isPresent() && !stuck(run, why)) {
            Forecast.Entry entry = sampled.get();
            String basis = entry.learned()
                    ? forecast.get().learning()
                    : "The likely start is the median of " + forecast.get().runs() + " runs in which "
                            + forecast.get().basis() + ".";
            boolean differs = inRun.promise() != Times.NONE
                    && (entry.p50() == Times.NONE || Math.abs(entry.p50() - inRun.promise()) >= Times.MINUTE);
            String difference = differs
                    ? "The promise counts on every time limit and on no arrivals, and the likely start does not."
                    : "";
            return new Reply.Waiting(
                    why,
                    inRun,
                    entry.p50(),
                    entry.p50() == Times.NONE ? "never, in half of the runs or more" : when(entry.p50()),
                    spread(entry),
                    basis,
                    promise(),
                    difference,
                    ahead,
                    without(),
                    changes);
        }
        String basis = stuck(run, why)
                ? ""
                : "The likely start is that of a simulated run. It assumes that "
                        + LikelyStart.assumptions(run, plan.at()) + ".";
        return new Reply.Waiting(
                why,
                inRun,
                inRun.start(),
                likely(),
                lastTask(),
                basis,
                promise(),
                inRun.difference(),
                ahead,
                without(),
                changes);
    }

    private String when(long time) {
        return words.time(time) + (time > plan.at() ? ", in " + Durations.brief(time - plan.at()) : "");
    }

    private String likely() {
        if (inRun.start() != Times.NONE) {
            return when(inRun.start());
        }
        if (job.cancelledAt() != Times.FOREVER && job.cancelledAt() <= run.reached()) {
            return "never, since it is cancelled on " + words.time(job.cancelledAt());
        }
        if (run.finished() || stuck(run, why)) {
            return "never, as things stand";
        }
        return run.reached() - plan.at() < Times.MINUTE
                ? "not worked out yet"
                : "not before " + words.time(run.reached()) + ", which is as far as the run has got";
    }

    private String lastTask() {
        boolean known = inRun.start() != Times.NONE && inRun.lastStart() > inRun.start();
        return known ? "The last task of its array: " + words.time(inRun.lastStart()) : "";
    }

    private String spread(Forecast.Entry entry) {
        if (entry.p10() == Times.NONE) {
            return "";
        }
        return (entry.learned() ? "P10 to P90 is from " : "In 8 runs of 10, from ") + words.time(entry.p10()) + " to "
                + (entry.p90() == Times.NONE ? "never" : words.time(entry.p90(), entry.p10()));
    }

    private String without() {
        long time = why.diagnosis().startWithout();
        return time == Times.NONE
                ? ""
                : "Without these it would fit "
                        + (time <= plan.at() ? "now." : "by " + words.time(time, plan.at()) + ".");
    }

    private String promise() {
        long promise = inRun.promise();
        String own =
                promise == Times.NONE ? "none" : when(promise) + (inRun.kept() ? "" : ", with nothing kept for it");
        boolean asCaptured = plan.at() == run.begin() && run.scenario().edits().isEmpty() && job.taskCount() == 1;
        Long stated = asCaptured ? input.observations().estimates().get(job.id()) : null;
        if (stated == null) {
            return own;
        }
        String scheduler = input.observations().scheduler().label();
        boolean same = promise != Times.NONE && Math.abs(stated - promise) < Times.MINUTE;
        return own
                + (same
                        ? ", as " + scheduler + " itself says"
                        : " in Slipway's plan; " + scheduler + " itself says " + words.time(stated));
    }

    private List<String> changes(List<String> alternatives, boolean doubted) {
        // "It would start now" must not stand alone where the plan is in doubt.
        Stream<String> tried = Stream.concat(Stream.of(why.hint()), alternatives.stream())
                .filter(text -> !text.isEmpty())
                .map(text -> doubted ? text + " That too is in doubt." : text);
        return Stream.concat(Stream.of(ownRemedy()).filter(text -> !text.isEmpty()), tried)
                .toList();
    }

    private String ownRemedy() {
        PendingDiagnosis diagnosis = why.diagnosis();
        LimitViolation violation = diagnosis.detail().violation();
        return switch (diagnosis.reason()) {
            case HELD -> "Release it or, if an operator has held it, ask for that.";
            case BEGIN_TIME -> job.gates().begin() > plan.at() ? "Drop its begin time, or make that earlier." : "";
            case DEPENDENCY ->
                diagnosis.detail().jobs().isEmpty()
                        ? "Drop its dependency, or cancel it and submit it again."
                        : "Drop its dependency, if it can do without.";
            case THROTTLE -> "Let its array run more tasks at once.";
            case PARTITION_LIMIT ->
                "Ask for at most " + Durations.exact(diagnosis.partition().maxTime()) + ", which its "
                        + words.partition() + " allows.";
            case NEVER_FITS -> "Ask for what its " + words.partition() + " has.";
            case NOT_ALLOWED -> "Submit it with an account, a QOS or a partition that is open to it.";
            case DEADLINE -> "Submit it again with a later deadline or a shorter limit.";
            case QOS_LIMIT, ASSOCIATION_LIMIT, THROTTLED ->
                violation != null && violation.forGood() ? "Ask for less, or ask the site to raise the limit." : "";
            default -> "";
        };
    }
}
