package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.HostList;
import org.slipway.model.policy.Domain;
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
    private static final Domain.Choice<Event.Kind> KINDS = new Domain.Choice<>(Event.Kind.class);

    static SavedEvent of(Event event, TimeBase time) {
        return new SavedEvent(
                time.format(event.at()),
                KINDS.format(event.kind()),
                event.job(),
                event.nodes(),
                event.kind() == Event.Kind.PROMISED
                        ? time.format(event.value())
                        : Saved.unless("0", Long.toString(event.value())),
                event.text());
    }

    Event toEvent(Snapshot context) {
        Event.Kind known = KINDS.parse(Saved.needed(kind, "kind"));
        return new Event(
                Saved.time(Saved.needed(at, "at"), context, Times.NONE),
                known,
                Saved.text(job),
                HostList.checked(Saved.text(nodes)),
                known == Event.Kind.PROMISED
                        ? Saved.time(Saved.needed(value, "value"), context, Times.NONE)
                        : value == null ? 0 : Saved.duration(value),
                Saved.text(text));
    }
}
