package org.slipway.model.explain.slips;

import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Simulator;
import org.slipway.model.sim.Watcher;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** Watches a run for the history of its promises. */
public final class RunSlips implements Watcher {
    private static final long TREAD_BYTES = 100;

    private final SlipFinder finder;
    private final long mostBytes;
    private final long begin;

    private boolean planning;
    private boolean over;

    /** Without staircases, only the slips are kept. */
    public RunSlips(Subject run, boolean staircases) {
        this(run, staircases, Long.MAX_VALUE);
    }

    /** One that stops following the run when it holds more than so much. */
    public RunSlips(Subject run, boolean staircases, long mostBytes) {
        this.mostBytes = mostBytes;
        finder = new SlipFinder(run.snapshot(), run.tasks().jobs(), staircases);
        begin = run.snapshot().now();
    }

    /** The whole run's, with staircases. */
    public static PromiseHistory of(Scenario scenario) {
        Simulator run = new Simulator(scenario, List.of(subject -> new RunSlips(subject, true)));
        run.finish();
        return run.watcher(RunSlips.class).orElseThrow().history();
    }

    public PromiseHistory history() {
        return finder.history();
    }

    /** Whether it has heard the run to its end. */
    public boolean over() {
        return over;
    }

    @Override
    public long bytes() {
        return TREAD_BYTES * finder.treads();
    }

    @Override
    public boolean full() {
        return bytes() > mostBytes;
    }

    @Override
    public boolean followsChains() {
        return false;
    }

    @Override
    public boolean wantsMore() {
        return planning && finder.awaitsAny();
    }

    @Override
    public void passBegins(boolean plans) {
        planning = plans;
        if (plans) {
            finder.passBegins();
        }
    }

    @Override
    public void started(Place place, Plan.Slot slot) {
        finder.started(slot, place.rank());
    }

    @Override
    public void ended(Plan.Slot slot, long at) {
        finder.ended(slot, at);
    }

    @Override
    public void overran(Plan.Slot slot) {
        finder.overran(slot);
    }

    @Override
    public void promised(Place place, Plan.Slot slot) {
        finder.promised(slot, place.rank());
    }

    @Override
    public void skipped(Place place, Reason reason, Supplier<PendingDetail> detail) {
        if (planning) {
            finder.skipped(place.job(), place.rank(), reason, detail);
        }
    }

    @Override
    public void settled(long now, long next, Cluster cluster, List<AdvanceReservation> occurrences) {
        over = next == Times.FOREVER;
        finder.settle(
                now, cluster, occurrences.isEmpty() ? occurrences : AdvanceReservation.seenAt(now, begin, occurrences));
    }
}
