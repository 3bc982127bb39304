package org.slipway.model.api;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.StandIn;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Reply;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Alternatives;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Trials;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/**
 * A snapshot with what-if edits. It is immutable: each edit returns a new study. Anything that cannot be used throws
 * {@link SlipwayException}.
 */
public final class Study {
    private final Input input;

    /** Shared by the studies that come of one {@link #open}. */
    private final RunCache runs;

    private Study(Input input, RunCache runs) {
        this.input = input;
        this.runs = runs;
    }

    /** Opens files, folders or {@code sample:NAME}, as the command line does. */
    public static Study open(String location, String... more) {
        return new Study(
                explained(() -> Inputs.open(
                        Stream.concat(Stream.of(location), Stream.of(more)).toArray(String[]::new))),
                new RunCache());
    }

    /** What the reader assumed or skipped. */
    public List<String> warnings() {
        return Stream.of(
                        StandIn.of(input).stream(),
                        Schedulers.knownDifference(input.scenario()).stream(),
                        input.warnings().stream())
                .flatMap(clauses -> clauses)
                .toList();
    }

    /** What in the input affects the real scheduler's choices and not Slipway's. */
    public List<String> notModelled() {
        return input.notModelled();
    }

    /** As {@code --preset}. */
    public Study preset(String name) {
        return edited(() -> List.of(new PolicyEdit.UsePreset(Catalogue.preset(name))));
    }

    /** As {@code --set}. */
    public Study set(String key, String value) {
        return edited(() -> List.of(new PolicyEdit.Change(Catalogue.parse(key, value))));
    }

    /** As {@code --do}. */
    public Study apply(String command) {
        return edited(() -> Commands.parse(command, input.scenario()));
    }

    /** The plan at the snapshot's time: the waiting jobs, in queue order. */
    public List<JobTimes> plan() {
        Run run = explained(() -> runs.of(input.scenario()).run());
        return run.planAt(run.begin()).waiting().stream()
                .map(entry -> times(
                        run.tasks().job(entry.job()).id(),
                        entry.start(),
                        entry.end(),
                        entry.nodes(),
                        entry.reason().key()))
                .toList();
    }

    public Outcome run() {
        Run run = explained(() -> runs.of(input.scenario()).runUntil(Times.FOREVER));
        Map<String, Double> metrics = Metrics.of(run).byKey();
        return new Outcome(
                IntStream.range(0, run.tasks().count())
                        .mapToObj(task -> times(
                                run.tasks().id(task),
                                run.start(task),
                                run.end(task),
                                run.allocation(task).nodes(),
                                ""))
                        .toList(),
                metrics);
    }

    /** Why a job waits at the snapshot's time, or that it does not. */
    public Explanation why(String job) {
        return explained(() -> {
            Run run = runs.of(input.scenario()).run();
            Plan plan = run.planAt(run.begin());
            int number = JobStatus.find(run, plan, job);
            if (number < 0) {
                throw new BadInputException("there is no job " + job + " in " + input.title());
            }
            JobStatus status = run.exclusively(() -> JobStatus.of(input, run, plan, number));
            return new Explanation(
                    status,
                    input.snapshot().timeBase(),
                    () -> explained(() -> reply(run, plan, status, Reply.task(run, plan, number, job))));
        });
    }

    private Reply reply(Run run, Plan plan, JobStatus status, int task) {
        Run further = Reply.runToStart(
                runs.of(input.scenario())::runUntil, plan, status, task, plan.at() + Reply.USUAL_REACH);
        List<String> alternatives = Alternatives.of(run, plan, run.tasks().jobOf(task));
        return Reply.of(input, further, plan, status, task, new Reply.Extras(Optional.empty(), alternatives));
    }

    /** What this study changes against another of the same snapshot, as {@code compare --runs 0}. */
    public Changes against(Study before) {
        return against(before, 0);
    }

    /** The same, with so many pairs of sampled runs to measure the noise. */
    public Changes against(Study before, int pairs) {
        return explained(() -> {
            if (!before.input.snapshot().equals(input.snapshot())) {
                throw new BadInputException("only studies of the same snapshot can be compared");
            }
            Scenario first = input.scenario().withEdits(before.input.scenario().edits());
            Past past = input.observations().past();
            Trials trials = Trials.onAllCores(share -> {}, runs);
            Comparison comparison = Comparison.of(first, input.scenario(), past, trials);
            return new Changes(
                    comparison,
                    pairs <= 0
                            ? ""
                            : Noise.of(first, input.scenario(), past, pairs, trials)
                                    .sentence(comparison));
        });
    }

    static Optional<LocalDateTime> local(TimeBase timeBase, long time) {
        return time == Times.NONE ? Optional.empty() : Optional.of(timeBase.local(time));
    }

    /** Writes the snapshot and the edits as a Slipway file. */
    public void save(Path file) {
        try {
            NativeWriter.save(input, file);
        } catch (BadInputException e) {
            throw new SlipwayException(e);
        }
    }

    private JobTimes times(String id, long start, long end, NodeSet nodes, String reason) {
        TimeBase timeBase = input.snapshot().timeBase();
        boolean known = start != Times.NONE;
        return new JobTimes(
                id,
                known ? timeBase.local(start) : null,
                known ? timeBase.local(end) : null,
                input.snapshot().cluster().hostList(nodes),
                reason);
    }

    private Study edited(Supplier<List<Edit>> edits) {
        return new Study(explained(() -> input.withScenario(input.scenario().withAll(edits.get()))), runs);
    }

    private static <T> T explained(Supplier<T> step) {
        try {
            return step.get();
        } catch (BadInputException e) {
            throw new SlipwayException(e);
        }
    }
}
