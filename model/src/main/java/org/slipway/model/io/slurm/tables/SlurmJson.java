package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.JsonRecords;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/**
 * Puts the {@code --json} output of Slurm's commands in the words of {@code scontrol}. Each key lists the places where
 * the schemas from 21.08 on have had it.
 */
public final class SlurmJson {

    /** Older schemas write "not set" and "infinite" as these. */
    private static final Set<Long> NOT_SET = Set.of(0xFFFF_FFFEL, 0xFFFEL, -2L);

    private static final long INFINITE = 0xFFFF_FFFFL;
    private static final Map<String, String> JOB = Names.pairs("""
    JobName=name UserId=user_name,user_id Account=account QOS=qos Reason=state_reason Dependency=dependency
    Priority=priority TimeLimit=time_limit TimeMin=time_minimum Partition=partition NodeList=nodes
    ReqNodeList=required_nodes ExcNodeList=excluded_nodes SchedNodeList=scheduled_nodes NumNodes=node_count
    NumCPUs=cpus NumTasks=tasks CPUs/Task=cpus_per_task MinCPUsNode=minimum_cpus_per_node
    MinMemoryNode=memory_per_node MinMemoryCPU=memory_per_cpu MinTmpDiskNode=minimum_tmp_disk_per_node
    Features=features Licenses=licenses Reservation=resv_name TresPerNode=tres_per_node TresPerJob=tres_per_job
    TresPerTask=tres_per_task TresPerSocket=tres_per_socket CpusPerTres=cpus_per_tres MemPerTres=memory_per_tres
    ReqTRES=tres_req_str ArrayJobId=array_job_id ArrayTaskId=array_task_string,array_task_id Prefer=prefer
    ArrayTaskThrottle=array_max_tasks HetJobId=het_job_id SegmentSize=segment_size BurstBuffer=burst_buffer
    SubmitTime=submit_time EligibleTime=eligible_time StartTime=start_time EndTime=end_time Deadline=deadline
    LastSchedEval=last_sched_evaluation PreemptTime=preempt_time PreemptEligibleTime=preemptable_time
    SuspendTime=suspend_time SecsPreSuspend=pre_sus_time Requeue=requeue BatchFlag=batch_flag GroupId=group_name
    AccrueTime=accrue_time""");
    private static final Map<String, String> NODE = Names.pairs("""
    CPUTot=cpus CPUEfctv=effective_cpus CPUAlloc=alloc_cpus RealMemory=real_memory AllocMem=alloc_memory
    MemSpecLimit=specialized_memory Features=active_features,features Gres=gres AllocTRES=tres_used Weight=weight
    ThreadsPerCore=threads TmpDisk=temporary_disk Partitions=partitions Reason=reason""");
    private static final Map<String, String> GROUP = Names.pairs("""
    CPUTot=cpus/minimum RealMemory=memory/minimum Features=features/active,features/total Gres=gres/total
    Weight=weight/minimum ThreadsPerCore=threads/minimum TmpDisk=disk/minimum Reason=reason/description""");
    private static final Map<String, String> PARTITION = Names.pairs("""
    Nodes=nodes/configured,nodes MaxTime=maximums/time,max_time_limit MaxNodes=maximums/nodes,maximum_nodes_per_job
    PriorityTier=priority/tier,priority_tier PriorityJobFactor=priority/job_factor,priority_job_factor
    State=partition/state,state QoS=qos/assigned,qos MinNodes=minimums/nodes GraceTime=grace_time
    TRESBillingWeights=tres/billing_weights,billing_weights OverTimeLimit=maximums/over_time_limit
    AllowAccounts=accounts/allowed,allowed_accounts DenyAccounts=accounts/deny,denied_accounts
    AllowQos=qos/allowed,allowed_qos DenyQos=qos/deny,denied_qos AllowGroups=groups/allowed,allowed_groups
    DefaultTime=defaults/time,default_time_limit DefMemPerCPU=defaults/partition_memory_per_cpu
    DefMemPerNode=defaults/partition_memory_per_node MaxMemPerCPU=maximums/partition_memory_per_cpu
    MaxMemPerNode=maximums/partition_memory_per_node""");
    private static final Map<String, String> RESERVATION = Names.pairs(
            "StartTime=start_time EndTime=end_time Nodes=node_list Flags=flags Users=users Accounts=accounts Groups=groups Licenses=licenses");
    private static final Map<String, String> LICENCE = Names.pairs("Total=Total");

