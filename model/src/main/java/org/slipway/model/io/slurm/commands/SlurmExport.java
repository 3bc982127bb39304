package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.PartitionProperty;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.scenario.Transfer;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** The command that makes one edit real on the site as it then stands, or why Slurm would refuse it. */
public record SlurmExport(Snapshot snapshot, Observations seen) {
    /** The two values above it stand for "not set" and "unlimited". */
    private static final long MOST_16_BITS = 65_533;

    private static final long MOST_32_BITS = 0xFFFF_FFFDL;

    private static final String NEW_JOBS_ONLY =
            "Slurm gives a default only to new jobs. The rehearsal also gave it to the waiting ones that had the old value.";

    /** No command takes a default limit away, so its key must leave the file. */
    public static Optional<String> configuration(Edit edit) {
        return edit instanceof PartitionEdit.SetProperty set
                        && set.property() == PartitionProperty.DEFAULT_TIME
                        && set.value() == 0
                ? Optional.of("PartitionName=" + set.partition() + " DefaultTime=" + NodeLines.MORE)
                : Optional.empty();
    }

    public Wording of(Edit edit) {
        Optional<String> objection = objection(edit);
        if (objection.isPresent()) {
            return Wording.refused(edit.describe(snapshot.timeBase()) + ": " + objection.get());
        }
        if (edit instanceof ReservationEdit.Move move) {
            return Wording.of(update(move));
        }
        if (edit instanceof AccountEdit ofAccount) {
            return account(ofAccount);
        }
        if (edit instanceof Transfer transfer) {
            return transfer(transfer);
        }
        Wording wording = Wording.ofAny(SlurmPrinter.print(edit, snapshot));
        if (edit instanceof PartitionEdit.Delete gone) {
            return wording.noting("Once it is deleted, take partition " + gone.partition() + " out of slurm.conf.");
        }
        if (edit instanceof PartitionEdit.SetProperty set && set.property().isDefault()) {
            return wording.noting(NEW_JOBS_ONLY);
        }
        if (edit instanceof NodeEdit.Remove remove) {
            return wording.noting("Once " + remove.nodes() + " are empty, take them out of slurm.conf.");
        }
        return edit instanceof ReservationEdit.Reserve made ? overlapping(made, wording) : wording;
    }

    private Optional<String> objection(Edit edit) {
        if ((edit instanceof JobEdit.SetMemory || edit instanceof JobEdit.SetConstraint)
                && runs(((JobEdit) edit).job())) {
            return Optional.of("Slurm changes that only while a job waits");
        }
        if (edit instanceof JobEdit.SetPriority set && set.priority() > MOST_32_BITS) {
            return Optional.of("Slurm takes only up to " + MOST_32_BITS);
        }
        if (edit instanceof PartitionEdit.SetProperty set
                && set.value() > MOST_16_BITS
                && (set.property() == PartitionProperty.TIER || set.property() == PartitionProperty.PRIORITY_FACTOR)) {
            return Optional.of("Slurm takes only up to " + MOST_16_BITS);
        }
        if (edit instanceof PartitionEdit.SetProperty set
                && set.property() == PartitionProperty.DEFAULT_TIME
                && set.value()
                        > snapshot.cluster().partitionNamed(set.partition()).maxTime()) {
            return Optional.of("Slurm takes no DefaultTime above MaxTime");
        }
        if (edit instanceof ReservationEdit.Move move) {
            long start = snapshot.reservation(move.name()).start();
            if (start != move.start() && start <= snapshot.now()) {
                return Optional.of("Slurm does not move the start of a reservation that has begun");
            }
        }
        if (edit instanceof AccountEdit change
                && !cluster().isEmpty()
                && !change.holder().cluster().isEmpty()
                && !change.holder().cluster().equalsIgnoreCase(cluster())) {
            return Optional.of("it was rehearsed on cluster " + cluster() + ", and names "
                    + change.holder().cluster());
        }
        return Optional.empty();
    }

