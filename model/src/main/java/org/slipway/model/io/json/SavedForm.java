package org.slipway.model.io.json;

import static org.slipway.model.scenario.Fault.Kind.NAMES;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.slurm.commands.SlurmCommands;
import org.slipway.model.io.slurm.commands.SlurmPrinter;
import org.slipway.model.io.text.Shell;
import org.slipway.model.resource.Memory;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.JobEdit.SetConstraint;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.scenario.Transfer;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Constraint;

/**
 * The saved form of one kind of edit. The first field of its record says which kind it is. A new kind needs a record and
 * a line in {@link #KINDS}.
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
interface SavedForm {
    /** How a form is read, as one edit unless a command stands for none or several; and the form of an edit, if it is of this kind. */
    record Kind<F extends SavedForm>(
            Class<F> form,
            BiFunction<F, Snapshot, List<Edit>> read,
            BiFunction<Edit, Snapshot, Stream<SavedForm>> save) {
        <E extends Edit> Kind<F> saving(Class<E> type, BiFunction<E, Snapshot, SavedForm> as) {
            return new Kind<>(
                    form,
                    read,
                    (edit, in) -> Stream.of(edit).filter(type::isInstance).map(one -> as.apply(type.cast(one), in)));
        }

        Stream<Edit> edits(SavedForm saved, Snapshot context) {
            return form.isInstance(saved) ? read.apply(form.cast(saved), context).stream() : Stream.of();
        }
    }

    List<Kind<?>> KINDS = List.of(
            read(Off.class, (f, in) -> new Edit.Off(f.off().toEdit(in)))
                    .saving(Edit.Off.class, (e, in) -> new Off(SavedEdit.of(e.edit(), in))),
            read(Submit.class, (f, in) -> new QueueEdit.Submit(f.submit().toJob(in, null), Saved.list(f.payload())))
                    .saving(QueueEdit.Submit.class, (e, in) -> new Submit(SavedJob.of(e.job(), in), e.payload())),
            read(At.class, At::toEdit).saving(Edit.At.class, At::of),
            read(Add.class, (f, in) -> new NodeEdit.Add(f.add(), Saved.needed(f.like(), "like")))
                    .saving(NodeEdit.Add.class, (e, in) -> new Add(e.count(), e.like())),
            read(Remove.class, (f, in) -> new NodeEdit.Remove(f.remove()))
                    .saving(NodeEdit.Remove.class, (e, in) -> new Remove(e.nodes())),
            read(
                            Create.class,
                            (f, in) -> new NodeEdit.Create(
                                    f.create().hosts(), f.create().type(), Saved.list(f.partitions())))
                    .saving(
                            NodeEdit.Create.class,
                            (e, in) -> new Create(SavedNodes.of(e.nodes(), e.type()), e.partitions())),
            read(
                            Redefine.class,
                            (f, in) -> new NodeEdit.Redefine(
                                    f.redefine().hosts(), f.redefine().type()))
                    .saving(NodeEdit.Redefine.class, (e, in) -> new Redefine(SavedNodes.of(e.nodes(), e.type()))),
            read(Move.class, (f, in) -> f.move().toEdit())
                    .saving(Transfer.class, (e, in) -> new Move(SavedTransfer.of(e))),
            read(
                            SetCredential.class,
                            (f, in) ->
                                    new PolicyEdit.SetCredential(f.credential().toCredential()))
                    .saving(
                            PolicyEdit.SetCredential.class,
                            (e, in) -> new SetCredential(SavedCredential.of(e.credential()))),
            new Kind<>(Command.class, Command::toEdits, (e, in) -> Stream.of()),
            read(UsePreset.class, (f, in) -> new PolicyEdit.UsePreset(Catalogue.preset(f.preset())))
                    .saving(
                            PolicyEdit.UsePreset.class,
                            (e, in) -> new UsePreset(e.preset().key())),
            read(Change.class, (f, in) -> new PolicyEdit.Change(Catalogue.parse(f.set(), to(f.to()))))
                    .saving(
                            PolicyEdit.Change.class,
                            (e, in) -> new Change(
                                    e.value().setting().key(), e.value().text())),
            read(Hold.class, (f, in) -> new JobEdit.Hold(f.hold(), true))
                    .saving(JobEdit.Hold.class, (e, in) -> e.held() ? new Hold(e.job()) : new Release(e.job())),
            read(Release.class, (f, in) -> new JobEdit.Hold(f.release(), false)),
            read(SetLimit.class, (f, in) -> new JobEdit.SetLimit(f.limit(), Saved.duration(to(f.to()))))
                    .saving(JobEdit.SetLimit.class, (e, in) -> new SetLimit(e.job(), Durations.exact(e.limit()))),
            read(SetMemory.class, (f, in) -> new JobEdit.SetMemory(f.memory(), Memory.parse(to(f.to()))))
                    .saving(JobEdit.SetMemory.class, (e, in) -> new SetMemory(e.job(), Memory.exact(e.memoryMb()))),
            read(Drain.class, (f, in) -> new NodeEdit.Drain(f.drain(), true))
                    .saving(NodeEdit.Drain.class, (e, in) -> e.drained() ? Drain.of(e, in) : new Resume(e.nodes())),
            read(Resume.class, (f, in) -> new NodeEdit.Drain(f.resume(), false)),
            read(Force.class, (f, in) -> new JobEdit.Force(f.force()))
                    .saving(JobEdit.Force.class, (e, in) -> new Force(e.job())),
            read(Constrain.class, (f, in) -> new SetConstraint(f.constrain(), Constraint.parse(Saved.text(f.to()))))
                    .saving(
                            SetConstraint.class,
                            (e, in) -> new Constrain(e.job(), e.constraint().toString())),
            read(Inject.class, (f, in) -> new FaultEdit.Inject(f.inject().toFault(in)))
                    .saving(FaultEdit.Inject.class, (e, in) -> new Inject(SavedFault.of(e.fault(), in))),
            read(Repair.class, (f, in) -> new FaultEdit.Repair(NAMES.parse(f.repair()), Saved.text(f.job())))
                    .saving(FaultEdit.Repair.class, (e, in) -> new Repair(NAMES.format(e.kind()), e.job())),
            read(Reserve.class, (f, in) -> f.reserve().toEdit(in))
                    .saving(ReservationEdit.Reserve.class, (e, in) -> new Reserve(SavedReservation.of(e, in))));

    private static <F extends SavedForm> Kind<F> read(Class<F> form, BiFunction<F, Snapshot, Edit> edit) {
        return new Kind<>(form, (saved, in) -> List.of(edit.apply(saved, in)), (any, in) -> Stream.of());
    }

    private static String to(@Nullable String value) {
        return Saved.needed(value, "to");
    }

    record Off(SavedEdit off) implements SavedForm {}

    @JsonPropertyOrder({"payload", "submit"})
    record Submit(SavedJob submit, @Nullable List<String> payload) implements SavedForm {}

    record At(String at, @Nullable SavedEdit edit) implements SavedForm {
        static At of(Edit.At at, Snapshot context) {
            return new At(context.timeBase().format(at.time()), SavedEdit.of(at.edit(), context.withNow(at.time())));
        }

        Edit toEdit(Snapshot context) {
            long time = Saved.time(at, context, context.now());
            return new Edit.At(time, Saved.needed(edit, "edit").toEdit(context.withNow(time)));
        }
    }

    record Add(Integer add, @Nullable String like) implements SavedForm {}

    record Remove(String remove) implements SavedForm {}

    record Create(SavedNodes create, @Nullable List<String> partitions) implements SavedForm {}

    record Redefine(SavedNodes redefine) implements SavedForm {}

    record Move(SavedTransfer move) implements SavedForm {}

    record SetCredential(SavedCredential credential) implements SavedForm {}

    /** Any edit with no form of its own, as Slurm's command with every value spelled out. */
    record Command(String command) implements SavedForm {
        List<Edit> toEdits(Snapshot context) {
            return SlurmCommands.parse(Shell.words(command), context).orElse(List.of());
        }
    }

    record UsePreset(String preset) implements SavedForm {}

    record Change(String set, @Nullable String to) implements SavedForm {}

    record Hold(String hold) implements SavedForm {}

    record Release(String release) implements SavedForm {}

    record SetLimit(String limit, @Nullable String to) implements SavedForm {}

    record SetMemory(String memory, @Nullable String to) implements SavedForm {}

    record Drain(String drain) implements SavedForm {
        static SavedForm of(NodeEdit.Drain edit, Snapshot context) {
            return edit.reason().isEmpty()
                    ? new Drain(edit.nodes())
                    : new Command(SlurmPrinter.print(edit, context).orElseThrow());
        }
    }

    record Resume(String resume) implements SavedForm {}

    record Force(String force) implements SavedForm {}

    record Constrain(String constrain, @Nullable String to) implements SavedForm {}

    record Inject(SavedFault inject) implements SavedForm {}

    @JsonPropertyOrder({"job", "repair"})
    record Repair(String repair, @Nullable String job) implements SavedForm {}

    record Reserve(SavedReservation reserve) implements SavedForm {}
}
