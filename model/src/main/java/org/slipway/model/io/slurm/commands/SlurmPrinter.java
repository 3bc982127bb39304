package org.slipway.model.io.slurm.commands;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.text.Shell;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;

/** Prints edits as what an admin would type. Nothing is ever run. */
public final class SlurmPrinter {
    /** Slurm wants a reason for either state. */
    static final String DRAINED = "maintenance";

    static final String FAILED = "failed";

    /** Slurm is not told how long a reboot takes, so its reason says that. */
    static final String TAKES = "takes-";

    private SlurmPrinter() {}

    /** With every value spelled out. Empty for an edit that Slurm has no command for. */
    public static Optional<String> print(Edit edit, Snapshot snapshot) {
        if (edit instanceof JobEdit ofJob) {
            return ofJob(ofJob);
        }
        if (edit instanceof NodeEdit ofNodes) {
            return ofNodes(ofNodes);
        }
        if (edit instanceof ReservationEdit ofReservation) {
            return ofReservation(ofReservation, snapshot.timeBase());
        }
        if (edit instanceof AccountEdit ofAccount) {
            return Optional.of(Sacctmgr.print(ofAccount, ofAccount.holder().cluster()));
        }
        if (edit instanceof QueueEdit.Submit submit) {
            return Optional.of(Sbatch.print(submit, snapshot));
        }
        if (edit instanceof QueueEdit.Cancel cancel) {
            return Shell.command("scancel", cancel.job());
        }
        return edit instanceof PartitionEdit change ? Optional.of(PartitionWords.command(change)) : Optional.empty();
    }

    private static Optional<String> ofJob(JobEdit edit) {
        String job = "JobId=" + edit.job();
        if (edit instanceof JobEdit.Hold hold) {
            return scontrol(hold.held() ? "hold" : "release", hold.job());
        }
        if (edit instanceof JobEdit.SetLimit limit) {
            return scontrol("update", job, "TimeLimit=" + Durations.clock(limit.limit()));
        }
        if (edit instanceof JobEdit.SetConstraint set) {
            return scontrol("update", job, "Features=" + set.constraint());
        }
        if (edit instanceof JobEdit.SetMemory memory) {
            return scontrol("update", job, "MinMemoryNode=" + memory.memoryMb());
        }
        if (edit instanceof JobEdit.SetPriority set) {
            return scontrol("update", job, "Priority=" + set.priority());
        }
        if (edit instanceof JobEdit.Move move) {
            return scontrol("update", job, "Partition=" + String.join(",", move.partitions()));
        }
        if (edit instanceof JobEdit.SetQos set) {
            return scontrol("update", job, "QOS=" + set.qos());
        }
        if (edit instanceof JobEdit.Resize size) {
            String nodes = size.nodes() == 0 ? "" : "NumNodes=" + size.nodes() + "-" + size.nodes();
            return scontrol("update", job, nodes, size.cores() == 0 ? "" : "NumCPUs=" + size.cores());
        }
        return Optional.empty();
    }

    private static Optional<String> ofNodes(NodeEdit edit) {
        if (edit instanceof NodeEdit.Drain drain) {
            String nodes = "NodeName=" + drain.nodes();
            return drain.drained()
                    ? scontrol(
                            "update",
                            nodes,
                            "State=DRAIN",
                            "Reason=" + StringUtils.defaultIfEmpty(drain.reason(), DRAINED))
                    : scontrol("update", nodes, "State=RESUME");
        }
        if (edit instanceof NodeEdit.Fail fail) {
            return scontrol(
                    "update",
                    "NodeName=" + fail.nodes(),
                    "State=DOWN",
                    "Reason=" + StringUtils.defaultIfEmpty(fail.reason(), FAILED));
        }
        if (edit instanceof NodeEdit.Reboot reboot) {
            String reason =
                    reboot.length() == NodeEdit.Reboot.BOOT ? "" : "Reason=" + TAKES + Durations.exact(reboot.length());
            return scontrol("reboot", "ASAP", "NextState=RESUME", reason, reboot.nodes());
        }
        // Slurm deletes only nodes that are empty, so they are drained first.
        return edit instanceof NodeEdit.Remove remove
                ? scontrol("update", "NodeName=" + remove.nodes(), "State=DRAIN", "Reason=retired")
                : Optional.empty();
    }

    private static Optional<String> ofReservation(ReservationEdit edit, TimeBase time) {
        if (edit instanceof ReservationEdit.Reserve made) {
            AdvanceReservation.Terms terms = made.terms();
            // Running jobs are left to finish, for which Slurm needs IGNORE_JOBS.
            String flags = "Flags=" + (made.maintenance() ? "MAINT," : "") + "IGNORE_JOBS"
                    + (terms.flags().contains(AdvanceReservation.Flag.OVERLAP) ? ",OVERLAP" : "");
            String accounts = terms.accounts().isEmpty() ? "" : "Accounts=" + String.join(",", terms.accounts());
            String users = !terms.users().isEmpty()
                    ? "Users=" + String.join(",", terms.users())
                    : accounts.isEmpty() ? "Users=root" : "";
            String extent = extent(made.name(), made.start(), made.end(), made.nodes(), time);
            return Optional.of("scontrol create reservation " + extent + " " + given(users, accounts, flags));
        }
        if (edit instanceof ReservationEdit.Move move) {
            return Optional.of("scontrol update " + extent(move.name(), move.start(), move.end(), move.nodes(), time));
        }
        return scontrol("delete", "ReservationName=" + ((ReservationEdit.Delete) edit).name());
    }

    private static String extent(String name, long start, long end, String nodes, TimeBase time) {
        String from = "StartTime=" + time.format(start);
        return given("ReservationName=" + name, from, "EndTime=" + time.format(end), "Nodes=" + nodes);
    }

    private static Optional<String> scontrol(String... words) {
        return Optional.of("scontrol " + given(words));
    }

    /** Leaves out the words that are empty. */
    static String given(String... words) {
        return Shell.line(Stream.of(words).filter(word -> !word.isEmpty()).toArray(String[]::new));
    }
}
