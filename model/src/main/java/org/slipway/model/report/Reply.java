package org.slipway.model.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.explain.Vocabulary;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.LikelyStart;
import org.slipway.model.explain.why.QueuePlace;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Forecast;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * The one answer for a job, in words. The window lays it out, and {@link #text} is what {@code why} prints and what goes into a ticket.
 *
 * @param task the one that it is about
 * @param state one line, such as {@code Waiting: Promised} or {@code Running}
 * @param waiting empty if the task does not wait
 */
public record Reply(JobStatus status, int task, String title, String asOf, String state, Optional<Waiting> waiting) {
    /** How far a run is taken for a likely start, where none is under way anyway. */
    public static final long USUAL_REACH = 14 * Times.DAY;

    /** A text lists so many of the jobs in the way. */
    public static final int USUALLY_LISTED = 12;

    /**
     * What there is to say of a task that waits.
     *
     * @param start the likely one, or {@link Times#NONE}
     * @param likely that in words, or why there is none
     * @param range the spread of sampled runs, or the start of its array's last task; or empty
     * @param basis what it assumes
     * @param promise in words, with the scheduler's own estimate if that is another
     * @param ahead the id of the job ahead, or empty
     * @param without when it would fit without what is in its way, as a sentence; or empty
     * @param changes what its user could do
     */
    public record Waiting(
            Why why,
            LikelyStart inRun,
            long start,
            String likely,
            String range,
            String basis,
            String promise,
            String difference,
            String ahead,
            String without,
            List<String> changes) {}

    /** What is worked out apart, because it takes more runs. */
    public record Extras(Optional<Forecast> forecast, List<String> alternatives) {
        public static final Extras NONE = new Extras(Optional.empty(), List.of());
    }

    /** The run should have got as far as the task's start, if there is time for that. */
    public static Reply of(Input input, Run run, Plan plan, JobStatus status, int task, Extras extras) {
        Job job = run.tasks().recordOf(task);
        String title = ("Job " + run.tasks().id(task) + " " + job.name()).strip();
        String asOf = "As of " + new Words(run).time(plan.at())
                + (run.scenario().edits().isEmpty()
                        ? ""
                        : ", with " + Phrases.count(run.scenario().edits().size(), "what-if edit"));
        boolean started = run.start(task) != Times.NONE && run.start(task) <= plan.at();
        Optional<Waiting> waiting = status.why()
                .filter(why -> !started)
                .map(why -> new WaitingWords(input, run, plan, why, task)
                        .with(extras, !status.notModelled().isEmpty()));
        return new Reply(status, task, title, asOf, state(run, plan, status, task, waiting), waiting);
    }

    /** Takes a run on until it starts the task, and no further than a time. */
    public static Run runToStart(LongFunction<Run> runUntil, Plan plan, JobStatus status, int task, long until) {
        Run run = runUntil.apply(plan.at());
        if (status.why().isEmpty()
                || WaitingWords.stuck(run.asOf(plan.at()), status.why().get())) {
            return run.asOf(plan.at());
        }
        for (long step = Times.HOUR; run.start(task) == Times.NONE && run.reached() < until; step += step / 4) {
            run = runUntil.apply(Math.min(until, run.reached() + step));
        }
        return run.asOf(plan.at());
    }

    private static String state(Run run, Plan plan, JobStatus status, int task, Optional<Waiting> waiting) {
        if (waiting.isPresent()) {
            return "Waiting: " + waiting.get().why().diagnosis().reason().label();
        }
        boolean starts = plan.entry(run.tasks().jobOf(task)).stream()
                .flatMap(entry -> entry.slots().stream())
                .anyMatch(slot -> slot.task() == task && slot.start() <= plan.at());
        if (!starts) {
            return "";
        }
        return status.notModelled().isEmpty() ? "Starts now" : "Starts now in Slipway's plan, but that is in doubt";
    }

    /** The first task of a job that the plan leaves waiting, unless an id names a later one; or else its first. */
    public static int task(Run run, Plan plan, int job, String id) {
        int first = run.tasks().first(job);
        int count = run.tasks().job(job).taskCount();
        int next = plan.entry(job)
                .map(entry -> count
                        - entry.tasks()
                        + (int) entry.slots().stream()
                                .filter(slot -> slot.start() <= plan.at())
                                .count())
                .orElse(0);
        int named = IntStream.range(0, id.contains("_") ? count : 0)
                .filter(task -> run.tasks().id(first + task).equals(id))
                .findFirst()
                .orElse(0);
        return first + Math.min(count - 1, Math.max(next, named));
    }

    /** What puts the whole answer in doubt, as a sentence; or empty. */
    public String doubt() {
        return status.notModelled().isEmpty()
                ? ""
                : "Not modelled: " + status.notModelled() + ". The real scheduler may do otherwise.";
    }

    /** The scheduler's code for the reason, and the one in the snapshot if that is another. */
    public String code() {
        String observed = status.observedCode();
        return waiting.map(one -> one.why().place().vocabulary().code() + ": "
                        + one.why().code()
                        + (observed.isEmpty()
                                        || observed.equals(one.why().code())
                                        || (one.why().place().vocabulary() == Vocabulary.PBS
                                                && observed.startsWith(one.why().code()))
                                ? ""
                                : " (the snapshot says " + observed + ")"))
                .orElse("");
    }

    public String text() {
        return String.join("\n", lines(USUALLY_LISTED)) + "\n";
    }

    /** Each list of jobs is cut after so many. */
    public List<String> lines(int listed) {
        List<String> lines = new ArrayList<>(List.of(title + ". " + asOf + "."));
        if (waiting.isEmpty()) {
            String own = status.why().isPresent()
                    ? "This task has started, and others of its array wait."
                    : status.sentence();
            section(lines, "", Stream.of(doubt().isEmpty() || state.isEmpty() ? "" : state + ".", doubt(), own));
            return lines;
        }
        Waiting one = waiting.get();
        Why why = one.why();
        section(
                lines,
                "",
                Stream.of(
                        "Likely start: " + one.likely(),
                        one.range().isEmpty() ? "" : "              " + one.range(),
                        "Promise:      " + one.promise(),
                        doubt(),
                        one.difference(),
                        one.basis()));
        section(lines, "Why it waits", Stream.of(status.sentence(), why.testCost(), code()));
        section(lines, "What its user could change", one.changes().stream());
        section(
                lines,
                "Its place in the queue",
                Stream.concat(Stream.of(why.place().summary(), why.place().order()), factors(one)));
        section(
                lines,
                "In its way, by the plan",
                Stream.concat(cut(why.obstacles(), listed), Stream.of(one.without())));
        section(
                lines,
                "Also on its nodes before it, in the run",
                cut(one.inRun().before(), listed));
        section(
                lines,
                "Nodes, of which it needs " + Phrases.count(why.nodesNeeded()),
                why.funnel().stream().map(stage -> stage.test() + ": " + Phrases.count(stage.nodes())));
        return lines;
    }

    private static void section(List<String> lines, String heading, Stream<String> body) {
        List<String> said = body.filter(line -> !line.isEmpty())
                .map(line -> heading.isEmpty() ? line : "  " + line)
                .toList();
        if (!said.isEmpty()) {
            lines.addAll(heading.isEmpty() ? List.of("") : List.of("", heading + ":"));
            lines.addAll(said);
        }
    }

    private static Stream<String> cut(List<Why.Obstacle> obstacles, int listed) {
        String rest = obstacles.size() > listed ? "and " + Phrases.count(obstacles.size() - listed) + " more" : "";
        return Stream.concat(obstacles.stream().limit(listed).map(Why.Obstacle::text), Stream.of(rest));
    }

    private static Stream<String> factors(Waiting one) {
        List<QueuePlace.Factor> factors = one.why().place().factors();
        String format = one.ahead().isEmpty() ? "%-14s%14s" : "%-14s%14s  %14s";
        Stream<String> head = Stream.of(String.format(Locale.ROOT, format, "", "This job", "Job " + one.ahead()))
                .filter(any -> !factors.isEmpty());
        return Stream.concat(
                head,
                factors.stream()
                        .map(factor -> String.format(
                                Locale.ROOT,
                                format,
                                factor.name(),
                                Phrases.count(factor.own()),
                                Phrases.count(factor.ahead()))));
    }
}
