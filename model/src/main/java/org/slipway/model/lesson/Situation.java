package org.slipway.model.lesson;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A scenario at one time, and the quantities that a lesson can ask of it. */
final class Situation {
    private static final String QUANTITIES =
            "start, end, wait, promise, limit, fits, nodes, hosts, reason, slips, cause, believed and cost, each with a job's id; setting with a key; and now, finish, next, machine, idle, largest, refusals, finding and the metrics";

    private static final Set<String> OF_JOBS =
            Names.of("start end wait promise limit fits nodes hosts reason slips cause believed cost");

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
        if (words.length == 2 && OF_JOBS.contains(words[0])) {
            return Optional.of(ofJob(words[0], snapshot.jobs().indexOf(snapshot.job(words[1]))));
        }
        return words.length > 1 ? Optional.empty() : Optional.ofNullable(ofRun(words[0]));
    }

    private @Nullable Value ofRun(String name) {
        Tasks tasks = run.tasks();
        return switch (name) {
            case "now" -> time(plan.at());
            case "finish" -> time(run.end());
            case "next" ->
                Value.name(IntStream.range(0, tasks.count())
                        .filter(task -> run.start(task) >= plan.at())
                        .filter(task -> tasks.job(tasks.jobOf(task)).running() == null)
                        .boxed()
                        .min(Comparator.comparingLong(run::start))
                        .map(tasks::id)
                        .orElse("none"));
            case "machine" -> Value.count(run.snapshot().cluster().size());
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
                        .filter(one -> one.getKey().key().equals(name))
                        .map(one -> metric(one.getKey(), one.getValue()))
                        .findFirst()
                        .orElse(null);
        };
    }

    static BadInputException unknown(String quantity) {
        return new BadInputException("'" + quantity.strip() + "' is not a quantity; there are " + QUANTITIES);
    }

    private Value ofJob(String name, int job) {
        Job asked = run.tasks().job(job);
        int task = run.tasks().first(job);
        boolean never = run.start(task) == Times.NONE;
        Supplier<NodeSet> nodes = () -> run.allocation(task).nodes();
        Optional<Plan.Entry> entry =
                plan.waiting().stream().filter(one -> one.job() == job).findFirst();
        return switch (name) {
            case "start" -> time(run.start(task));
            case "end" -> time(never ? Times.NONE : run.end(task));
            case "wait" ->
                never
                        ? Value.of(Value.Kind.DURATION, Double.POSITIVE_INFINITY, "for ever")
                        : Value.duration(run.start(task) - asked.submit());
            case "promise" -> time(entry.map(Plan.Entry::start).orElse(Times.NONE));
            case "limit" -> Value.duration(asked.limit());
            case "fits" ->
                Value.duration(PendingDiagnosis.at(run, plan.at(), job)
                        .map(PendingDiagnosis::limitToStartNow)
                        .orElse(0L));
            case "nodes" ->
                Value.count(never ? asked.request().minNodes() : nodes.get().size());
            case "hosts" -> Value.name(never ? "none" : run.snapshot().cluster().hostList(nodes.get()));
            case "reason" -> {
                Stream<Reason> all = Stream.of(Reason.values()).filter(one -> one.compareTo(Reason.HELD) <= 0);
                yield choice(entry.stream().map(one -> one.reason().label()), all.map(Reason::label));
            }
            case "slips" -> Value.count(slips(job).count());
            case "cause" -> {
                Stream<Slip> last = slips(job).reduce((earlier, later) -> later).stream();
                yield choice(
                        last.map(slip -> slip.blame().cause().label()),
                        Stream.of(Cause.values()).map(Cause::label));
            }
            case "believed" ->
                Value.count(run.mismatches(plan).stream()
                        .filter(one -> one.real() != null && one.real().job() == job)
                        .map(StateMismatch::phantomNodes)
                        .reduce(nodes.get(), NodeSet::union)
                        .size());
            case "cost" -> seconds(entry.flatMap(one -> run.testCost(plan, one)));
            default -> throw unknown(name);
        };
    }

    private Stream<Slip> slips(int job) {
        return RunSlips.of(scenario()).slips().stream().filter(slip -> slip.job() == job && slip.at() <= plan.at());
    }

    private static Value seconds(Optional<TestCost> cost) {
        double seconds = cost.map(TestCost::micros).orElse(0L) / 1e6;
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
