package org.slipway.model.io.slurm;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.io.slurm.conf.Includes;
import org.slipway.model.io.slurm.conf.SlurmConf;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.slurm.snapshot.Completion;
import org.slipway.model.io.slurm.snapshot.SlurmMachine;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;

/** Reads a {@code slurm.conf} as the site's controller would, and compares it with the site. */
final class SlurmConfDiff {
    private static final Pattern MAIN = Pattern.compile(
            "(?im)^\\h*(SlurmctldHost|ControlMachine|ClusterName|SchedulerType|SchedulerParameters|SelectType|PriorityType)\\h*=");
    /** These are measured, or come from the partitions' lines or from other files. */
    private static final Set<Setting<?>> FROM_ELSEWHERE = Set.of(
            SlurmSettings.SLURM_VERSION,
            SlurmSettings.TEST_COST,
            TimerSettings.DRAW,
            TimerSettings.PASS_MILLIS,
            PlacementSettings.TOPOLOGY,
            PlacementSettings.LAYOUT,
            MultifactorSettings.CORE_BILLING,
            MultifactorSettings.MEMORY_BILLING,
            MultifactorSettings.GPU_BILLING);

    private static final String NOT_MODELLED = "it is not modelled";

    private final Input site;
    private final Listings listings = new Listings();
    private final Notes warnings = new Notes();
    private final Notes notModelled = new Notes();
    private final Differences found;

    SlurmConfDiff(Input site, List<Source> files) {
        this.site = site;
        found = new Differences(site);
        SlurmConf.read(files, listings, warnings, notModelled);
    }

    /** As opposed to {@code gres.conf}, or a file of nodes that another includes. */
    static boolean isMain(Source file) {
        return MAIN.matcher(file.head()).find();
    }

    Differences differences() {
        List<String> missing = warnings.list().stream()
                .filter(line -> line.startsWith(Includes.MISSING))
                .toList();
        missing.forEach(line -> found.leaveOut(line, "nothing is taken to be removed"));
        listings.sawVersion(site.observations().version(), "");
        SlurmConfig config = new SlurmConfig(listings, warnings, notModelled);
        if (!listings.config().isEmpty()) {
            compareSettings(config, missing.isEmpty());
        }
        compareMachine(config, missing.isEmpty());
        // What is missing from the file alone says nothing of the site.
        found.addRemarks(notModelled.list().stream()
                .filter(remark -> !remark.contains("for want of"))
                .toList());
        compareKeys(config);
        compareLists(config);
        warnings.list().stream()
                .filter(line -> line.endsWith(SlurmConfig.FALLBACK))
                .forEach(line -> found.leaveOut(line, "check this value"));
        return found;
    }

    private void compareSettings(SlurmConfig config, boolean whole) {
        Accounting accounting = site.snapshot().accounting();
        Policy plain = config.policy(
                !accounting.associations().isEmpty(), !accounting.qualities().isEmpty(), List.of());
        Policy read = site.snapshot().policy().get(TimerSettings.DRAW) > 0 ? config.timed(plain) : plain;
        Policy usual = Policy.of(Slurm.PRESET);
        // With no accounts or QOS in the input, their enforcement was only assumed, and moves no job.
        boolean anyLimits =
                !accounting.associations().isEmpty() || !accounting.qualities().isEmpty();
        found.addSettings(
                read,
                setting -> !FROM_ELSEWHERE.contains(setting)
                        && !isAssumption(setting)
                        && (anyLimits || !setting.equals(Settings.ENFORCE_LIMITS))
                        && (whole || !read.get(setting).equals(usual.get(setting))));
    }

    private static boolean isAssumption(Setting<?> setting) {
        return setting.equals(Settings.USAGE)
                || (WorkloadSettings.OF_WHOLE_RUN.contains(setting)
                        && !setting.equals(WorkloadSettings.DEFAULT_MEMORY));
    }

    private void compareMachine(SlurmConfig config, boolean whole) {
        Cluster present = site.snapshot().cluster();
        if (present.torus() != null || !listings.has(Stanza.Kind.NODE)) {
            if (listings.has(Stanza.Kind.PARTITION)) {
                found.leaveOut(
                        "The nodes and partitions",
                        present.torus() != null ? "those of a torus are not compared" : "the file defines no nodes");
            }
            return;
        }
        listings.merge();
        new Completion(listings, warnings).records();
        listings.replace(
                Stanza.Kind.NODE,
                node -> Stream.of(node.over(List.of(Map.of("RealMemory", "1", "CPUTot", "1", "State", "IDLE")))));
        // The controller shows each partition with the cluster's mode, unless it has its own.
        Map<String, String> mode = Map.of(
                "PreemptMode",
                StringUtils.defaultIfEmpty(config.text("PreemptMode").toUpperCase(Locale.ROOT), "OFF"));
        listings.replace(
                Stanza.Kind.PARTITION,
                one -> Stream.of(present.partition(one.name())
                        .filter(old -> old.yielding().mode() != Yielding.Mode.USUAL)
                        .map(old -> one.over(List.of(mode)))
                        .orElse(one)));
        Cluster file = new SlurmMachine(listings, config, warnings, notModelled).cluster(present.name());
        new MachineDiff(present, file, found)
                .compare(listings.has(Stanza.Kind.PARTITION) ? file.partitions() : List.of(), whole);
        listings.of(Stanza.Kind.PARTITION)
                .filter(one -> one.text("Default").equals("YES"))
                .map(one -> one.text("PartitionName"))
                .reduce((earlier, later) -> later)
                .filter(name -> !name.equals(
                        found.reached().cluster().partitions().get(0).name()))
                .ifPresent(name -> found.add(new PartitionEdit.MakeDefault(name)));
    }

    /** A number beside a word may mean the same, as 1 and Yes do. */
    private void compareKeys(SlurmConfig config) {
        Map<String, String> before = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        before.putAll(site.observations().otherKeys());
        config.otherKeys().forEach((key, value) -> {
            String old = before.getOrDefault(key, value);
            if (!old.equalsIgnoreCase(value)
                    && StringUtils.isNumeric(old) == StringUtils.isNumeric(value)
                    && !found.mentions(key)) {
                found.leaveOut(key + "=" + value, "it was " + old + "; " + NOT_MODELLED);
            }
        });
    }

    private void compareLists(SlurmConfig config) {
        if (listings.config().isEmpty()) {
            return;
        }
        List<String> before = SlurmValues.list(site.observations().parameters().toLowerCase(Locale.ROOT));
        List<String> after = SlurmValues.list(config.parameters().toLowerCase(Locale.ROOT));
        for (String item : Stream.concat(after.stream(), before.stream()).toList()) {
            String name = item.replaceFirst("=.*", "");
            if (before.contains(item) != after.contains(item)
                    && !ParameterFields.SCHEDULER.models(name)
                    && !found.mentions(name)) {
                found.leaveOut(after.contains(item) ? item : "Taking out " + item, NOT_MODELLED);
            }
        }
    }
}
