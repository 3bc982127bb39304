package org.slipway.model.scenario;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** A snapshot and a list of edits that are known to apply to it. Jobs that no edit touches are shared with it. */
public final class Scenario {
    private final Snapshot base;
    private final List<Edit> edits;
    private final Snapshot unshaped;
    private final Snapshot edited;
    private final boolean realised;
    private final List<Period> periods;

    private Scenario(Snapshot base, List<Edit> edits, Snapshot unshaped, Snapshot edited, boolean realised) {
        this.base = base;
        this.edits = edits;
        this.unshaped = unshaped;
        this.edited = edited;
        this.realised = realised;
        List<Edit> untimed =
                edits.stream().filter(edit -> !(edit instanceof Edit.At)).toList();
        periods = untimed.size() == edits.size()
                ? List.of(new Period(edited.now(), List.of(), this, edited))
                : Period.of(new Scenario(base, untimed, unshaped, edited, realised), edits);
    }

    public static Scenario of(Snapshot base) {
        return new Scenario(base, List.of(), base, Workloads.shaped(base, base), false);
    }

    public Snapshot base() {
        return base;
    }

    public List<Edit> edits() {
        return edits;
    }

    /** The snapshot with every edit applied that has no later time. */
    public Snapshot edited() {
        return periods.get(0).snapshot();
    }

    /** In order of time. There is one unless some edits have a time. */
    public List<Period> periods() {
        return periods;
    }

    public Period periodAt(long time) {
        return periods.stream().filter(one -> one.from() <= time).reduce(periods.get(0), (earlier, later) -> later);
    }

    /** Up to this time it runs just as another does. */
    public long firstDifference(Scenario other) {
        if (!periods.get(0).scenario().sameAs(other.periods.get(0).scenario())
                || edited().cluster().size() != other.edited().cluster().size()) {
            return base.now();
        }
        for (int i = 1; i < Math.max(periods.size(), other.periods.size()); i++) {
            if (from(i) != other.from(i)
                    || !periods.get(i).edits().equals(other.periods.get(i).edits())) {
                return Math.min(from(i), other.from(i));
            }
        }
        return Times.FOREVER;
    }

    private long from(int period) {
        return period < periods.size() ? periods.get(period).from() : Times.FOREVER;
    }

    /** With more edits, made at a later time to the jobs as they have been shaped. */
    Scenario goingOnWith(List<Edit> more, long time) {
        Snapshot changed = edited.withNow(time);
        for (Edit edit : more) {
            changed = edit.apply(changed, base);
        }
        return new Scenario(base, editsAnd(more), unshaped, changed.withNow(edited.now()), realised);
    }

    /** Gives a job of a continuing load the moves and the defaults that hold from the start. */
    public UnaryOperator<Job> arriving() {
        return Workloads.arriving(edits, unshaped, base);
    }

    public Scenario with(Edit edit) {
        return withAll(List.of(edit));
    }

    /** One way in which the future may turn out: the edited snapshot with these jobs, and no continuing load besides. */
    public Scenario realised(List<Job> jobs) {
        Policy closed = edited.policy().with(Settings.LOAD.is(0L));
        Set<String> known = edited.jobs().stream().map(Job::id).collect(Collectors.toSet());
        UnaryOperator<Job> arriving = arriving();
        List<Job> all = jobs.stream()
                .map(job -> known.contains(job.id()) ? job : arriving.apply(job))
                .toList();
        return new Scenario(base, edits, unshaped, edited.withJobs(all).withPolicy(closed), true);
    }

    /** With its jobs, outages and single reservations all so much earlier. None of the jobs may be running, unless that is no time. */
    public Scenario earlierBy(long seconds) {
        List<Outage> outages = edited.outages().stream()
                .map(one -> new Outage(
                        one.nodes(),
                        one.start() - seconds,
                        one.end() == Times.FOREVER ? one.end() : one.end() - seconds,
                        one.kind()))
                .toList();
        List<AdvanceReservation> reservations = edited.reservations().stream()
                .map(one -> one.repeat() == AdvanceReservation.Repeat.NEVER && one.fixed() && one.end() != Times.FOREVER
                        ? one.moved(one.start() - seconds, one.end() - seconds, one.nodes())
                        : one)
                .toList();
        List<Job> jobs =
                edited.jobs().stream().map(job -> job.earlierBy(seconds)).toList();
        return new Scenario(
                base,
                edits,
                unshaped,
                edited.withJobs(jobs).withOutages(outages).withReservations(reservations),
                true);
    }

    /** The same snapshot with these edits in place of the present ones. */
    public Scenario withEdits(List<Edit> replacements) {
        return of(base).withAll(replacements);
    }

    public Scenario withAll(List<Edit> more) {
        Snapshot changed = unshaped;
        for (Edit edit : more) {
            changed = edit.apply(changed, base);
        }
        return more.isEmpty()
                ? this
                : new Scenario(base, editsAnd(more), changed, Workloads.shaped(changed, base), false);
    }

    private List<Edit> editsAnd(List<Edit> more) {
        return Stream.concat(edits.stream(), more.stream()).toList();
    }

    /** Whether it is the very same snapshot with equal edits, and so has the same run. A realised one is like no other. */
    @SuppressWarnings("ReferenceEquality")
    public boolean sameAs(Scenario other) {
        return this == other || (base == other.base && !realised && !other.realised && edits.equals(other.edits));
    }

    public boolean isBaseline() {
        return edits.stream().allMatch(edit -> edit instanceof Edit.Off || concernsArrivals(edit));
    }

    /** What to measure this scenario against: the snapshot as it is, facing the same continuing load. */
    public Scenario baseline() {
        return withEdits(edits.stream().filter(Scenario::concernsArrivals).toList());
    }

    private static boolean concernsArrivals(Edit edit) {
        return edit instanceof PolicyEdit.Change change
                && Settings.ARRIVALS.contains(change.value().setting());
    }
}
