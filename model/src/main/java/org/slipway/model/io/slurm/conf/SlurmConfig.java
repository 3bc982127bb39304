package org.slipway.model.io.slurm.conf;

import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Network;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Listings.ConfigLine;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;

/** Makes a policy of {@code scontrol show config}, and lists what in it is not modelled. */
public final class SlurmConfig {
    /** These tune the controller's locking, logging or submission checks, and move no job in the plan. */
    private static final Set<String> HARMLESS = Names.of("""
            bf_continue bf_yield_interval bf_yield_sleep bf_yield_rpc_cnt max_rpc_cnt max_script_size max_array_tasks
            max_depend_depth max_submit_line_size kill_invalid_depend nohold_on_prolog_fail enable_user_top
            disable_user_top salloc_wait_nodes sbatch_wait_nodes no_env_cache requeue_setup_env_fail
            build_queue_timeout sched_min_interval batch_sched_delay""");

    private static final Set<String> MULTIFACTOR = Names.of("""
            PriorityWeightAge PriorityWeightJobSize PriorityWeightPartition PriorityFavorSmall PriorityMaxAge
            PriorityWeightFairShare PriorityWeightQOS PriorityWeightAssoc PriorityDecayHalfLife PriorityCalcPeriod
            FairShareDampeningFactor""");

    private static final Predicate<String> UNSET = Pattern.compile(
                    "(?i)|\\(null\\)|0|0 min|00:00:00|none|off|infinite|topology/(none|default|flat)")
            .asMatchPredicate();
    private static final Map<String, String> UNMODELLED = new TreeMap<>(Map.ofEntries(
            Map.entry("TopologyParam", "it is taken to be unset"),
            Map.entry("SuspendTime", "powered-down nodes are taken to start jobs at once"),
            Map.entry("PreemptExemptTime", "jobs can be preempted as soon as they start"),
            Map.entry("PrioritySiteFactorPlugin", "observed priorities are kept"),
            Map.entry("NodeFeaturesPlugins", "no node is rebooted to change its features")));

    private final Map<String, ConfigLine> lines;
    private final Listings listings;
    private final Notes warnings;
    private final Notes notModelled;
    private Policy policy = Policy.of(Slurm.PRESET);

    public SlurmConfig(Listings listings, Notes warnings, Notes notModelled) {
        this.listings = listings;
        lines = listings.config();
        this.warnings = warnings;
        this.notModelled = notModelled;
    }

    public String clusterName(String fallback) {
        String name = value("ClusterName").isEmpty() ? listings.clusterName() : value("ClusterName");
        return name.isEmpty() ? fallback : name;
    }

    public String version() {
        return value("SLURM_VERSION").isEmpty() ? listings.version() : value("SLURM_VERSION");
    }

    public String parameters() {
        return value("SchedulerParameters");
    }

    public boolean isBlueGene() {
        return value("SelectType").endsWith("bluegene");
    }

    public String topologyPlugin() {
        return value("TopologyPlugin");
    }

    /** A topology that the configuration's plugin does not use still gives the racks. */
    public Policy withTopology(Policy read, Network network) {
        boolean used = !network.units().isEmpty()
                && (lines.isEmpty() || topologyPlugin().endsWith(network.ofBlocks() ? "block" : "tree"));
        if (!used && !UNSET.test(topologyPlugin())) {
            notModelled.add("TopologyPlugin=" + topologyPlugin()
                    + (topologyPlugin().matches(".*(tree|block)") ? ", for want of 'scontrol show topology'" : "")
                    + " (jobs are placed without regard to it)");
        }
        if (used && !read.get(Settings.SHARE_NODES)) {
            notModelled.add("The pick of select/linear among switches (that of cons_tres is used)");
        }
        if (used && network.ofBlocks() && read.get(SlurmSettings.SLURM_VERSION).compareTo(SlurmVersion.V26_05) < 0) {
            notModelled.add(
                    "The --segment of jobs, which this Slurm may not print (those that show none are taken to have none)");
        }
        return read.with(PlacementSettings.TOPOLOGY.is(used || network.units().isEmpty()));
    }

