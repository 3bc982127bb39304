package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Difference.Choice;
import org.slipway.model.explain.Difference.Kind;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.sim.InterruptedPass;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

/** Holds each of the scheduler's estimates against the plan, and if they differ against the plan at its last pass. */
final class EstimateCheck {
    private static final long CLOSE = 5 * Times.MINUTE;

    /** Each end during a pass costs another pass to place. */
    private static final int MOST_ENDS = 12;

    /** The reasons of a job that a pass would have tested, had it got so far. */
    private static final Set<String> IN_LINE = Set.of("", "Priority", "Resources");

    /** A plan with its entries by id, and the jobs that are behind all those with an estimate. */
    private record Planned(Run run, Plan plan, Map<String, Plan.Entry> entries, Set<String> afterLastEstimate) {
        static Planned of(Run run, Plan plan, Observations seen) {
            Map<String, Plan.Entry> entries = new HashMap<>();
            List<String> tail = new ArrayList<>();
            for (Plan.Entry entry : plan.waiting()) {
                String id = run.tasks().job(entry.job()).id();
                entries.put(id, entry);
                tail.add(id);
                if (seen.estimates().containsKey(id)) {
                    tail.clear();
                }
            }
            return new Planned(run, plan, entries, Set.copyOf(tail));
        }
    }

    private final Input input;
    private final Observations seen;
    private final Planned present;
    private final Marks marks;
    private final List<Difference> unlike = new ArrayList<>();
    private @Nullable Planned past;
    private int compared;
    private int close;
    private String cause = "";

    EstimateCheck(Input input, Run run, Plan plan) {
        this.input = input;
        seen = input.observations();
        present = Planned.of(run, plan, seen);
        marks = Marks.withoutObjections(input, run, plan);
    }

    Agreement agreement(String caveat) {
        List<Plan.Entry> waiting = present.plan().waiting();
        for (int place = 0; place < waiting.size(); place++) {
            check(waiting.get(place), place + 1);
        }
        long began = seen.lastPass().at();
        long age = began == Times.NONE ? 0 : present.plan().at() - began;
        return new Agreement(seen.scheduler(), compared, close, List.copyOf(unlike), age, cause, caveat);
    }

    private void check(Plan.Entry entry, int place) {
        String id = present.run().tasks().job(entry.job()).id();
        Choice theirs = theirs(id);
        if (matches(theirs, entry, present.plan().at())) {
            compared += theirs.start() == Times.NONE ? 0 : 1;
            close += theirs.start() == Times.NONE ? 0 : 1;
            return;
        }
        Plan.Entry then = past().entries().get(id);
        Kind kind = kind(id, theirs, entry, then);
        boolean asOfPass =
                then != null && (kind == Kind.START || (kind == Kind.NODES && then.start() == theirs.start()));
        Plan.Entry shown = then != null && asOfPass ? then : entry;
        String code = seen.reasons().getOrDefault(id, "");
        Difference difference = new Difference(
                id,
                place,
                kind,
                theirs,
                choice(shown),
                !choice(shown).equals(choice(entry)),
                shown.reason(),
                code,
                marks.of(id));
        unlike.add(difference);
        if (kind != Kind.OLD && kind != Kind.NOT_REACHED) {
            long distance = Math.min(theirs.distance(choice(entry)), theirs.distance(choice(shown)));
            compared++;
            close += kind == Kind.OVERTAKEN || distance <= CLOSE ? 1 : 0;
        }
        if (!kind.stale() && cause.isEmpty()) {
            Planned basis = asOfPass ? past() : present;
            cause = new LikeliestCause(input, basis.run(), basis.plan(), shown, difference).sentence();
        }
    }

    private Choice theirs(String id) {
        NodeSet planned = input.snapshot()
                .cluster()
                .known(HostList.expand(seen.plannedNodes().getOrDefault(id, "")).stream());
        return new Choice(seen.estimates().getOrDefault(id, Times.NONE), planned);
    }

    private Kind kind(String id, Choice theirs, Plan.Entry entry, Plan.@Nullable Entry then) {
        boolean missed = seen.lastPass().missed(id);
        if (theirs.start() == Times.NONE) {
            boolean notYet = then == null || then.start() == Times.NONE;
            boolean pastTheCut =
                    seen.lastPass().cutShort() && past().afterLastEstimate().contains(id);
            boolean passedOver = missed && IN_LINE.contains(seen.reasons().getOrDefault(id, ""));
            return notYet || pastTheCut || passedOver ? Kind.NOT_REACHED : Kind.START;
        }
        if (missed || isLeftOver(theirs, entry)) {
            return Kind.OLD;
        }
        if (then != null && matches(theirs, then, past().plan().at())) {
            return Kind.OVERTAKEN;
        }
        return theirs.start() == entry.start() || (then != null && theirs.start() == then.start())
                ? Kind.NODES
                : Kind.START;
    }

