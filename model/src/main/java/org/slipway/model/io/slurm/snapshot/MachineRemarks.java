package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slipway.model.io.slurm.fields.MachineFields;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Notes;

/** Notes what in the records of nodes, partitions, reservations and licences is not modelled. */
record MachineRemarks(Notes notes) {
    /** These say who may use a reservation, which Slurm has checked for the jobs that name it. */
    private static final Set<String> ACCESS = Set.of("AllowedPartitions", "Groups", "QOS");

    /** Of a node that is out of service, or drained to reboot, only a state that is not known is worth a word. */
    void node(Fields node, boolean takesJobs) {
        String name = node.text("NodeName");
        MachineFields.NODE.report(node.reportable(MachineFields.NODE), notes, Notes.Reach.NODE, name);
        List<String> states = SlurmValues.stateWords(node.text("State")).stream()
                .filter(state -> takesJobs || !MachineFields.NODE_STATE.knows(state))
                .toList();
        MachineFields.NODE_STATE.report(states, notes, Notes.Reach.NODE, name);
    }

    void partition(Fields partition) {
        String name = partition.text("PartitionName");
        MachineFields.PARTITION.report(
                partition.reportable(MachineFields.PARTITION), notes, Notes.Reach.PARTITION, name);
        ParameterFields.PREEMPT_MODE.report(
                SlurmValues.list(partition.text("PreemptMode")), notes, Notes.Reach.PARTITION, name);
    }

    void reservation(Fields reservation) {
        String name = reservation.text("ReservationName");
        List<String> flags = SlurmValues.list(reservation.text("Flags"));
        Map<String, String> fields = reservation.reportable(MachineFields.RESERVATION);
        fields.keySet()
                .removeIf(key -> key.equals("Licenses") || (ACCESS.contains(key) && !flags.contains("MAGNETIC")));
        MachineFields.RESERVATION.report(fields, notes, Notes.Reach.RESERVATION, name);
        MachineFields.RESERVATION_FLAGS.report(flags, notes, Notes.Reach.RESERVATION, name);
        // These concern the jobs that want them, on whatever nodes.
        for (String licence : new TreeSet<>(
                reservation.read("Licenses", SlurmValues::licences).keySet())) {
            MachineFields.RESERVATION.report("Licenses", licence, notes, Notes.Reach.LICENCE, licence);
        }
    }

    void licence(Fields licence) {
        MachineFields.LICENCE.report(
                licence.reportable(MachineFields.LICENCE), notes, Notes.Reach.LICENCE, licence.text("LicenseName"));
    }
}