    /** Whether a job is given every hardware thread of the cores that it touches. */
    public boolean allocatesCores() {
        return value("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("CR_CORE");
    }

    /** The policy, given whether the capture has the tree of shares and the rules of preemption by QOS. */
    public Policy policy(boolean hasShares, boolean hasQosRules) {
        if (listings.version().matches("\\d{1,2}\\.\\d{1,2}\\..*")) {
            policy = policy.with(SlurmSettings.SLURM_VERSION.is(SlurmVersion.of(listings.version())));
        }
        if (lines.isEmpty()) {
            warnings.add("There is no output of 'scontrol show config', so the defaults of Slurm "
                    + policy.get(SlurmSettings.SLURM_VERSION) + " with shared nodes are assumed");
            return policy;
        }
        if (listings.configured()) {
            warnings.add("For want of 'scontrol show config', what slurm.conf leaves out has the defaults of Slurm "
                    + policy.get(SlurmSettings.SLURM_VERSION));
            Location assumed = new Location("slurm.conf", 1);
            String selects = value("SelectType").endsWith("linear") ? "" : "CR_Core_Memory";
            lines.putIfAbsent("PriorityType", new ConfigLine(assumed, "priority/multifactor"));
            lines.putIfAbsent("SelectTypeParameters", new ConfigLine(assumed, selects));
        } else if (!lines.containsKey("SLURM_VERSION")) {
            ConfigLine last = Collections.max(
                    lines.values(), Comparator.comparingLong(one -> one.at().line()));
            throw last.at().bad("the configuration ends without its SLURM_VERSION; the file may be cut off");
        }
        read("SLURM_VERSION", version -> SlurmSettings.SLURM_VERSION.is(SlurmVersion.of(version)));
        read("SchedulerType", type -> Settings.BACKFILL.is(type.endsWith("backfill")));
        read("SelectType", type -> Settings.SHARE_NODES.is(type.contains("cons_")));
        policy = policy.with(Settings.TRACK_MEMORY.is(
                value("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("MEMORY")));
        if (value("PriorityType").endsWith("multifactor")) {
            MULTIFACTOR.forEach(name -> read(name, text -> Catalogue.parse(name, text)));
            SlurmValues.list(value("PriorityWeightTRES")).forEach(this::tresWeight);
            SlurmValues.list(value("PriorityFlags")).forEach(this::priorityFlag);
        }
        policy = policy.with(
                Settings.ENFORCE_LIMITS.is(value("AccountingStorageEnforce").matches("(?i).*(limits|safe|all).*")));
        read("DefMemPerCPU", text -> Catalogue.parse("DefMemPerCPU", text.equals("UNLIMITED") ? "0" : text));
        read("OverTimeLimit", text -> Catalogue.parse("OverTimeLimit", text));
        preemption(hasQosRules);
        if (!hasShares && policy.get(MultifactorSettings.SHARE_WEIGHT) > 0) {
            notModelled.add(
                    "Fair share, for want of 'scontrol show assoc_mgr' or 'sshare -a -l -P' (observed priorities are kept)");
        }
        if (!listings.has(Stanza.Kind.ASSOCIATION)
                && (policy.get(Settings.ENFORCE_LIMITS)
                        || policy.get(MultifactorSettings.QOS_WEIGHT) > 0
                        || policy.get(MultifactorSettings.ASSOCIATION_WEIGHT) > 0)) {
            notModelled.add("The limits and priorities of QOS and associations, for want of 'scontrol show assoc_mgr'");
        }
        SlurmValues.list(value("SchedulerParameters")).forEach(this::schedulerParameter);
        noteUnmodelled();
        return policy;
    }

    private void tresWeight(String weight) {
        String[] parts = weight.split("=", 2);
        Setting<Long> setting = switch (parts[0].toLowerCase(Locale.ROOT)) {
            case "cpu" -> MultifactorSettings.CORE_WEIGHT;
            case "mem" -> MultifactorSettings.MEMORY_WEIGHT;
            case "gres/gpu" -> MultifactorSettings.GPU_WEIGHT;
            default -> null;
        };
        if (setting == null || parts.length < 2 || parts[1].startsWith("-")) {
            notModelled.add("PriorityWeightTRES (observed priorities are kept)", weight);
        } else {
            read("PriorityWeightTRES", all -> setting.is(SlurmValues.amount(parts[1])));
        }
    }

    private void priorityFlag(String flag) {
        if (flag.equals("NO_FAIR_TREE")) {
            policy = policy.with(MultifactorSettings.SHARE_ALGORITHM.is(FairShareAlgorithm.CLASSIC));
        } else if (!flag.equals("FAIR_TREE")) {
            notModelled.add("PriorityFlags (observed priorities are kept)", flag);
        }
    }

    /** Only preemption that frees the nodes is modelled. */
    private void preemption(boolean hasQosRules) {
        String mode = value("PreemptMode").toUpperCase(Locale.ROOT);
        boolean byQos = value("PreemptType").endsWith("qos");
        boolean freesNodes = mode.equals("REQUEUE") || mode.equals("CANCEL");
        if (freesNodes && byQos && !hasQosRules) {
            notModelled.add("Preemption by QOS, for want of 'sacctmgr -P show qos' (no job is preempted)");
        } else if (freesNodes && (byQos || value("PreemptType").endsWith("partition_prio"))) {
            policy = policy.with(Settings.PREEMPTION.is(Preemption.valueOf(mode)))
                    .with(Settings.PREEMPT_BY.is(byQos ? Preemption.By.QOS : Preemption.By.PARTITION));
        } else if (!mode.isEmpty() && !mode.equals("OFF")) {
            notModelled.add(
                    "PreemptType=" + value("PreemptType") + " with PreemptMode=" + mode + " (no job is preempted)");
        }
    }

    private void schedulerParameter(String parameter) {
        String[] parts = parameter.strip().split("=", 2);
        String name = parts[0].toLowerCase(Locale.ROOT);
        if (parameter.equals("bf_interval=-1")) {
            policy = policy.with(Settings.BACKFILL.is(false));
        } else if (Catalogue.find(name).isPresent()) {
            read("SchedulerParameters", all -> Catalogue.parse(name, parts.length > 1 ? parts[1] : "on"));
        } else if (!HARMLESS.contains(name)) {
            notModelled.add("SchedulerParameters", parameter);
        }
    }

    private void noteUnmodelled() {
        UNMODELLED.forEach((name, effect) -> {
            if (!UNSET.test(value(name))) {
                notModelled.add(name + "=" + value(name) + " (" + effect + ")");
            }
        });
        SlurmValues.list(value("SelectTypeParameters")).stream()
                .filter(flag -> flag.matches("(?i).*(SOCKET|LLN|PACK_NODES|ONE_TASK).*"))
                .forEach(flag -> notModelled.add("SelectTypeParameters", flag));
    }

    private String value(String name) {
        ConfigLine line = lines.get(name);
        return line == null || line.value().equals("(null)") ? "" : line.value();
    }

    private void read(String name, Function<String, Setting.Value<?>> parser) {
        ConfigLine line = lines.get(name);
        if (line != null && !value(name).isEmpty()) {
            try {
                policy = policy.with(BadInputException.parsing(() -> parser.apply(line.value())));
            } catch (BadInputException e) {
                // Slurm itself falls back to the default for a value that it cannot use.
                warnings.add(line.at() + ": " + e.getMessage() + "; the default is used");
            }
        }
    }
}