    /**
     * PBS keeps the estimate of a job that is no longer a top job. Where the plan has no start, it is taken for
     * that if its time has passed, if the job is held, or if there are more estimates than there can be top jobs.
     */
    private boolean isLeftOver(Choice theirs, Plan.Entry entry) {
        if (seen.scheduler() != SiteScheduler.PBS_PRO || entry.start() != Times.NONE) {
            return false;
        }
        long depth = PbsProSettings.mostTopJobs(input.snapshot().policy());
        return theirs.start() < present.plan().at()
                || entry.reason() == Reason.HELD
                || seen.estimates().size() > depth;
    }

    /** A start that is shown with no nodes, where others have them, is one for which the scheduler keeps none. */
    private boolean matches(Choice theirs, Plan.Entry entry, long at) {
        if (entry.reason().stalls() && theirs.start() != Times.NONE) {
            // Slurm's backfill takes such a GPU to be free, and so shows the time of its pass.
            return theirs.start() <= at && theirs.nodes().equals(entry.nodes());
        }
        if (entry.reason() == Reason.NOT_ALLOWED && !entry.slots().isEmpty()) {
            // Slurm shows the start of the nodes that it keeps in vain. One for now is held from the next second.
            long kept = entry.slots().get(0).start();
            return theirs.nodes().equals(entry.nodes()) && Math.max(theirs.start(), at + 1) == kept;
        }
        if (theirs.start() != entry.start() || theirs.start() == Times.NONE) {
            return theirs.start() == entry.start();
        }
        return theirs.nodes().isEmpty()
                ? seen.plannedNodes().isEmpty()
                        || entry.reason() != Reason.PROMISED
                        || entry.nodes().isEmpty()
                : theirs.nodes().equals(entry.nodes());
    }

    private static Choice choice(Plan.Entry entry) {
        return new Choice(entry.start(), entry.start() == Times.NONE ? NodeSet.EMPTY : entry.nodes());
    }

    /** Made when the first difference is met, since a pass over a long queue takes time. */
    private Planned past() {
        if (past == null) {
            past = asAtLastPass(input)
                    .map(snapshot -> new Simulator(Scenario.of(snapshot)).run())
                    .map(run -> Planned.of(run, withEndsDuringPass(run), seen))
                    .orElse(present);
        }
        return past;
    }

    /**
     * No capture says how far a pass had got when a job ended. So the ends that fell into it are put, in their order, just
     * before the first estimate that differs, and are kept there only if that one then agrees in its start and its nodes.
     */
    private Plan withEndsDuringPass(Run run) {
        Policy policy = input.snapshot().policy();
        long longest = policy.get(SlurmSettings.PASS_TIME) > 0
                ? policy.get(SlurmSettings.PASS_TIME)
                : policy.get(SlurmSettings.INTERVAL);
        Plan best = run.planAt(run.begin());
        Optional<String> wrong = differing(run, best).findFirst();
        Map<String, String> ends = new HashMap<>();
        for (String ended : seen.lastPass().endedWithin(longest + 1).stream()
                .limit(MOST_ENDS)
                .toList()) {
            if (wrong.isEmpty()) {
                break;
            }
            ends.put(ended, wrong.get());
            Plan tried = InterruptedPass.plan(run, ends);
            if (differing(run, tried).noneMatch(wrong.get()::equals)) {
                best = tried;
                wrong = differing(run, best).findFirst();
            }
        }
        return best;
    }

    /** The jobs whose estimates from the last pass are not those of a plan, in queue order. */
    private Stream<String> differing(Run run, Plan plan) {
        return plan.waiting().stream()
                .filter(entry -> {
                    String id = run.tasks().job(entry.job()).id();
                    return seen.estimates().containsKey(id)
                            && !seen.lastPass().missed(id)
                            && !matches(theirs(id), entry, plan.at());
                })
                .map(entry -> run.tasks().job(entry.job()).id());
    }

    /** With no limit on the time of a pass, since the estimates themselves show how far this one got. */
    private static Optional<Snapshot> asAtLastPass(Input input) {
        LastPass pass = input.observations().lastPass();
        Snapshot snapshot = input.snapshot();
        return pass.at() == Times.NONE
                ? Optional.empty()
                : Optional.of(pass.rewind(snapshot).withPolicy(snapshot.policy().with(SlurmSettings.TEST_COST.is(0L))));
    }
}
