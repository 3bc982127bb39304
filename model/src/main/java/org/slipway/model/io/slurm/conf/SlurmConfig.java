package org.slipway.model.io.slurm.conf;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Network;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Listings.ConfigLine;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.Location;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.time.Times;

/** Makes a policy of {@code scontrol show config}, and lists what in it is not modelled. */
public final class SlurmConfig {

    /** Ends the warning about a value that cannot be used. */
    public static final String FALLBACK = "; the default is used";

    private static final Pattern PLAIN_VALUE = Pattern.compile("(\\w+(?:/\\w+)?)(?: sec| min| usec)?");

    private final Map<String, ConfigLine> lines;
    private final Listings listings;
    private final Notes warnings;
    private final Notes notModelled;
    private final ConfigReading config;
    private Map<String, String> takenIn = Map.of();

    public SlurmConfig(Listings listings, Notes warnings, Notes notModelled) {
        this.listings = listings;
        lines = listings.config();
        this.warnings = warnings;
        this.notModelled = notModelled;
        config = new ConfigReading(lines, warnings, notModelled);
    }

    public String clusterName(String fallback) {
        String name = config.value("ClusterName").isEmpty() ? listings.clusterName() : config.value("ClusterName");
        return name.isEmpty() ? fallback : name;
    }

    public String version() {
        return config.value("SLURM_VERSION").isEmpty() ? listings.version() : config.value("SLURM_VERSION");
    }

    public String parameters() {
        return config.value("SchedulerParameters");
    }

    /** The keys that went into the {@link #policy}. */
    public Map<String, String> takenIn() {
        return takenIn;
    }

    /** Of the keys that are neither modelled nor reported, those with a value that {@code scontrol} and the file write alike. */
    public Map<String, String> otherKeys() {
        Map<String, String> others = new LinkedHashMap<>();
        long last = endOfMainSection();
        lines.forEach((key, line) -> {
            Matcher plain = PLAIN_VALUE.matcher(line.value());
            if (plain.matches()
                    && line.at().line() <= last
                    && !ConfFields.KEYS.models(key)
                    && ConfFields.KEYS.gaps().stream()
                            .noneMatch(gap -> gap.names().match(key))
                    && !key.matches("(?i).*(pass|_).*")) {
                others.put(key, plain.group(1));
            }
        });
        return others;
    }

    public boolean isBlueGene() {
        return config.value("SelectType").endsWith("bluegene");
    }

    public String topologyPlugin() {
        return config.value("TopologyPlugin");
    }

    /** A topology that the configuration's plugin does not use still gives the racks. */
    public Policy withTopology(Policy read, Network network) {
        boolean used = !network.units().isEmpty()
                && (lines.isEmpty() || topologyPlugin().endsWith(network.ofBlocks() ? "block" : "tree"));
        if (!used && !ConfigReading.UNSET.test(topologyPlugin())) {
            notModelled.addForAll("TopologyPlugin=" + topologyPlugin()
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

    public String text(String key) {
        return config.value(key);
    }

    /** {@link Times#FOREVER} if it is not set. */
    public long seconds(String key) {
        return secondsOrNever(config.value(key));
    }

    /** Reads {@code 600} or {@code 600 sec}. Anything else is one of Slurm's words for never. */
    public static long secondsOrNever(String text) {
        return text.matches("[1-9]\\d{0,8}( sec)?") ? Long.parseLong(text.split(" ", -1)[0]) : Times.FOREVER;
    }

    /** Whether {@code SelectTypeParameters} has a flag, alone or with {@code _MEMORY}. */
    public boolean selects(String flag) {
        return config.value("SelectTypeParameters").toUpperCase(Locale.ROOT).contains(flag);
    }

    /** Whether a job's MCS label keeps other labels off its nodes, given whether it asked for that. */
    public boolean keepsLabelsApart(boolean asked) {
        List<String> flags =
                List.of(config.value("MCSParameters").toLowerCase(Locale.ROOT).split("[,:]", -1));
        return flags.contains("select") || (asked && !flags.contains("noselect"));
    }

    /** The policy, given whether the capture has the tree of shares and the rules of preemption by QOS. */
    public Policy policy(boolean hasShares, boolean hasQosRules, List<SlurmTable> priorities) {
        if (listings.version().matches("\\d{1,2}\\.\\d{1,2}\\..*")) {
            config.set(SlurmSettings.SLURM_VERSION.is(SlurmVersion.of(listings.version())));
        }
        if (lines.isEmpty()) {
            warnings.add("There is no output of 'scontrol show config', so the defaults of Slurm "
                    + config.policy().get(SlurmSettings.SLURM_VERSION) + " with shared nodes are assumed");
            return config.policy();
        }
        if (listings.configured()) {
            warnings.add("For want of 'scontrol show config', what slurm.conf leaves out has the defaults of Slurm "
                    + config.policy().get(SlurmSettings.SLURM_VERSION));
            Location assumed = new Location("slurm.conf", 1);
            String selects = config.value("SelectType").endsWith("linear") ? "" : "CR_Core_Memory";
            lines.putIfAbsent("PriorityType", new ConfigLine(assumed, "priority/multifactor"));
            lines.putIfAbsent("SelectTypeParameters", new ConfigLine(assumed, selects));
        } else if (!lines.containsKey("SLURM_VERSION")) {
            ConfigLine last = Collections.max(
                    lines.values(), Comparator.comparingLong(one -> one.at().line()));
            throw last.at().bad("the configuration ends without its SLURM_VERSION; the file may be cut off");
        }
        config.read("SLURM_VERSION", version -> SlurmSettings.SLURM_VERSION.is(SlurmVersion.of(version)));
        config.read("SchedulerType", type -> Settings.BACKFILL.is(type.endsWith("backfill")));
        config.read("SelectType", type -> Settings.SHARE_NODES.is(type.contains("cons_")));
        config.set(Settings.TRACK_MEMORY.is(
                config.value("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("MEMORY")));
        config.read("DefMemPerCPU", text -> Catalogue.parse("DefMemPerCPU", text.equals("UNLIMITED") ? "0" : text));
        config.read("OverTimeLimit", text -> Catalogue.parse("OverTimeLimit", text));
        new PassConfig(config).read(hasQosRules);
        new PriorityConfig(config).read(hasShares, listings.has(Stanza.Kind.ASSOCIATION));

        if (!listings.configured()) {
            new UnscaledFactors(config).settle(priorities);
        }
        new NodeConfig(config).read();
        // An export must know these.
        Stream.of("ClusterName", "AccountingStorageTRES", "DefMemPerNode", "PreemptParameters")
                .forEach(config::value);
        takenIn = config.takenIn();
        config.report(endOfMainSection());
        return config.policy();
    }

    /** A {@link #policy} for the replay of a history, with the controller's timers. */
    public Policy timed(Policy policy) {
        return new PassConfig(config).timed(policy);
    }

    /** After its own keys, {@code scontrol show config} prints those of cgroups, MPI and other plugins. */
    private long endOfMainSection() {
        ConfigLine last = lines.getOrDefault("X11Parameters", lines.get("WaitTime"));
        return last == null || listings.configured()
                ? Long.MAX_VALUE
                : last.at().line();
    }
}
