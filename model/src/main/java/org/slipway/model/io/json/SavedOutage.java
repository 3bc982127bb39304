package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

record SavedOutage(
        @Nullable String nodes,
        @Nullable String start,
        @Nullable String end,
        @Nullable String kind) {

    static SavedOutage of(Outage outage, Snapshot context) {
        return new SavedOutage(
                context.cluster().hostList(outage.nodes()),
                context.timeBase().format(outage.start()),
                outage.end() == Times.FOREVER ? null : context.timeBase().format(outage.end()),
                Saved.name(outage.kind()));
    }

    Outage toOutage(Snapshot context) {
        return new Outage(
                context.cluster().named(Saved.needed(nodes, "nodes")),
                Saved.time(start, context, context.now()),
                Saved.time(end, context, Times.FOREVER),
                Saved.named(Outage.Kind.class, requireNonNullElse(kind, "failed")));
    }
}