    /** In these, 0 means that there is none. */
    private static final Pattern NEVER_ZERO = Pattern.compile(
            "(Submit|Eligible|Start|End|Preempt|PreemptEligible|Suspend|Accrue)Time|Deadline|LastSchedEval|HetJobId|ArrayJobId|ArrayTaskThrottle|CPUEfctv|TimeLimit");

    private final Listings listings;
    private final Map<String, Stanza> grouped = new TreeMap<>(SlurmValues.HOST_ORDER);
    private final Set<String> partitions = new HashSet<>();

    private SlurmJson(Listings listings) {
        this.listings = listings;
    }

    public static boolean recognises(String head) {
        return head.stripLeading().startsWith("{")
                && !head.contains("\"pbs_version\"")
                && Patterns.found("\"(jobs|nodes|partitions|reservations|licenses|sinfo)\"\\s*:\\s*\\[", head)
                && Patterns.found("\"(meta|errors|last_update|job_state|job_id|real_memory)\"", head);
    }

    /** Whether it is from the accounting database, whose jobs have other fields. */
    public static boolean isHistory(String head) {
        return head.contains("\"allocation_nodes\"");
    }

    public static void read(Source source, Listings listings, Notes warnings) {
        SlurmJson json = new SlurmJson(listings);
        if (Patterns.found("\"jobs\"\\s*:", source.head())) {
            listings.sawQueue();
        }
        JsonRecords.forEach(source, item -> {
            JsonNode value = item.value();
            switch (item.section()) {
                case "jobs" -> json.job(item);
                case "nodes" -> json.node(item);
                case "sinfo" -> json.group(item);
                case "partitions" -> json.partition(value, item);
                case "reservations" ->
                    json.add(Stanza.Kind.RESERVATION, text(value, "name"), fields(value, RESERVATION), item);
                case "licenses" ->
                    json.add(Stanza.Kind.LICENCE, text(value, "LicenseName"), fields(value, LICENCE), item);
                case "last_update" -> listings.sawUnixTime(item.key().matches("number|") ? value.asLong() : 0);
                case "meta" -> listings.sawVersion(text(value, "release"), text(value, "cluster"));
                case "errors" ->
                    warnings.add("Slurm reported errors in " + source.name(), text(value, "description,error"));
                default -> {}
            }
        });
        json.grouped.values().forEach(node -> listings.add(Stanza.Kind.NODE, node));
    }

