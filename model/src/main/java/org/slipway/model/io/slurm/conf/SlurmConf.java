package org.slipway.model.io.slurm.conf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.fields.MachineFields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;

/** Puts {@code slurm.conf}, the files that it includes, and {@code gres.conf} in the words of {@code scontrol}. */
public final class SlurmConf {
    private static final Pattern OWN = Pattern.compile(
            "(?i)[>\\h]*(SlurmctldHost|ControlMachine|SlurmUser|AuthType|SchedulerType|SchedulerParameters|SelectType|PriorityType|AutoDetect)=");
    private static final Pattern PARTS = Pattern.compile(
            "(?im)[>\\h]*((NodeName|PartitionName)=\\S+\\h+(\\\\\\s+)?\\w+=|Name=gpu\\h|Include\\h+\\S+\\h*$)");

    private final Listings listings;
    private final Notes warnings;
    private final Notes notModelled;

    private final Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> nodeDefaults = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> partitionDefaults = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<String>> hostsByFeature = new HashMap<>();
    private final Map<String, String> nodeSets = new HashMap<>();
    private final Map<String, Stanza> gpus = new LinkedHashMap<>();
    /** By node, the lines of gres.conf that name cores. */
    private final Map<String, List<ConfLine>> wiredDevices = new HashMap<>();

    private final List<ConfLine> nodes = new ArrayList<>();
    private final List<ConfLine> partitions = new ArrayList<>();

    private SlurmConf(Listings listings, Notes warnings, Notes notModelled) {
        this.notModelled = notModelled;

        this.listings = listings;
        this.warnings = warnings;
    }

    public static boolean recognises(String head) {
        // slurmdbd.conf shares some keys, and gives them other meanings.
        boolean own = Patterns.opensLine(OWN, head) && !Patterns.found("(?im)^DbdHost=", head);
        return own || (Patterns.opensLine(PARTS, head) && !Listings.recognises(head));
    }

    public static void read(List<Source> files, Listings listings, Notes warnings, Notes notModelled) {
        SlurmConf conf = new SlurmConf(listings, warnings, notModelled);
        Includes includes = new Includes(files, warnings, () -> conf.settings.getOrDefault("ClusterName", ""));
        // A file that no other includes comes first, so that its defaults reach them.
        List<String> heads = files.stream().map(Source::head).toList();
        files.stream()
                .sorted(Comparator.comparing(
                        file -> heads.stream().anyMatch(head -> Includes.names(head, file.name()))))
                .forEach(file -> includes.forEachLine(file, conf::take));
        conf.nodes.forEach(line -> line.at().run(() -> conf.nodes(line)));
        conf.partitions.forEach(conf::partition);
        conf.gpus.values().forEach(node -> listings.add(Stanza.Kind.NODE, node));
    }

    private void take(ConfLine line) {
        if (line.has("Name") && !line.has("NodeSet")) {
            gres(line);
        } else if (line.text("NodeName").equalsIgnoreCase("DEFAULT")) {
            nodeDefaults.putAll(line.values());
        } else if (line.has("NodeName") && !line.has("AutoDetect")) {
            ConfLine whole = over(nodeDefaults, line);
            nodes.add(whole);
            for (String feature : SlurmValues.list(whole.text("Features", "Feature"))) {
                hostsByFeature
                        .computeIfAbsent(feature, any -> new ArrayList<>())
                        .add(line.text("NodeName"));
            }
        } else if (line.text("PartitionName").equalsIgnoreCase("DEFAULT")) {
            partitionDefaults.putAll(line.values());
        } else if (line.has("PartitionName")) {
            partitions.add(over(partitionDefaults, line));
        } else if (line.has("NodeSet")) {
            List<String> featured = hostsByFeature.getOrDefault(line.text("Feature"), List.of());
            nodeSets.put(line.text("NodeSet"), line.text("Nodes") + "," + String.join(",", featured));
        } else if (line.has("DownNodes")) {
            warnings.add(
                    "The DownNodes of slurm.conf are taken to be up; 'scontrol show nodes' has their state",
                    line.text("DownNodes"));
        } else if (!line.has("AutoDetect", "FrontendName")) {
            settings.putAll(line.values());
            line.values().forEach((key, value) -> listings.configure(key, new Listings.ConfigLine(line.at(), value)));
            SlurmValues.licences(line.text("Licenses"))
                    .forEach((name, total) -> add(Stanza.Kind.LICENCE, name, line, Map.of("Total", total.toString())));
        }
    }

