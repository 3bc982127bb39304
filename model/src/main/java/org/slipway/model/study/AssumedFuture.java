package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * The jobs yet to come that a study assumes, the same for each of its scenarios, and the time that its figures cover.
 * The jobs are added beneath a scenario's edits, which so act on them too.
 */
public final class AssumedFuture {
    /** How the ids of assumed jobs begin. */
    public static final String PREFIX = "future-";

    private static final long SHAKE = 10 * Times.MINUTE;
    private static final long NEAREST = 2 * Times.DAY;
    private static final long FURTHEST = 45 * Times.DAY;
    /** At a load of 90%, what a stop leaves behind takes this many times its length to clear. */
    private static final int CLEARING = 9;

    /** Which jobs come. */
    public enum Kind {
        /** Those that keep the cluster as busy as it has been. */
        BUSY,
        /** Only those that the input lists, and the scenario's own continuing load. */
        KNOWN
    }

    private final Kind kind;
    private final Scenario first;
    private final Snapshot base;
    private final ChangeSpan change;
    private final Past past;
    private @Nullable Futures sampled;
    private final boolean loaded;
    private final Optional<Arrivals> arrivals;
    private final long listedUntil;
    private final long until;
    private final Map<Integer, Scenario> draws = new ConcurrentHashMap<>();
    private final Scenario expected;

    private AssumedFuture(Kind kind, List<Scenario> scenarios, Past past, ChangeSpan change) {
        this.kind = kind;
        this.change = change;
        first = scenarios.stream().filter(AssumedFuture::setsLoad).findFirst().orElse(scenarios.get(0));
        base = first.base();
        Optional<Arrivals> history =
                kind == Kind.KNOWN || base.replays() ? Optional.empty() : HistoryArrivals.of(base, past.jobs());
        // The few jobs that ended just before a snapshot are its shortest, and say nothing of the rest.
        this.past = kind == Kind.KNOWN || history.isPresent() ? past : Past.NONE;
        loaded = setsLoad(first);
        if (kind == Kind.KNOWN || loaded || base.replays()) {
            arrivals = Optional.empty();
            listedUntil = base.now();
        } else {
            SnapshotArrivals copies = new SnapshotArrivals(
                    base, sampled().accuracy(), first.edited().policy().get(Settings.USAGE));
            arrivals = history.or(() -> Optional.of(copies));
            listedUntil = copies.listedUntil();
        }
        until = kind == Kind.BUSY && (loaded || arrivals.isPresent()) ? horizon(scenarios) : Times.FOREVER;
        expected = arrivals.isEmpty() ? Scenario.of(base) : withArrivals(base.jobs(), 0);
    }

    /** For scenarios of one snapshot. It reaches past the last of their edits. */
    public static AssumedFuture busy(List<Scenario> scenarios, Past past) {
        return of(Kind.BUSY, scenarios, past);
    }

    public static AssumedFuture of(Kind kind, List<Scenario> scenarios, Past past) {
        return of(kind, scenarios, past, ChangeSpan.of(scenarios));
    }

    /** For a search, whose edits are not made yet, but will lie within a span. */
    public static AssumedFuture of(Kind kind, List<Scenario> scenarios, Past past, ChangeSpan change) {
        return new AssumedFuture(kind, scenarios, past, change);
    }

    private static boolean setsLoad(Scenario scenario) {
        return scenario.edited().policy().get(Settings.LOAD) > 0;
    }

    private long horizon(List<Scenario> scenarios) {
        long usual = base.policy().get(Settings.HORIZON);
        OptionalLong asked = scenarios.stream()
                .mapToLong(scenario -> scenario.edited().policy().get(Settings.HORIZON))
                .filter(own -> loaded || own != usual)
                .max();
        long last = Math.max(change.until(), ChangeSpan.of(scenarios).until());
        if (asked.isPresent() && last == base.now()) {
            return base.now() + asked.getAsLong();
        }
        long faded = Math.min(last + fading(change.until() - change.from()), base.now() + FURTHEST);
        return Math.max(Math.max(faded, listedUntil), base.now() + asked.orElse(NEAREST));
    }

    /** How long after a change of some length its effect still shows: for a round of the longest jobs, or until its backlog clears. */
    public long fading(long length) {
        long longest = base.jobs().stream().mapToLong(Job::limit).max().orElse(0);
        return Math.max(Times.DAY, Math.min(3 * Times.DAY, Math.max(longest, CLEARING * length)));
    }

    private Scenario withArrivals(List<Job> listed, int seed) {
        List<Job> jobs = new ArrayList<>(listed);
        arrivals.filter(any -> listedUntil < until).stream()
                .flatMap(source -> source.between(listedUntil, until, seed).stream())
                .map(job -> seed == 0 ? timed(job, seed) : varied(job, seed))
                .sorted(Comparator.comparingLong(Job::submit))
                .forEach(job -> jobs.add(job.arrivingAs(PREFIX + (jobs.size() - listed.size() + 1), job.submit())));
        return Scenario.of(jobs.equals(base.jobs()) ? base : base.withJobs(jobs));
    }

