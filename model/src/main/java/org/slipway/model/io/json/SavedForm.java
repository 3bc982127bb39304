package org.slipway.model.io.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.slurm.commands.SlurmCommands;
import org.slipway.model.io.text.Shell;
import org.slipway.model.resource.Memory;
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
import org.slipway.model.workload.Constraint;

/**
 * The saved form of one kind of edit. The first field of its record says which kind it is. A new kind needs a record and
 * a line in {@link #KINDS}.
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
interface SavedForm {
    /** A record, and how an edit of the given type is saved; that is null where another kind's line does it. */
    record Kind<E extends Edit>(
            Class<? extends SavedForm> form,
            Class<E> type,
            @Nullable BiFunction<E, Snapshot, SavedForm> save) {
        Stream<SavedForm> of(Edit edit, Snapshot context) {
            return save != null && type.isInstance(edit)
                    ? Stream.of(save.apply(type.cast(edit), context))
                    : Stream.of();
        }
    }

    List<Kind<?>> KINDS = List.of(
            new Kind<>(Off.class, Edit.Off.class, (e, in) -> new Off(SavedEdit.of(e.edit(), in))),
            new Kind<>(
                    Submit.class, QueueEdit.Submit.class, (e, in) -> new Submit(SavedJob.of(e.job(), in), e.payload())),
            new Kind<>(
                    At.class,
                    Edit.At.class,
                    (e, in) -> new At(in.timeBase().format(e.time()), SavedEdit.of(e.edit(), in.withNow(e.time())))),
            new Kind<>(Add.class, NodeEdit.Add.class, (e, in) -> new Add(e.count(), e.like())),
            new Kind<>(Remove.class, NodeEdit.Remove.class, (e, in) -> new Remove(e.nodes())),
            new Kind<>(Command.class, Edit.class, null),
            new Kind<>(
                    UsePreset.class,
                    PolicyEdit.UsePreset.class,
                    (e, in) -> new UsePreset(e.preset().key())),
            new Kind<>(
                    Change.class,
                    PolicyEdit.Change.class,
                    (e, in) -> new Change(e.value().setting().key(), e.value().text())),
            new Kind<>(Hold.class, JobEdit.Hold.class, (e, in) -> e.held() ? new Hold(e.job()) : new Release(e.job())),
            new Kind<>(Release.class, JobEdit.Hold.class, null),
            new Kind<>(
                    SetLimit.class,
                    JobEdit.SetLimit.class,
                    (e, in) -> new SetLimit(e.job(), Durations.exact(e.limit()))),
            new Kind<>(
                    SetMemory.class,
                    JobEdit.SetMemory.class,
                    (e, in) -> new SetMemory(e.job(), Memory.exact(e.memoryMb()))),
            new Kind<>(
                    Drain.class,
                    NodeEdit.Drain.class,
                    (e, in) -> e.drained() ? new Drain(e.nodes()) : new Resume(e.nodes())),
            new Kind<>(Resume.class, NodeEdit.Drain.class, null),
            new Kind<>(Force.class, JobEdit.Force.class, (e, in) -> new Force(e.job())),
            new Kind<>(
                    Constrain.class,
                    JobEdit.SetConstraint.class,
                    (e, in) -> new Constrain(e.job(), e.constraint().toString())),
            new Kind<>(Inject.class, FaultEdit.Inject.class, (e, in) -> new Inject(SavedFault.of(e.fault(), in))),
            new Kind<>(
                    Repair.class,
                    FaultEdit.Repair.class,
                    (e, in) -> new Repair(Fault.Kind.NAMES.format(e.kind()), e.job())),
            new Kind<>(
                    Reserve.class, ReservationEdit.Reserve.class, (e, in) -> new Reserve(SavedReservation.of(e, in))));

    /** One edit, unless a command stands for none or several. */
    List<Edit> toEdits(Snapshot context);

    record Off(SavedEdit off) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new Edit.Off(off.toEdit(context)));
        }
    }

    record At(String at, @Nullable SavedEdit edit) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            long time = Saved.time(at, context, context.now());
            return List.of(new Edit.At(time, Saved.needed(edit, "edit").toEdit(context.withNow(time))));
        }
    }

    @JsonPropertyOrder({"payload", "submit"})
    record Submit(SavedJob submit, @Nullable List<String> payload) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new QueueEdit.Submit(submit.toJob(context, null), Saved.list(payload)));
        }
    }

    record Add(Integer add, @Nullable String like) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new NodeEdit.Add(add, Saved.needed(like, "like")));
        }
    }

    record Remove(String remove) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new NodeEdit.Remove(remove));
        }
    }

    /** Any edit with no form of its own, as Slurm's command with every value spelled out. */
    record Command(String command) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return SlurmCommands.parse(Shell.words(command), context).orElse(List.of());
        }
    }

    record UsePreset(String preset) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new PolicyEdit.UsePreset(Catalogue.preset(preset)));
        }
    }

    record Change(String set, @Nullable String to) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new PolicyEdit.Change(Catalogue.parse(set, Saved.needed(to, "to"))));
        }
    }

    record Hold(String hold) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.Hold(hold, true));
        }
    }

    record Release(String release) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.Hold(release, false));
        }
    }

    record SetLimit(String limit, @Nullable String to) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.SetLimit(limit, Saved.duration(Saved.needed(to, "to"))));
        }
    }

    record SetMemory(String memory, @Nullable String to) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.SetMemory(memory, Memory.parse(Saved.needed(to, "to"))));
        }
    }

    record Drain(String drain) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new NodeEdit.Drain(drain, true));
        }
    }

    record Resume(String resume) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new NodeEdit.Drain(resume, false));
        }
    }

    record Force(String force) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.Force(force));
        }
    }

    record Constrain(String constrain, @Nullable String to) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new JobEdit.SetConstraint(constrain, Constraint.parse(Saved.text(to))));
        }
    }

    record Inject(SavedFault inject) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new FaultEdit.Inject(inject.toFault(context)));
        }
    }

    @JsonPropertyOrder({"job", "repair"})
    record Repair(String repair, @Nullable String job) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(new FaultEdit.Repair(Fault.Kind.NAMES.parse(repair), Saved.text(job)));
        }
    }

    record Reserve(SavedReservation reserve) implements SavedForm {
        @Override
        public List<Edit> toEdits(Snapshot context) {
            return List.of(reserve.toEdit(context));
        }
    }
}
