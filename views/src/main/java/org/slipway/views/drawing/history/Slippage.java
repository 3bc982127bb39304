package org.slipway.views.drawing.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.EstimateError;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.Promised;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;

/**
 * A history of promises, ranked once for the views.
 *
 * @param cluster what the history's node numbers stand for
 * @param errors of the scheduler's estimates; only a series has any
 * @param cut whether the run was followed only part of the way, to keep within memory
 */
public record Slippage(
        PromiseHistory history,
        Cluster cluster,
        Map<Integer, PromiseHistory.Total> byJob,
        Map<Cause, PromiseHistory.Total> byCause,
        boolean ofSeries,
        List<EstimateError> errors,
        boolean cut) {
    private static final int MOST_GHOSTS = 6;

    public static Slippage ofRun(PromiseHistory history, Cluster cluster, boolean cut) {
        return new Slippage(history, cluster, history.byJob(), history.byCause(), false, List.of(), cut);
    }

    /** From the series of snapshots that was opened, or else from the log. */
    public static Slippage observed(Input input) {
        List<Input> series = input.series();
        PromiseHistory history = PromiseHistory.observed(input);
        return new Slippage(
                history,
                series.get(series.size() - 1).snapshot().cluster(),
                history.byJob(),
                history.byCause(),
                true,
                EstimateError.of(series),
                false);
    }

    /** The history's number for the selected job, or -1. A series numbers jobs in its own way. */
    public int numberOf(Moment moment, Selection selection) {
        if (!selection.hasJob() || !ofSeries) {
            return selection.job() < history.jobs().size() ? selection.job() : -1;
        }
        String id = moment.job(selection.job()).id();
        return IntStream.range(0, history.jobs().size())
                .filter(job -> id(job).equals(id))
                .findFirst()
                .orElse(-1);
    }

    public String id(int number) {
        return history.jobs().get(number).id();
    }

    public List<Slip> slipsOf(int number) {
        return history.staircase(number).stream()
                .map(Promised::slip)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The last few starts that the selected job was promised before the playhead, and is promised no more. */
    public List<Promised> ghosts(Moment moment, Selection selection) {
        Plan.Slot slot = moment.slot(selection.task());
        long present = slot != null
                ? slot.start()
                : moment.started(selection.task()) ? moment.run().start(selection.task()) : Times.NONE;
        List<Promised> treads = history.staircase(numberOf(moment, selection)).stream()
                .filter(tread -> tread.at() <= moment.at())
                .toList();
        Map<Long, Promised> byStart = new LinkedHashMap<>();
        treads.subList(0, Math.max(0, treads.size() - 1)).stream()
                .filter(tread -> tread.start() != Times.NONE && tread.start() != present)
                .forEach(tread -> byStart.put(tread.start(), tread));
        return byStart.values().stream()
                .skip(Math.max(0, byStart.size() - MOST_GHOSTS))
                .map(tread -> ofSeries ? renumbered(tread, moment.cluster()) : tread)
                .toList();
    }

    private Promised renumbered(Promised tread, Cluster shown) {
        NodeSet nodes = shown.known(
                tread.nodes().stream().mapToObj(node -> cluster.node(node).name()));
        return new Promised(tread.at(), tread.start(), tread.end(), nodes, tread.slip());
    }
}
