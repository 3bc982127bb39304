package org.slipway.model.format.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Memory;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;

/** An edit. The field that is present says which kind it is. */
record SavedEdit(
        @Nullable String preset,
        @Nullable String set,
        @Nullable String hold,
        @Nullable String release,
        @Nullable String limit,
        @Nullable String memory,
        @Nullable String to,
        @Nullable String drain,
        @Nullable String resume,
        @Nullable SavedReservation reserve,
        @Nullable String force,
        @Nullable String constrain,
        @Nullable SavedFault inject,
        @Nullable String repair,
        @Nullable String job) {

    static Map<String, Object> of(Edit edit, Snapshot context) {
        TimeBase timeBase = context.timeBase();
        if (edit instanceof Edit.Force force) {
            return Map.of("force", force.job());
        }
        if (edit instanceof Edit.SetConstraint set) {
            return new TreeMap<>(
                    Map.of("constrain", set.job(), "to", set.constraint().toString()));
        }
        if (edit instanceof Edit.Inject inject) {
            return Map.of("inject", SavedFault.of(inject.fault(), context));
        }
        if (edit instanceof Edit.Repair repair) {
            return new TreeMap<>(Map.of("repair", Fault.Kind.NAMES.format(repair.kind()), "job", repair.job()));
        }
        if (edit instanceof Edit.UsePreset use) {
            return Map.of("preset", use.preset().key());
        }
        if (edit instanceof Edit.Change change) {
            return new TreeMap<>(Map.of(
                    "set", change.value().setting().key(), "to", change.value().text()));
        }
        if (edit instanceof Edit.Hold hold) {
            return Map.of(hold.held() ? "hold" : "release", hold.job());
        }
        if (edit instanceof Edit.SetLimit limit) {
            return new TreeMap<>(Map.of("limit", limit.job(), "to", Durations.exact(limit.limit())));
        }
        if (edit instanceof Edit.SetMemory memory) {
            return new TreeMap<>(Map.of("memory", memory.job(), "to", Memory.exact(memory.memoryMb())));
        }
        if (edit instanceof Edit.Drain drain) {
            return Map.of(drain.drained() ? "drain" : "resume", drain.nodes());
        }
        Edit.Reserve reserve = (Edit.Reserve) edit;
        return Map.of(
                "reserve",
                new SavedReservation(
                        reserve.name(),
                        reserve.nodes(),
                        timeBase.format(reserve.start()),
                        timeBase.format(reserve.end()),
                        Saved.unless(false, reserve.maintenance()),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
    }

    Edit toEdit(Snapshot context) {
        List<Edit> edits = new ArrayList<>();
        Optional.ofNullable(preset).ifPresent(key -> edits.add(new Edit.UsePreset(Preset.parse(key))));
        Optional.ofNullable(set)
                .ifPresent(key -> edits.add(new Edit.Change(Settings.parse(key, Saved.needed(to, "to")))));
        Optional.ofNullable(hold).ifPresent(job -> edits.add(new Edit.Hold(job, true)));
        Optional.ofNullable(release).ifPresent(job -> edits.add(new Edit.Hold(job, false)));
        Optional.ofNullable(limit)
                .ifPresent(job -> edits.add(new Edit.SetLimit(job, Saved.duration(Saved.needed(to, "to")))));
        Optional.ofNullable(memory)
                .ifPresent(job -> edits.add(new Edit.SetMemory(job, Memory.parse(Saved.needed(to, "to")))));
        Optional.ofNullable(drain).ifPresent(nodes -> edits.add(new Edit.Drain(nodes, true)));
        Optional.ofNullable(resume).ifPresent(nodes -> edits.add(new Edit.Drain(nodes, false)));
        Optional.ofNullable(force).ifPresent(id -> edits.add(new Edit.Force(id)));
        Optional.ofNullable(constrain)
                .ifPresent(id -> edits.add(new Edit.SetConstraint(id, Constraint.parse(Saved.text(to)))));
        Optional.ofNullable(inject).ifPresent(fault -> edits.add(new Edit.Inject(fault.toFault(context))));
        Optional.ofNullable(repair)
                .ifPresent(kind -> edits.add(new Edit.Repair(Fault.Kind.NAMES.parse(kind), Saved.text(job))));
        if (reserve != null) {
            AdvanceReservation made = reserve.toReservation(context);
            if (reserve.repeat() != null || !made.terms().equals(AdvanceReservation.Terms.PLAIN) || !made.fixed()) {
                throw new IllegalArgumentException(
                        "a reservation that is added as an edit has only a name, nodes, a start, an end and \"maintenance\"");
            }
            edits.add(new Edit.Reserve(
                    made.name(), made.start(), made.end(), Saved.text(reserve.nodes()), made.maintenance()));
        }
        if (edits.size() != 1) {
            throw new IllegalArgumentException(
                    "an edit has exactly one of preset, set, hold, release, limit, memory, constrain, force, drain, resume, reserve, inject and repair");
        }
        return edits.get(0);
    }
}
