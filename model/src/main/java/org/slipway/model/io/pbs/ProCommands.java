package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.text.Shell;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.pbspro.PbsProSettings;

/** Reads and prints the commands that PBS Pro and OpenPBS have beyond Torque's, or have otherwise. */
final class ProCommands {
    private ProCommands() {}

    static Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        if (!PbsProSettings.inForce(snapshot.policy())) {
            return Optional.empty();
        }
        return switch (words.get(0)) {
            case "qmgr" -> Optional.of(Qmgr.parse(words, snapshot));
            case "qsub" -> Optional.of(List.of(Qsub.parse(words, snapshot)));
            case "pbs_rsub" -> Optional.of(List.of(Rsub.parse(words, snapshot)));
            case "pbs_rdel" ->
                PbsCommands.onJobs(
                        words,
                        snapshot,
                        name -> new ReservationEdit.Delete(name.replaceFirst("^([RSM]\\d+)\\..*", "$1")));
            case "qalter" ->
                words.size() == 4 && words.get(1).equals("-p")
                        ? Optional.of(prioritised(
                                PbsCommands.id(words.get(3), snapshot), Qsub.priority(words.get(2)), snapshot))
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    /** The edit also releases a job, which qalter does not. */
    private static List<Edit> prioritised(String job, int priority, Snapshot snapshot) {
        Edit set = new JobEdit.SetPriority(job, priority);
        return isHeld(job, snapshot) ? List.of(set, new JobEdit.Hold(job, true)) : List.of(set);
    }

    private static boolean isHeld(String id, Snapshot snapshot) {
        return snapshot.jobs().stream()
                .anyMatch(job -> job.answersTo(id) && job.gates().held());
    }

    static Wording print(Edit edit, Snapshot snapshot) {
        if (edit instanceof NodeEdit.Drain drain) {
            return Wording.ofAny(PbsCommands.pbsnodes(drain.drained() ? "-o" : "-r", drain.nodes(), snapshot))
                    .noting(
                            "pbsnodes takes the hosts of MoMs. For a vnode that has another name, write qmgr -c 'set node NAME state = "
                                    + (drain.drained() ? "offline" : "free") + "'.");
        }
        if (edit instanceof JobEdit.SetPriority set) {
            return Qsub.isPriority(set.priority())
                    ? Wording.of(Shell.line("qalter", "-p", Long.toString(set.priority()), set.job()))
                            .and(isHeld(set.job(), snapshot) ? Wording.of(Shell.line("qrls", set.job())) : Wording.NONE)
                    : Wording.refused("PBS takes a job's priority only from -1024 to 1023");
        }
        if (edit instanceof ReservationEdit.Delete gone) {
            return gone.name().matches("[RSM]\\d+")
                    ? Wording.of(Shell.line("pbs_rdel", gone.name()))
                    : Wording.refused("pbs_rdel needs the id that PBS gives reservation " + gone.name());
        }
        if (edit instanceof ReservationEdit.Reserve made) {
            return Wording.ofAny(Rsub.print(made, snapshot));
        }
        if (edit instanceof QueueEdit.Submit submit) {
            return Wording.ofAny(Qsub.print(submit, snapshot));
        }
        return Wording.ofAny(
                edit instanceof PartitionEdit.SetProperty set ? Qmgr.print(set) : PbsCommands.print(edit, snapshot));
    }
}
