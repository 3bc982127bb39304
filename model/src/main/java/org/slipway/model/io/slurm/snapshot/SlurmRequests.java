package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.snapshot.GenericResources.Item;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Request;

/** Reads what a job asks for, and lists the parts of that which are not modelled. */
final class SlurmRequests {

    private static final List<String> GRES_KEYS = List.of("TresPerNode", "Gres", "TresPerTask", "TresPerJob");

    private static final Set<String> YES = Set.of("1", "yes", "true");
    private static final Set<String> SHARING = Set.of("YES", "1");

    private final Cluster cluster;
    private final boolean shared;
    private final int largestNode;
    private final Map<String, Integer> mostOfOneNode = new HashMap<>();
    private final SlurmMachine machine;
    private final SlurmNeeds needs;
    private final ListedNodes listed;
    private final Set<String> exclusivePartitions;

    private final Notes notModelled;
    private final Map<Request, Request> known = new HashMap<>();

    SlurmRequests(Cluster cluster, Policy policy, SlurmMachine machine, Notes notModelled) {
        this.cluster = cluster;
        this.machine = machine;
        listed = machine.listed(cluster);
        this.notModelled = notModelled;
        shared = policy.get(Settings.SHARE_NODES);
        largestNode =
                cluster.nodes().stream().mapToInt(node -> node.size().cores()).reduce(1, Math::max);
        for (Partition partition : cluster.partitions()) {
            int largest = partition.nodes().stream()
                    .map(node -> cluster.node(node).size().cores())
                    .reduce(0, Math::max);
            mostOfOneNode.put(
                    partition.name(), Math.min(largest, partition.sharing().maxCores()));
        }
        needs = new SlurmNeeds(cluster, policy, machine.config());
        exclusivePartitions = machine.exclusivePartitions();
    }

    Request read(Fields job, boolean pending) {
        int[] nodes = job.required("NumNodes", SlurmRequests::range);
        int shown = nodes[0];
        if (pending && nodes.length == 2) {
            // The range as printed begins at Slurm's latest guess; what was asked for is among the requested resources.
            String key = job.key("ReqTRES", "TRES");
            String asked = SlurmValues.tres(job.text(key), "node");
            nodes[0] = asked.isEmpty() ? nodes[0] : Math.min(nodes[0], job.read(key, any -> range(asked))[0]);
        }
        int cores = Math.max(1, job.required("NumCPUs", SlurmRequests::range)[0]);
        int tasksPerNode = job.read(
                "NtasksPerN:B:S:C", text -> text.startsWith("*") ? 0 : SlurmValues.count(text.split(":", -1)[0]), 0);
        // Without a range, or with one that ends at its CPUs, the number of nodes is only Slurm's guess.
        boolean guessed = pending
                && tasksPerNode == 0
                && (nodes.length == 1
                        || (nodes[0] == 1 && shown == nodes[1] && untested(job, shown, cores))
                        || (nodes[1] > nodes[0] && nodes[1] == job.count("NumTasks", cores) && job.lists("SLUID")));
        int fewest = guessed ? fewestOfPartitions(job) : nodes[0];
        NodeNeed need = needs.read(
                job, fewest, !guessed && nodes[nodes.length - 1] == 1, tasksPerNode, exclusive(job), pending);
        GpuTerms gpus = need.gpus();
        // A default number of cores for each GPU raises the job's cores for each task, and not its total.
        long ofTasks = pending && need.perTask().gpus() > 0 ? (long) job.count("NumTasks", 1) * need.coresPerTask() : 0;
        cores = (int) Math.min(Integer.MAX_VALUE, Math.max(Math.max(cores, ofTasks), guessed ? fewest : 1));
        int most = !guessed
                ? nodes[nodes.length - 1]
                : Math.max(fewest, gpus.inAll() > 0 ? mostForGpus(job, gpus.inAll()) : cores / need.coresPerTask());
        cores = (int) Math.min(Integer.MAX_VALUE, Math.max(cores, (long) gpus.inAll() * gpus.coresEach()));
        if (pending) {
            noteUnmodelled(job, most);
        }
        Request request = new Request(
                cores,
                fewest,
                most,
                need,
                job.read("Features", Constraint::parse),
                pending ? job.read("ReqNodeList", listed::named) : NodeSet.EMPTY,
                pending ? job.read("ExcNodeList", listed::named).union(lacking(job)) : NodeSet.EMPTY,
                !guessed && most > fewest && gpus.inAll() == 0,
                new Arrangement(List.of(), true, Arrangement.UNSTATED, job.count("SegmentSize", 0)),
                pending ? locality(job) : Locality.ANY,
                company(job));
        return known.computeIfAbsent(request, same -> same);
    }

