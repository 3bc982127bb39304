package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import java.util.Map;
import org.slipway.model.io.slurm.fields.JobFields;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Notes;

/** Notes what in a job's record is not modelled. */
record JobRemarks(Notes notes, boolean extraConstraints) {
    /** The parts of two fields, each of which has an entry of its own; those with no name are modelled. */
    private static final Map<String, List<String>> PARTS = Map.of(
            "ReqB:S:C:T", List.of("", "SocketsPerBoard", "CoresPerSocket", "ThreadsPerCore"),
            "NtasksPerN:B:S:C", List.of("", "NtasksPerBoard", "NtasksPerSocket", ""));

    void waiting(Fields job) {
        Map<String, String> fields = job.reportable(JobFields.RECORD);
        for (String key : List.of("ReqB:S:C:T", "NtasksPerN:B:S:C")) {
            String[] values = job.text(key).split(":", -1);
            List<String> names = PARTS.getOrDefault(key, List.of());
            for (int i = 0; i < Math.min(values.length, names.size()); i++) {
                fields.putIfAbsent(names.get(i), values[i]);
            }
        }
        fields.remove("");
        fields.replaceAll((key, value) -> value.equals("*") || (key.equals("Extra") && !extraConstraints) ? "" : value);
        report(job, fields);
        JobFields.FLAGS.report(SlurmValues.list(job.text("Flags")), notes, Notes.Reach.JOB, job.text("JobId"));
    }

    /** What it asked for is settled by what it holds, but for a whole block of the topology. */
    void running(Fields job) {
        Map<String, String> fields = job.reportable(JobFields.RECORD);
        fields.replaceAll((key, value) -> key.equals("Exclusive") || key.equals("OverSubscribe") ? value : "");
        report(job, fields);
    }

    /** It moves nothing, but may be the only sign of a field or a state that is new. */
    void ended(Fields job) {
        job.reportable(JobFields.RECORD)
                .keySet()
                .forEach(key -> JobFields.RECORD.report(key, "", notes, Notes.Reach.JOB, job.text("JobId")));
        JobFields.STATE.report(job.text("JobState"), "", notes, Notes.Reach.JOB, job.text("JobId"));
    }

    private void report(Fields job, Map<String, String> fields) {
        String id = job.text("JobId");
        JobFields.RECORD.report(fields, notes, Notes.Reach.JOB, id);
        JobFields.STATE.report(
                SlurmValues.list(job.text(job.key("StateFlags", "JobState"))), notes, Notes.Reach.JOB, id);
    }
}
