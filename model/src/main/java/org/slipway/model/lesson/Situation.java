package org.slipway.model.lesson;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;

/** A scenario at one time, and the quantities that a lesson can ask of it. */
final class Situation {
    private static final String QUANTITIES =
            "start, end, wait, promise, limit, fits, nodes, hosts, reason, slips, cause, believed and cost, each with a job's id; setting with a key; and now, finish, next, machine, idle, largest, refusals, finding and the metrics";

    private final Run run;
    private final Plan plan;

    Situation(Scenario scenario, long at) {
        run = new Simulator(scenario).finish();
        plan = run.planAt(at);
    }

    Scenario scenario() {
        return run.scenario();
    }

    long finish() {
        return plan.slots().mapToLong(Plan.Slot::end).reduce(run.end(), Math::max);
    }

    long at() {
        return plan.at();
    }

    /** Empty if the words do not begin like a quantity. */
    Optional<Value> measure(String quantity) {
        String[] words = quantity.strip().split("\\s+", -1);
        Snapshot snapshot = run.snapshot();
        if (words.length == 2 && words[0].equals("setting")) {
            Setting<?> setting = Catalogue.SETTINGS.stream()
                    .filter(one -> one.key().equals(words[1]))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("there is no setting " + words[1]));
            return Optional.of(Value.name(snapshot.policy().value(setting).text()));
        }
        if (words.length > 1) {
            Optional<IntFunction<Value>> measure = words.length > 2 ? Optional.empty() : ofJob(words[0]);
            return measure.map(of -> of.apply(snapshot.jobs().indexOf(snapshot.job(words[1]))));
        }
        return Optional.ofNullable(
                switch (words[0]) {
                    case "now" -> time(plan.at());
                    case "finish" -> time(run.end());
                    case "next" ->
                        Value.name(IntStream.range(0, run.tasks().count())
                                .filter(task -> run.start(task) >= plan.at())
                                .filter(task ->
                                        run.tasks().job(run.tasks().jobOf(task)).running() == null)
                                .boxed()
                                .min(Comparator.comparingLong(run::start))
                                .map(run.tasks()::id)
                                .orElse("none"));
                    case "machine" -> Value.count(snapshot.cluster().size());
                    case "idle" ->
                        Value.count(plan.underWay()
                                .map(slot -> slot.allocation().nodes())
                                .reduce(run.clusterAt(plan.at()).up(), NodeSet::minus)
                                .size());
                    case "largest" ->
                        Value.count((long) Fragmentation.of(run, plan)
                                .orElseThrow(() -> new BadInputException("only a torus has a largest block"))
                                .largestSize());
                    case "refusals" -> Value.count(run.refusals().size());
                    case "finding" ->
                        choice(
                                Doctor.examine(run, plan, List.of(), new RunCache()).stream()
                                        .map(finding -> finding.kind().title()),
                                Stream.of(Finding.Kind.values()).map(Finding.Kind::title));
                    default ->
                        Metrics.of(run).values().entrySet().stream()
                                .filter(one -> one.getKey().key().equals(words[0]))
                                .map(one -> metric(one.getKey(), one.getValue()))
                                .findFirst()
                                .orElse(null);
                });
    }

    static BadInputException unknown(String quantity) {
        return new BadInputException("'" + quantity.strip() + "' is not a quantity; there are " + QUANTITIES);
    }

    private Optional<IntFunction<Value>> ofJob(String name) {
        IntUnaryOperator task = run.tasks()::first;
        IntToLongFunction start = job -> run.start(task.applyAsInt(job));
        IntPredicate never = job -> start.applyAsLong(job) == Times.NONE;
        IntFunction<NodeSet> nodes = job -> run.allocation(task.applyAsInt(job)).nodes();
        IntFunction<Optional<Plan.Entry>> entry =
                job -> plan.waiting().stream().filter(one -> one.job() == job).findFirst();
        IntFunction<Stream<Slip>> slips = job ->
                RunSlips.of(scenario()).slips().stream().filter(slip -> slip.job() == job && slip.at() <= plan.at());
        IntFunction<Value> measure = switch (name) {
            case "start" -> job -> time(start.applyAsLong(job));
            case "end" -> job -> time(never.test(job) ? Times.NONE : run.end(task.applyAsInt(job)));
            case "wait" ->
                job -> never.test(job)
                        ? Value.of(Value.Kind.DURATION, Double.POSITIVE_INFINITY, "for ever")
                        : Value.duration(
                                start.applyAsLong(job) - run.tasks().job(job).submit());
            case "promise" ->
                job -> time(entry.apply(job).map(Plan.Entry::start).orElse(Times.NONE));
            case "limit" -> job -> Value.duration(run.tasks().job(job).limit());
            case "fits" ->
                job -> Value.duration(PendingDiagnosis.at(run, plan.at(), job)
                        .map(PendingDiagnosis::limitToStartNow)
                        .orElse(0L));
            case "nodes" ->
                job -> Value.count(
                        never.test(job)
                                ? run.tasks().job(job).request().minNodes()
                                : nodes.apply(job).size());
            case "hosts" ->
                job -> Value.name(
                        never.test(job) ? "none" : run.snapshot().cluster().hostList(nodes.apply(job)));
            case "reason" ->
                job -> choice(
                        entry.apply(job).stream().map(one -> one.reason().label()),
                        Stream.of(Reason.values())
                                .filter(reason -> reason.compareTo(Reason.HELD) <= 0)
                                .map(Reason::label));
            case "slips" -> job -> Value.count(slips.apply(job).count());
            case "cause" ->
                job -> choice(
                        slips.apply(job).reduce((earlier, later) -> later).stream()
                                .map(slip -> slip.blame().cause().label()),
                        Stream.of(Cause.values()).map(Cause::label));
            case "believed" ->
                job -> Value.count(run.mismatches(plan).stream()
                        .filter(mismatch ->
                                mismatch.real() != null && mismatch.real().job() == job)
                        .map(StateMismatch::phantomNodes)
                        .reduce(nodes.apply(job), NodeSet::union)
                        .size());
            case "cost" ->
                job -> seconds(entry.apply(job)
                                .flatMap(one -> run.testCost(plan, one))
                                .map(TestCost::micros)
                                .orElse(0L)
                        / 1e6);
            default -> null;
        };
        return Optional.ofNullable(measure);
    }

    private static Value seconds(double seconds) {
        return Value.of(Value.Kind.NUMBER, seconds, String.format(Locale.ROOT, "%.1f", seconds));
    }

    private static Value choice(Stream<String> right, Stream<String> all) {
        List<String> names = right.distinct().toList();
        return Value.choice(names.isEmpty() ? List.of("None") : names, all);
    }

    private static Value metric(Metric metric, double value) {
        return Value.of(
                metric.kind() == Metric.Kind.SECONDS ? Value.Kind.DURATION : Value.Kind.NUMBER,
                metric.kind() == Metric.Kind.SHARE ? 100 * value : value,
                metric.format(value));
    }

    private Value time(long time) {
        return time == Times.NONE
                ? Value.of(Value.Kind.TIME, Double.POSITIVE_INFINITY, "never")
                : Value.of(Value.Kind.TIME, (double) time, new Words(run).time(time, run.begin()));
    }
}