    /** A scenario in this future, in which the input's own jobs are as it gives them. It takes further edits. */
    public Scenario applyTo(Scenario scenario) {
        return arrivals.isEmpty() ? reaching(scenario) : expected.withAll(scenario.edits());
    }

    private Scenario reaching(Scenario scenario) {
        long horizon = until - base.now();
        return until == Times.FOREVER
                        || !setsLoad(scenario)
                        || scenario.edited().policy().get(Settings.HORIZON) == horizon
                ? scenario
                : scenario.with(new PolicyEdit.Change(Settings.HORIZON.is(horizon)));
    }

    /** Another way in which it may turn out. A seed, from 0, gives every scenario the same jobs and run times. */
    public Scenario draw(Scenario scenario, int seed) {
        if (kind == Kind.KNOWN || base.replays()) {
            return sampled().draw(reaching(scenario), seed);
        }
        Scenario drawn = draws.computeIfAbsent(
                seed + 1,
                own -> withArrivals(
                        base.jobs().stream().map(job -> varied(job, own)).toList(), own));
        Scenario edited = reaching(drawn.withAll(scenario.edits()));
        return loaded ? edited.with(new PolicyEdit.Change(Settings.SEED.is(seed + 2L))) : edited;
    }

    private Job timed(Job job, int seed) {
        return job.runTime(0) == Times.NONE ? sampled().timed(job, seed) : job;
    }

    private Job varied(Job job, int seed) {
        Job timed = timed(job, seed);
        return job.submit() > base.now()
                ? timed.submittedAt(job.submit() + sampled().dice(seed, job).nextLong(SHAKE))
                : timed;
    }

    public Kind kind() {
        return kind;
    }

    public ChangeSpan change() {
        return change;
    }

    /** The end of the time that the figures of a run in this future cover. */
    public long until(Run run) {
        return until == Times.FOREVER ? Metrics.usualEnd(run) : until;
    }

    public Metrics metrics(Run run) {
        return Metrics.of(run, until(run));
    }

    public int assumedJobs() {
        return expected.base().jobs().size() - base.jobs().size();
    }

    public static boolean isAssumed(Job job) {
        return job.id().startsWith(PREFIX);
    }

    /** Why a run in this future says nothing of the change, if so. */
    public Optional<String> unknownIn(Run run) {
        return change.unknownIn(run, until(run));
    }

    /** The assumptions, to stand above a result. */
    public String sentence() {
        TimeBase clock = base.timeBase();
        long listed =
                base.jobs().stream().filter(job -> job.submit() > base.now()).count();
        long horizon = until == Times.FOREVER ? first.edited().policy().get(Settings.HORIZON) : until - base.now();
        String span =
                "The figures cover " + Durations.brief(horizon) + ", to " + clock.brief(base.now() + horizon) + ".";
        if (loaded) {
            return "Assumes a continuing load of " + first.edited().policy().get(Settings.LOAD) + "%"
                    + (listed > 0 ? ", besides " + Phrases.count(listed, "listed arrival") : "") + ". " + span;
        }
        String own = "the input's " + Phrases.count(listed, "later arrival");
        if (assumedJobs() == 0) {
            return "Assumes " + (listed == 0 ? "no new jobs" : own + " and no others") + ". "
                    + (until == Times.FOREVER ? "The figures cover the time until the queue has drained." : span);
        }
        String more = Phrases.count(assumedJobs(), "new job") + " that arrive ";
        String jobs =
                listedUntil > base.now() ? own + ", then " + more + "from " + clock.brief(listedUntil) + " " : more;
        return "Assumes " + jobs + arrivals.orElseThrow().manner() + ". " + span;
    }

    /** How the draws differ. Completes "In 20 runs, …". */
    public String basis(Scenario scenario) {
        if (kind == Kind.KNOWN || base.replays()) {
            return sampled().basis(scenario);
        }
        boolean untimed = base.jobs().stream().anyMatch(job -> job.runTime(0) == Times.NONE);
        return "the arrivals are drawn afresh" + (untimed ? ", and " + sampled().lengths() : "");
    }

    /** Whether the assumed jobs come at random times, with no daily or weekly rhythm. */
    public boolean isRandom() {
        return assumedJobs() > 0 && arrivals.orElseThrow() instanceof SnapshotArrivals;
    }

    /** Whether a snapshot's queue is left to drain. */
    public boolean runsDry() {
        return assumedJobs() == 0 && !loaded && !base.replays();
    }

    /** Made when first needed, as a plain run of a long history should not pay for it. */
    private synchronized Futures sampled() {
        if (sampled == null) {
            sampled = new Futures(base, past);
        }
        return sampled;
    }

    /** Whether both are of one kind and of the very same snapshot, and end at the same time. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isLike(AssumedFuture other) {
        return kind == other.kind && base == other.base && until == other.until;
    }
}