    /** Until Slurm has first tried to place a job that gave no range, it shows a guess as both ends of one. */
    private boolean untested(Fields job, int shown, int cores) {
        int tasks = job.count("NumTasks", 1);
        boolean oneWouldNotDo = SlurmValues.list(job.text("Partition")).stream()
                .allMatch(name -> cores > mostOfOneNode.getOrDefault(name, cores));
        // A guess of one node looks like -N1, and is told from that only where one would never do, or the job was never
        // let in.
        return tasks > 1
                && job.count("CPUs/Task", 1) == 1
                && (refused(job) || (shown > 1 ? shown == (tasks - 1) / largestNode + 1 : oneWouldNotDo));
    }

    /** A job in several partitions gets the reason of one that refuses it, though another has tried to place it. */
    private boolean refused(Fields job) {
        return (job.text("Reason").equals("PartitionConfig")
                        && !job.text("Partition").contains(","))
                || cluster.partitions().stream()
                        .anyMatch(partition -> partition.name().equals(job.text("Partition"))
                                && partition
                                        .terms()
                                        .admission()
                                        .accounts()
                                        .denied()
                                        .contains(job.text("Account")));
    }

    /** A job that gives no number of nodes is given the least {@code MinNodes} of its partitions when it is submitted. */
    private int fewestOfPartitions(Fields job) {
        List<String> named = SlurmValues.list(job.text("Partition"));
        return cluster.partitions().stream()
                .filter(partition -> named.contains(partition.name()))
                .mapToInt(partition -> Math.max(1, partition.terms().admission().minNodes()))
                .min()
                .orElse(1);
    }

    /** A job that gives no number of tasks is shown with one, and may still have a node for each GPU. */
    private static int mostForGpus(Fields job, int gpus) {
        int tasks = job.count("NumTasks", 1);
        return tasks > 1 ? Math.min(tasks, gpus) : gpus;
    }

    private static int[] range(String text) {
        String bare = text.contains(":") ? text.replaceFirst(":\\d+$", "") : text;
        String[] parts = bare.replace(',', '-').split("-", -1);
        int[] counts = new int[parts.length];
        Arrays.setAll(counts, i -> Math.max(1, SlurmValues.count(parts[i])));
        return counts.length > 2 ? new int[] {counts[0], counts[counts.length - 1]} : counts;
    }

    private static List<Item> gres(Fields job) {
        List<Item> items = new ArrayList<>();
        GRES_KEYS.forEach(key -> items.addAll(SlurmNeeds.asked(job, key)));
        return items;
    }

    /** The nodes with too little of what the job asks for and does not use up. */
    private NodeSet lacking(Fields job) {
        List<Item> items = gres(job);
        return items.isEmpty()
                ? NodeSet.EMPTY
                : items.stream()
                        .flatMap(item -> Stream.ofNullable(having(item)))
                        .map(cluster.all()::minus)
                        .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    private @Nullable NodeSet having(Item item) {
        Resource kind = item.kind();
        return kind == null ? null : machine.having(kind, item.count());
    }

    private static Locality locality(Fields job) {
        String[] switches = job.text("Switches").split("@", 2);
        int count = job.read("Switches", any -> SlurmValues.count(switches[0]), 0);
        long wait = switches.length > 1 ? job.read("Switches", any -> Durations.parse(switches[1], Times.MINUTE)) : 0;
        boolean waits = count > 0 && job.time("SubmitTime") != Times.NONE;
        return new Locality(
                YES.contains(job.text("Contiguous").toLowerCase(Locale.ROOT)),
                waits ? count : 0,
                waits ? job.time("SubmitTime") + wait : Times.NONE,
                job.read("Prefer", Constraint::parse));
    }

    private Company company(Fields job) {
        String exclusive = job.text(job.key("Exclusive", "OverSubscribe"));
        boolean labelled =
                !job.text("MCS_label").isEmpty() && machine.config().keepsLabelsApart(exclusive.equals("MCS"));
        return new Company(
                exclusive.equals("USER"),
                labelled ? job.text("MCS_label") : "",
                SHARING.contains(job.text(job.key("OverSubscribe", "Shared"))));
    }

    private boolean exclusive(Fields job) {
        if (exclusivePartitions.contains(job.text("Partition"))) {
            return true;
        }
        return job.lists("Exclusive")
                ? job.text("Exclusive").equals("NODE")
                : shared && Set.of("NO", "0").contains(job.text(job.key("OverSubscribe", "Shared")));
    }

    private void noteUnmodelled(Fields job, int mostNodes) {
        String id = job.text("JobId");
        boolean asked = job.read("ReqNodeList", listed::hasAll);
        boolean promised = job.read("SchedNodeList", listed::hasAll);
        if (!asked || !promised) {
            notModelled.addForJob(
                    "Nodes that the job asks for or is promised, and that are not listed (it is planned on others)",
                    id);
        }

        if (mostNodes > 1
                && SlurmNeeds.asked(job, "TresPerJob").stream()
                        .anyMatch(item -> !item.name().equals("gpu"))) {
            notModelled.addForJob("An uneven spread of a generic resource over a job's nodes", id);
        }

        gres(job).stream()
                .filter(item -> !needs.counts(item) && having(item) == null)
                .forEach(item ->
                        notModelled.addForJob("The resource " + item.name() + ", which no node is listed with", id));
    }
}
