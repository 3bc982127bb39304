package org.slipway.model.io.json;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;

/** A fault. Which fields it has depends on its kind. */
record SavedFault(
        @Nullable String kind,
        @Nullable String job,
        @Nullable List<SavedShare> believed,
        @Nullable String nodes,
        @Nullable String start,
        @Nullable String end,
        @Nullable String delay,
        @Nullable Long micros) {
    static SavedFault of(Fault fault, Snapshot context) {
        String kind = Fault.Kind.NAMES.format(fault.kind());
        TimeBase time = context.timeBase();
        if (fault instanceof Fault.StuckNodes stuck) {
            String nodes = context.cluster().hostList(stuck.nodes());
            String delay = Durations.exact(stuck.delay());
            return new SavedFault(
                    kind, null, null, nodes, time.format(stuck.start()), time.format(stuck.end()), delay, null);
        }
        List<SavedShare> believed =
                fault instanceof Fault.WrongBooks books ? SavedShare.of(books.believed(), context.cluster()) : null;
        Long micros = fault instanceof Fault.SlowTests slow ? Long.valueOf(slow.micros()) : null;
        return new SavedFault(kind, fault.job(), believed, null, null, null, null, micros);
    }

    Fault toFault(Snapshot context) {
        return switch (Fault.Kind.NAMES.parse(Saved.needed(kind, "kind"))) {
            case PHANTOM_BLOCK -> new Fault.OverlookedBlocks();
            case FULL_NODE, CONDENSED_HOST_LIST ->
                Fault.WrongBooks.of(
                        context.job(Saved.needed(job, "job")),
                        SavedShare.toAllocation(Saved.needed(believed, "believed"), context.cluster()));
            case SLIPPING_RESERVATION -> {
                long from = Saved.time(start, context, context.now());
                yield new Fault.StuckNodes(
                        context.cluster().named(Saved.needed(nodes, "nodes")),
                        from,
                        Saved.time(end, context, from + Fault.StuckNodes.USUAL_SPAN),
                        delay == null ? Fault.StuckNodes.USUAL_DELAY : Saved.duration(delay));
            }
            case SLOW_CONSTRAINT ->
                new Fault.SlowTests(Objects.requireNonNullElse(micros, Fault.SlowTests.USUAL_MICROS));
        };
    }
}
