package org.slipway.model.io.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Memory;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.SlurmCommands;
import org.slipway.model.io.slurm.SlurmPrinter;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;

/** An edit. The field that is present says which kind it is. A {@code command} is Slurm's, with every value spelled out. */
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
        @Nullable String job,
        @Nullable String command,
        @Nullable SavedJob submit,
        @Nullable List<String> payload,
        @Nullable String remove,
        @Nullable String like,
        @Nullable Integer add,
        @Nullable SavedEdit off) {

    static Map<String, Object> of(Edit edit, Snapshot context) {
        TimeBase timeBase = context.timeBase();
        if (edit instanceof JobEdit.Force force) {
            return Map.of("force", force.job());
        }
        if (edit instanceof JobEdit.SetConstraint set) {
            return new TreeMap<>(
                    Map.of("constrain", set.job(), "to", set.constraint().toString()));
        }
        if (edit instanceof FaultEdit.Inject inject) {
            return Map.of("inject", SavedFault.of(inject.fault(), context));
        }
        if (edit instanceof FaultEdit.Repair repair) {
            return new TreeMap<>(Map.of("repair", Fault.Kind.NAMES.format(repair.kind()), "job", repair.job()));
        }
        if (edit instanceof PolicyEdit.UsePreset use) {
            return Map.of("preset", use.preset().key());
        }
        if (edit instanceof PolicyEdit.Change change) {
            return new TreeMap<>(Map.of(
                    "set", change.value().setting().key(), "to", change.value().text()));
        }
        if (edit instanceof JobEdit.Hold hold) {
            return Map.of(hold.held() ? "hold" : "release", hold.job());
        }
        if (edit instanceof JobEdit.SetLimit limit) {
            return new TreeMap<>(Map.of("limit", limit.job(), "to", Durations.exact(limit.limit())));
        }
        if (edit instanceof JobEdit.SetMemory memory) {
            return new TreeMap<>(Map.of("memory", memory.job(), "to", Memory.exact(memory.memoryMb())));
        }
        if (edit instanceof NodeEdit.Drain drain) {
            return Map.of(drain.drained() ? "drain" : "resume", drain.nodes());
        }
        if (!(edit instanceof ReservationEdit.Reserve reserve)) {
            return ofOther(edit, context);
        }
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

    private static Map<String, Object> ofOther(Edit edit, Snapshot context) {
        if (edit instanceof Edit.Off off) {
            return Map.of("off", of(off.edit(), context));
        }
        if (edit instanceof QueueEdit.Submit submit) {
            return new TreeMap<>(Map.of("submit", SavedJob.of(submit.job(), context), "payload", submit.payload()));
        }
        if (edit instanceof NodeEdit.Add add) {
            return new TreeMap<>(Map.of("add", add.count(), "like", add.like()));
        }
        return edit instanceof NodeEdit.Remove remove
                ? Map.of("remove", remove.nodes())
                : Map.of("command", SlurmPrinter.print(edit, context).orElseThrow());
    }

    Edit toEdit(Snapshot context) {
        List<Edit> edits = new ArrayList<>();
        Optional.ofNullable(off).ifPresent(edit -> edits.add(new Edit.Off(edit.toEdit(context))));
        Optional.ofNullable(submit)
                .ifPresent(saved -> edits.add(new QueueEdit.Submit(saved.toJob(context, null), Saved.list(payload))));
        Optional.ofNullable(add).ifPresent(count -> edits.add(new NodeEdit.Add(count, Saved.needed(like, "like"))));
        Optional.ofNullable(remove).ifPresent(nodes -> edits.add(new NodeEdit.Remove(nodes)));
        Optional.ofNullable(command)
                .map(Shell::words)
                .filter(words -> SlurmCommands.knows(words.get(0)))
                .ifPresent(words -> edits.addAll(SlurmCommands.parse(words, context)));
        Optional.ofNullable(preset).ifPresent(key -> edits.add(new PolicyEdit.UsePreset(Catalogue.preset(key))));
        Optional.ofNullable(set)
                .ifPresent(key -> edits.add(new PolicyEdit.Change(Catalogue.parse(key, Saved.needed(to, "to")))));
        Optional.ofNullable(hold).ifPresent(job -> edits.add(new JobEdit.Hold(job, true)));
        Optional.ofNullable(release).ifPresent(job -> edits.add(new JobEdit.Hold(job, false)));
        Optional.ofNullable(limit)
                .ifPresent(job -> edits.add(new JobEdit.SetLimit(job, Saved.duration(Saved.needed(to, "to")))));
        Optional.ofNullable(memory)
                .ifPresent(job -> edits.add(new JobEdit.SetMemory(job, Memory.parse(Saved.needed(to, "to")))));
        Optional.ofNullable(drain).ifPresent(nodes -> edits.add(new NodeEdit.Drain(nodes, true)));
        Optional.ofNullable(resume).ifPresent(nodes -> edits.add(new NodeEdit.Drain(nodes, false)));
        Optional.ofNullable(force).ifPresent(id -> edits.add(new JobEdit.Force(id)));
        Optional.ofNullable(constrain)
                .ifPresent(id -> edits.add(new JobEdit.SetConstraint(id, Constraint.parse(Saved.text(to)))));
        Optional.ofNullable(inject).ifPresent(fault -> edits.add(new FaultEdit.Inject(fault.toFault(context))));
        Optional.ofNullable(repair)
                .ifPresent(kind -> edits.add(new FaultEdit.Repair(Fault.Kind.NAMES.parse(kind), Saved.text(job))));
        if (reserve != null) {
            AdvanceReservation made = reserve.toReservation(context, NodeSet.EMPTY);
            if (reserve.repeat() != null || !made.terms().equals(AdvanceReservation.Terms.PLAIN) || !made.fixed()) {
                throw new BadInputException(
                        "a reservation that is added as an edit has only a name, nodes, a start, an end and \"maintenance\"");
            }
            edits.add(new ReservationEdit.Reserve(
                    made.name(), made.start(), made.end(), Saved.text(reserve.nodes()), made.maintenance()));
        }
        if (edits.size() != 1) {
            throw new BadInputException(
                    "an edit has exactly one of preset, set, hold, release, limit, memory, constrain, force, drain, resume, reserve, inject, repair, submit, add, remove, off and a Slurm command that makes one change");
        }
        return edits.get(0);
    }
}
