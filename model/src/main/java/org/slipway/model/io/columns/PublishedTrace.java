package org.slipway.model.io.columns;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.io.table.Table;

/**
 * The columns of a well-known public trace, whose headers give no units.
 *
 * @param signs columns that together only it has
 */
public record PublishedTrace(String name, List<String> signs, ColumnChoice columns) {
    /** The first that fits is meant. What has a usual name and no unit need not be listed. */
    static final List<PublishedTrace> ALL = List.of(
            // In these, 'queue' is the time spent waiting.
            of(
                    "Helios or Acme",
                    "gpu_num cpu_num node_num duration queue",
                    "run=duration:s,wait=queue:s,partition=,account=vc"),
            of(
                    "Lumos",
                    "gpu_num submit_time wait_time run_time",
                    "submit=submit_time:s,wait=wait_time:s,run=run_time:s,limit=wall_time:s"),
            of(
                    "ALCF",
                    "queued_timestamp walltime_seconds nodes_requested",
                    "id=job_name,name=,user=username_genid,account=project_name_genid,nodes=nodes_used,cores=cores_used"),
            of(
                    "ALCF's Mira",
                    "queued_timestamp walltime_seconds requested_nodes",
                    "user=cobalt_user_name_genid,account=cobalt_project_name_genid,partition=queue_genid,nodes=used_nodes,cores=used_cores"),
            of("NREL's Eagle", "wallclock_req nodes_req processors_req", "limit=wallclock_req:s,run=run_time:s"),
            of(
                    "PM100",
                    "num_cores_alloc num_nodes_alloc time_limit",
                    "nodes=num_nodes_alloc,cores=num_cores_alloc,gpus=num_gpus_alloc,limit=time_limit:min,run=run_time:s"),
            of(
                    "F-DATA",
                    "jid cnumr nnumr elpl",
                    "id=jid,user=usr,name=jnam,submit=adt,start=sdt,end=edt,limit=elpl:s,run=duration:s,nodes=nnuma,cores=cnumat"),
            of(
                    "Slurm's job table, as in MIT Supercloud",
                    "id_job time_submit time_start time_end",
                    "id=id_job,user=id_user,submit=time_submit:s,start=time_start:s,end=time_end:s,limit=timelimit:min,"
                            + "nodes=nodes_alloc,cores=cpus_req,memory=,priority="),
            of(
                    "Alibaba's GPU pods",
                    "cpu_milli num_gpu creation_time deletion_time",
                    "id=name,name=,cores=cpu_milli:milli,submit=creation_time:s,start=scheduled_time:s,end=deletion_time:s"),
            of(
                    "Batsim",
                    "submission_time requested_number_of_resources",
                    "cores=requested_number_of_resources,submit=submission_time:s,start=starting_time:s,end=finish_time:s,"
                            + "wait=,limit=requested_time:s,run=execution_time:s"));

    private static PublishedTrace of(String name, String signs, String columns) {
        return new PublishedTrace(
                name, Stream.of(signs.split(" ", -1)).map(Table::key).toList(), ColumnChoice.parse(columns));
    }

    public static Optional<PublishedTrace> of(Table table) {
        return ALL.stream()
                .filter(trace -> table.columns().containsAll(trace.signs))
                .findFirst();
    }
}