    private static ConfLine over(Map<String, String> defaults, ConfLine line) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(defaults);
        values.putAll(line.values());
        return new ConfLine(line.at(), values, line.raw());
    }

    private void add(Stanza.Kind kind, String name, ConfLine line, Map<String, String> fields) {
        listings.add(kind, name, line.at(), Stanza.Origin.CONFIGURATION, fields);
    }

    private static Map<String, String> fields(ConfLine line, String keys) {
        return Stream.of(keys.split(" ", -1))
                .filter(line::has)
                .collect(Collectors.toMap(key -> key, line::text, (first, second) -> first, HashMap::new));
    }

    /** The keys that no reader asks for, which go with the record so that its table can answer for them. */
    private static Map<String, String> beyond(ConfLine line, FieldTable table) {
        return line.values().keySet().stream()
                .filter(key -> !table.models(key))
                .collect(Collectors.toMap(key -> key, line::text));
    }

    private void nodes(ConfLine line) {
        Map<String, String> node = fields(line, "RealMemory MemSpecLimit Gres Weight TmpDisk Reason SuspendTime");
        node.putAll(beyond(line, MachineFields.NODE));
        ConfCpus cpus = ConfCpus.of(line);
        node.putAll(cpus.fields(
                line, settings.getOrDefault("SchedulerParameters", "").contains("spec_cores_first")));
        if (line.has("CPUs", "Procs") && SlurmValues.count(line.text("CPUs", "Procs")) != cpus.cpus()) {
            warnings.add(
                    "As in Slurm, CPUs that match neither a node's sockets, its cores nor its threads are reset to the last, on",
                    line.text("NodeName"));
        }
        node.put("Features", line.text("Features", "Feature"));
        String state = line.text("State");
        node.put(
                "State",
                state.matches("(?i)DOWN|DRAIN|FAIL|FAILING|FUTURE")
                        ? state
                        : state.equalsIgnoreCase("CLOUD") ? "IDLE+CLOUD+POWERED_DOWN" : "IDLE");
        for (String name : HostList.expand(line.text("NodeName"))) {
            List<ConfLine> wired = wiredDevices.getOrDefault(name, List.of());
            Map<String, String> own = node;
            if (!wired.isEmpty() && line.has("Gres")) {
                own = new HashMap<>(node);
                own.put(
                        "Gres",
                        SlurmValues.list(line.text("Gres")).stream()
                                .map(item -> item + sockets(item, wired, cpus))
                                .collect(Collectors.joining(",")));
            }
            add(Stanza.Kind.NODE, name, line, own);
        }
    }

    /** Such as {@code (S:0,1)}, or empty for a resource that is wired to no cores. */
    private static String sockets(String item, List<ConfLine> wired, ConfCpus cpus) {
        IntStream sockets = wired.stream()
                .filter(device -> describes(device, item))
                .flatMapToInt(device -> device.at().check(() -> cpus.socketsOf(device.text("Cores"))));
        String listed = sockets.distinct().sorted().mapToObj(Integer::toString).collect(Collectors.joining(","));
        return listed.isEmpty() ? "" : "(S:" + listed + ")";
    }

    private static boolean describes(ConfLine device, String item) {
        return SlurmValues.gres(item).stream()
                .anyMatch(gres -> gres.name().equalsIgnoreCase(device.text("Name"))
                        && (gres.type().isEmpty() || gres.type().equalsIgnoreCase(device.text("Type"))));
    }

    private void partition(ConfLine line) {
        Map<String, String> partition = fields(
                line,
                "MaxTime MaxNodes MinNodes Priority PriorityTier PriorityJobFactor QoS TRESBillingWeights MaxCPUsPerNode GraceTime");
        partition.putAll(fields(line, "AllowAccounts DenyAccounts AllowQos DenyQos AllowGroups DefaultTime"));
        partition.putAll(
                fields(line, "DefMemPerCPU DefMemPerNode MaxMemPerCPU MaxMemPerNode DefCpuPerGPU DefMemPerGPU"));
        partition.putAll(fields(line, "SuspendTime OverTimeLimit"));
        fields(line, "Default State OverSubscribe Shared PreemptMode LLN Exclusive ExclusiveUser ReqResv")
                .forEach((key, value) -> partition.put(key, value.toUpperCase(Locale.ROOT)));
        beyond(line, MachineFields.PARTITION).forEach(partition::putIfAbsent);
        partition.computeIfPresent("MaxNodes", (key, most) -> most.toUpperCase(Locale.ROOT));
        partition.replace("MaxNodes", "INFINITE", "UNLIMITED");
        Stream<String> terms = Stream.of(line.text("Nodes").split(",", -1));
        partition.put(
                "Nodes", terms.map(term -> nodeSets.getOrDefault(term, term)).collect(Collectors.joining(",")));
        add(Stanza.Kind.PARTITION, line.text("PartitionName"), line, partition);
    }

    /** A line with no NodeName is of whichever node the file lies on, and so tells nothing here. */
    private void gres(ConfLine line) {
        ConfFields.GRES.report(line.values(), notModelled, Notes.Reach.CLUSTER, "");
        if (!line.has("NodeName")) {
            warnings.add(
                    "Lines of gres.conf that are not of named nodes are skipped",
                    line.at().toString());
            return;
        }
        String gres =
                line.text("Name").toLowerCase(Locale.ROOT) + ":" + (line.has("Type") ? line.text("Type") + ":" : "")
                        + (line.has("Count")
                                ? SlurmValues.amount(line.text("Count"))
                                : Math.max(1, HostList.expand(line.text("File")).size()));
        for (String name : HostList.expand(line.text("NodeName"))) {
            if (line.has("Cores")) {
                wiredDevices.computeIfAbsent(name, first -> new ArrayList<>()).add(line);
            }
            String all = gpus.containsKey(name) ? gpus.get(name).fields().text("Gres") + "," + gres : gres;
            gpus.put(name, Stanza.Kind.NODE.stanza(name, line.at(), Stanza.Origin.GRES, Map.of("Gres", all)));
        }
    }
}
