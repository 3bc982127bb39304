package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.HostList;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

record SavedEvent(
        @Nullable String at,
        @Nullable String kind,
        @Nullable String job,
        @Nullable String nodes,
        @Nullable String value,
        @Nullable String text) {

    static SavedEvent of(Event event, TimeBase time) {
        String value = event.kind() == Event.Kind.PROMISED
                ? time.format(event.value())
                : Saved.unless("0", Long.toString(event.value()));
        return new SavedEvent(
                time.format(event.at()), Saved.name(event.kind()), event.job(), event.nodes(), value, event.text());
    }

    Event toEvent(Snapshot context) {
        Event.Kind known = Saved.named(Event.Kind.class, Saved.needed(kind, "kind"));
        long time = Saved.time(Saved.needed(at, "at"), context, Times.NONE);
        String hosts = HostList.checked(Saved.text(nodes));
        long number = known == Event.Kind.PROMISED
                ? Saved.time(Saved.needed(value, "value"), context, Times.NONE)
                : value == null ? 0 : Saved.duration(value);
        return new Event(time, known, Saved.text(job), hosts, number, Saved.text(text));
    }
}