    /** The first of some paths that has a value, with a list's items joined by commas; empty if none has. */
    static String text(JsonNode record, String paths) {
        for (String path : paths.split(",", -1)) {
            JsonNode value = record.at("/" + path);
            if (value.path("infinite").asBoolean() || value.asLong() == INFINITE) {
                return "UNLIMITED";
            }
            value = value.path("set").asBoolean() ? value.path("number") : value;
            String text = value.isArray()
                    ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                    : value.isNull() || (value.isNumber() && NOT_SET.contains(value.asLong())) ? "" : value.asText();
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    private static Map<String, String> fields(JsonNode record, Map<String, String> paths) {
        Map<String, String> fields = new HashMap<>();
        paths.forEach((key, path) -> {
            String text = text(record, path);
            boolean time = key.matches(
                    "(Submit|Eligible|Start|End|Preempt|PreemptEligible|Suspend|Accrue)Time|Deadline|LastSchedEval");
            if (!text.isEmpty()
                    && !(text.equals("0") && NEVER_ZERO.matcher(key).matches())
                    && !(time && !text.matches("\\d{1,11}"))) {
                fields.put(key, time ? "@" + text : text);
            }
        });
        return fields;
    }

    private void add(Stanza.Kind kind, String name, Map<String, String> fields, JsonRecords.Item item) {
        if (name.isEmpty()) {
            throw new BadInputException("this one of the " + item.section() + " has no name or id");
        }
        listings.add(kind, name, item.at(), Stanza.Origin.JSON, fields);
    }

    private void job(JsonRecords.Item item) {
        JsonNode record = item.value();
        Map<String, String> job = fields(record, JOB);
        String state = text(record, "job_state");
        job.put("JobState", state.contains("COMPLETING") ? "COMPLETING" : state.split(",", 2)[0]);
        String most = text(record, "max_nodes");
        job.computeIfPresent("NumNodes", (key, nodes) -> most.matches("0?") ? nodes : nodes + "-" + most);
        Function<String, String> orAny = path -> text(record, path).matches("[1-9]\\d{0,3}") ? text(record, path) : "*";
        job.put("NtasksPerN:B:S:C", orAny.apply("tasks_per_node") + ":0:*:" + orAny.apply("tasks_per_core"));
        job.put("ReqB:S:C:T", "0:0:*:" + orAny.apply("threads_per_core"));
        String shared = text(record, "shared");
        boolean alone = shared.equals("none") || text(record, "exclusive").equals("true");
        String sharing = shared.matches("user|mcs|topo") ? shared.toUpperCase(Locale.ROOT) : "OK";
        job.put("OverSubscribe", alone ? "NO" : sharing);
        job.put("Contiguous", record.path("contiguous").asBoolean() ? "1" : "0");
        job.put("Scheduler", text(record, "flags").contains("BACKFILL_LAST") ? "Backfill" : "");
        if (!job.containsKey("ArrayJobId")) {
            job.remove("ArrayTaskId");
        }
        JsonNode shares = record.at("/job_resources/nodes/allocation");
        StringBuilder text = new StringBuilder(text(record, "job_id"));
        for (int i = 0; i < shares.size(); i++) {
            JsonNode share = shares.path(i);
            text.append(" Nodes=" + text(share, "name") + " CPU_IDs=1-"
                    + Math.max(1, share.at("/cpus/count").asInt()));
            text.append(" Mem=" + share.at("/memory/allocated").asLong() + " GRES=" + text(record, "gres_detail/" + i));
        }
        add(Stanza.Kind.JOB, text.toString(), job, item);
    }

    private void node(JsonRecords.Item item) {
        Map<String, String> node = fields(item.value(), NODE);
        node.put("State", (text(item.value(), "state") + "," + text(item.value(), "state_flags")).replace(',', '+'));
        add(Stanza.Kind.NODE, text(item.value(), "name"), node, item);
    }

    /** Since 23.02, {@code sinfo} has a record for the like nodes of each partition. */
    private void group(JsonRecords.Item item) {
        JsonNode record = item.value();
        Map<String, String> node = fields(record, GROUP);
        node.put("State", text(record, "node/state").replace(',', '+'));
        List<String> names = HostList.expand(text(record, "nodes/nodes"));
        node.put("CPUAlloc", Long.toString(record.at("/cpus/allocated").asLong() / Math.max(1, names.size())));
        names.forEach(
                name -> grouped.putIfAbsent(name, Stanza.Kind.NODE.stanza(name, item.at(), Stanza.Origin.TABLE, node)));
        if (!text(record, "partition/name").isEmpty() && partitions.add(text(record, "partition/name"))) {
            partition(record.path("partition"), item);
        }
    }

    private void partition(JsonNode record, JsonRecords.Item item) {
        Map<String, String> partition = fields(record, PARTITION);
        partition.put(
                "Default", text(record, "flags,partition/flags").matches("(?i)(.*,)?default(,.*)?") ? "YES" : "NO");
        String sharers = text(record, "maximums/oversubscribe/jobs,maximums/shares");
        partition.put("OverSubscribe", sharers.equals("0") ? "EXCLUSIVE" : "NO");
        add(Stanza.Kind.PARTITION, text(record, "name"), partition, item);
    }
}