    /** One command for all the jobs that end up alike. */
    private Wording transfer(Transfer transfer) {
        Map<String, List<String>> alike = new LinkedHashMap<>();
        for (Job job : snapshot.jobs()) {
            if (transfer.takes(job, snapshot) && job.submit() <= snapshot.now()) {
                String change = transfer.to() == Transfer.Key.QOS
                        ? "QOS=" + transfer.target()
                        : "Partition="
                                + String.join(",", transfer.moved(job, snapshot).partitions());
                alike.computeIfAbsent(change, first -> new ArrayList<>()).add(job.id());
            }
        }
        List<String> lines = alike.entrySet().stream()
                .map(one -> SlurmPrinter.given(
                        "scontrol", "update", "JobId=" + String.join(",", one.getValue()), one.getKey()))
                .toList();
        return Wording.of(lines)
                .noting(transfer.describe(snapshot.timeBase())
                        + ": the commands name the jobs of the snapshot. Later ones must be submitted there.");
    }

    private boolean runs(String id) {
        return snapshot.jobs().stream().filter(job -> job.answersTo(id)).allMatch(job -> job.running() != null);
    }

    private String cluster() {
        return new Reconfiguration(snapshot, seen, snapshot, snapshot).configured("ClusterName");
    }

    /** With no cluster named, {@code sacctmgr} changes an account or a user on every cluster of its database. */
    private Wording account(AccountEdit edit) {
        String cluster =
                edit.holder().cluster().isEmpty() ? cluster() : edit.holder().cluster();
        if (edit.holder().kind() == AccountEdit.Kind.QOS) {
            return Wording.of(Sacctmgr.print(edit, ""))
                    .notingIf(
                            edit instanceof AccountEdit.CreateQos,
                            "Nobody may use a new QOS until 'sacctmgr modify account NAME set QOS+=...' allows it. The rehearsal lets everybody.")
                    .notingIf(
                            !edit.holder().cluster().isEmpty(), "A QOS is the same on every cluster of the database.");
        }
        return Wording.of(Sacctmgr.print(edit, cluster))
                .notingIf(
                        cluster.isEmpty(),
                        "The input does not name its cluster. Without Cluster=, sacctmgr changes every cluster of its database.");
    }

    /** Only what differs, since Slurm refuses any start once a reservation has begun. */
    private String update(ReservationEdit.Move move) {
        AdvanceReservation old = snapshot.reservation(move.name());
        TimeBase time = snapshot.timeBase();
        boolean sameNodes = snapshot.cluster().someNamed(move.nodes()).equals(old.nodes());
        boolean sameTimes = move.start() == old.start() && move.end() == old.end();
        return SlurmPrinter.given(
                "scontrol",
                "update",
                "ReservationName=" + move.name(),
                move.start() == old.start() ? "" : "StartTime=" + time.format(move.start()),
                sameTimes && !sameNodes ? "" : "EndTime=" + time.format(move.end()),
                sameNodes ? "" : "Nodes=" + move.nodes());
    }

    private Wording overlapping(ReservationEdit.Reserve made, Wording wording) {
        NodeSet nodes = snapshot.cluster().someNamed(made.nodes());
        boolean mayOverlap = made.maintenance() || made.terms().flags().contains(AdvanceReservation.Flag.OVERLAP);
        return snapshot.occurrences().stream()
                .filter(other -> !mayOverlap && !other.maintenance() && !other.has(AdvanceReservation.Flag.OVERLAP))
                .filter(other -> other.overlaps(made.start(), made.end())
                        && other.nodes().intersects(nodes))
                .findFirst()
                .map(other -> Wording.refused(made.describe(snapshot.timeBase()) + ": it overlaps " + other.name()
                        + ", which Slurm allows only with Flags=OVERLAP or MAINT"))
                .orElse(wording);
    }
}
