package org.slipway.model.io.slurm.fields;

import java.util.Map;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;
import org.slipway.model.io.text.Names;

/** The columns of Slurm's tables, named without their case or marks. */
public final class ColumnFields {
    /** The keys of {@code scontrol} with the columns of {@code squeue} that have them as they are. */
    public static final Map<String, String> JOB = Names.pairs("""
            JobName=name,jobname UserId=user Account=account QOS=qos Partition=partition Reason=reason RunTime=time,elapsed
            TimeLimit=timelimit,timelimi NumNodes=nodes,nnodes NumCPUs=cpus,ncpus,alloccpus NumTasks=tasks
            CPUs/Task=cpuspertask MinCPUsNode=mincpus MinTmpDiskNode=mintmpdisk Features=features Dependency=dependency
            Licenses=licenses Reservation=reservation NodeList=nodelist ReqNodeList=reqnodes ExcNodeList=excnodes
            SchedNodeList=schednodes TresPerNode=trespernode,gres TresPerJob=tresperjob OverSubscribe=oversubscribe
            Contiguous=contiguous ArrayJobId=arrayjobid ArrayTaskId=arraytaskid TresPerTask=trespertask
            TresPerSocket=trespersocket CpusPerTres=cpuspertres MemPerTres=mempertres GroupId=group Prefer=prefer
            TimeMin=timemin Requeue=requeue BatchFlag=batchflag Reboot=reboot MCS_label=mcslabel Network=network
            BurstBuffer=burstbuffer CoreSpec=corespec Exclusive=exclusive CronJob=cronjob FedViableSiblings=viablesiblings""");

    /** The same for counts, of which 0 and Slurm's largest say that there is none. */
    public static final Map<String, String> JOB_COUNTS = Names.pairs("""
            HetJobId=hetjobid SegmentSize=segmentsize Socks/Node=socketspernode SocketsPerBoard=socketsperboard
            CoresPerSocket=corespersocket NtasksPerBoard=ntasksperboard NtasksPerSocket=ntaskspersocket""");

    public static final Map<String, String> JOB_TIMES = Names.pairs("""
            SubmitTime=submittime,submit StartTime=starttime EndTime=endtime EligibleTime=eligibletime Deadline=deadline
            AccrueTime=accruetime LastSchedEval=lastschedeval PreemptTime=preempttime""");

    /** What {@code sacct} tells of a job besides its owner, its size and its times. */
    private static final String USAGE = """
            ave* max* min* tresusage* consumedenergy* *cpu cputime* plannedcpuraw reqcpufreq* *comment *exitcode std*
            wckey* *sluid associd blockid cluster container dbindex elapsedraw extra failednode flags gid group
            layout mcslabel ntasks planned priority qosraw qosreq reason reqmem reqnodes reserved resvcpuraw restarts state
            submitline suspended uid workdir allocgres reqgres""";

    public static final FieldTable QUEUE = FieldTable.of("column of squeue")
            .translated(JOB.values())
            .translated(JOB_COUNTS.values())
            .translated(JOB_TIMES.values())
            .modelled(
                    "jobid minmemory nodelistreason ntaskspercore ntaskspernode priority st state sct threadspercore timeleft tresalloc alloctres")
            .harmless("""
                    activesiblings* allocnodes allocsid boardspernode burstbufferstate clusterfeatures command container*
                    cpufreq delayboot derivedec exechost *byinx *byindex hetjobidset hetjoboffset licensesalloc nice origin*
                    pendingtime profile reservedports resizetime restartcount tresbind tresfreq via*siblingsraw wait4switch""")
            .harmless(USAGE)
            .mentioned("reqswitch", Values.ANY, "no job waits for few switches")
            .build();

    public static final FieldTable NODES =
            FieldTable.of("column of sinfo").modelled("""
                    cluster activefeatures allocmem avail availfeatures cpus cpusaiot features gres gresused hostnames memory nodelist
                    oversubscribe partition preemptmode priojobfactor priotier reason state statecomplete timelimit tmpdisk
                    weight defaulttime groups maxcpuspernode jobsize""").harmless("""
                    allocnodes comment cores cpuload extra freemem nodeaddr nodes nodesai nodesaiot port reservation
                    root sct sockets threads timestamp user version""").build();

    /** A history is replayed with what each job was given. */
    public static final FieldTable HISTORY = FieldTable.of("column of sacct")
            .modelled("""
                    account alloccpus allocnodes alloctres elapsed eligible end jobid jobidraw jobname ncpus nnodes nodelist partition
                    qos reqcpus reqtres reservation start submit timelimit timelimitr timelimitraw uid user""")
            .harmless(USAGE)
            .harmless("constraints exclusive licenses oversubscribe reqreservation reservationid segmentsize")
            .build();

    public static final FieldTable SHARES = FieldTable.of("column of sshare")
            .modelled("account effectvusage partition rawshares rawusage user")
            .harmless("cluster fairshare grptresmins grptresraw id levelfs normshares normusage tresrunmins")
            .build();

    /** Each factor is part of the priority. */
    public static final FieldTable PRIORITIES = FieldTable.of("column of sprio")
            .modelled("jobid partition priority")
            .harmless("account age assoc cluster fairshare jobsize nice qos qosname site tres user")
            .build();

    private ColumnFields() {}
}
