package org.slipway.model.io.pbs;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.pbspro.FairShareSettings;
import org.slipway.model.schedulers.pbspro.JobOrder;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.ResourceNames;
import org.slipway.model.schedulers.pbspro.RunLimits;
import org.slipway.model.schedulers.pbspro.SortKeys;

/** Makes a policy of the settings of PBS's server, queues and scheduler, and marks what is left over. */
final class ProSettings {
    private static final Map<String, Setting<?>> ATTRIBUTES = Map.of(
            "backfill_depth",
            Settings.DEPTH,
            "job_sort_formula",
            PbsProSettings.FORMULA,
            "opt_backfill_fuzzy",
            PbsProSettings.FUZZY,
            "do_not_span_psets",
            PbsProSettings.NO_SPANNING,
            "preempt_queue_prio",
            PbsProSettings.EXPRESS,
            "node_group_key",
            PbsProSettings.SET_KEYS);
    private static final Map<String, Setting<?>> OPTIONS = Map.of(
            "strict_ordering",
            PbsProSettings.STRICT,
            "by_queue",
            PbsProSettings.BY_QUEUE,
            "backfill",
            Settings.BACKFILL,
            "fair_share",
            FairShareSettings.ON,
            "fairshare_entity",
            FairShareSettings.ENTITY,
            "fairshare_usage_res",
            FairShareSettings.USAGE,
            "fairshare_decay_time",
            FairShareSettings.DECAY_TIME,
            "fairshare_decay_factor",
            FairShareSettings.DECAY_FACTOR);
    private static final Pattern OPTION_VALUE = Pattern.compile("\\s*(?:\"([^\"]*)\"|(\\S*))\\s*(\\S*).*");

    /** The standard ones are limits. */
    private static final Pattern SERVER_RESOURCE =
            Pattern.compile("resources_available\\.(?!(?:ncpus|mem|ngpus)$)([\\w-]+)");

    private final Notes marks;
    private final Map<String, Integer> pools = new TreeMap<>();
    /** In the server's order. */
    private final Map<String, Integer> priorities = new LinkedHashMap<>();

    private final Map<String, List<String>> sortKeys = new HashMap<>();
    private final Map<String, String> peak = new TreeMap<>();
    private final Map<String, String> offPeak = new TreeMap<>();
    private Policy policy = Policy.of(PbsPro.PRESET);
    private Set<String> checked = Set.of();
    private String defaultQueue = "";
    private boolean serverListed;
    private boolean schedulerListed;
    private boolean configured;
    private boolean grouped;
    private boolean preemptive = true;

    ProSettings(Notes marks) {
        this.marks = marks;
    }

    void server(String name, String value) {
        serverListed = true;
        ProFields.of(name, ProFields.SERVER, PbsServerFields.SERVER)
                .report(name, value, marks, Notes.Reach.CLUSTER, "");
        grouped |= name.equals("node_group_enable") && value.equalsIgnoreCase("true");
        defaultQueue = name.equals("default_queue") ? value : defaultQueue;
        Matcher pool = SERVER_RESOURCE.matcher(name);
        if (pool.matches() && value.matches("\\d{1,9}")) {
            pools.put(pool.group(1), Integer.valueOf(value));
        } else {
            limit("", name, value);
        }
        set(ATTRIBUTES.get(name), name, value);
    }

    void scheduler(String name, String value) {
        schedulerListed = true;
        ProFields.of(name, ProFields.SCHEDULER, PbsServerFields.SCHEDULER)
                .report(name, value, marks, Notes.Reach.CLUSTER, "");
        set(ATTRIBUTES.get(name), name, value);
    }

    void queue(String queue, String name, String value) {
        ProFields.of(name, ProFields.QUEUE, PbsServerFields.QUEUE)
                .report(name, value, marks, Notes.Reach.PARTITION, queue);
        priorities.putIfAbsent(queue, 0);
        if (name.equalsIgnoreCase("Priority")) {
            priorities.put(queue, Attributes.signed(value));
        }
        if (name.equals("backfill_depth")) {
            policy = policy.with(PbsProSettings.QUEUE_DEPTHS.is(
                    policy.get(PbsProSettings.QUEUE_DEPTHS).with(queue, value)));
        }
        // What a reservation's queue has is what its vnodes have.
        if (!queue.matches("[RSM]\\d+")) {
            limit(queue, name, value);
        }
    }

    /** A line of {@code sched_config}, whose value may be followed by the time of day that it is for. */
    void option(String name, String rest) {
        Matcher parts = OPTION_VALUE.matcher(rest);
        if (!parts.matches()) {
            return;
        }
        String value = requireNonNullElse(parts.group(1), parts.group(2)).strip();
        String period = parts.group(3).toLowerCase(Locale.ROOT);
        if (!configured) {
            configured = true;
            policy = policy.with(PbsProSettings.STRICT.is(false));
        }
        ProFields.of(name, ProFields.SCHED_CONFIG, PbsServerFields.SCHED_CONFIG)
                .report(name, value, marks, Notes.Reach.CLUSTER, "");
        if (period.equals("non_prime") || period.equals("none")) {
            offPeak.put(name, period.equals("none") ? "" : value);
            return;
        }
        if (period.equals("prime")) {
            peak.put(name, value);
        }
        switch (name) {
            case "resources" -> checked = Set.copyOf(List.of(StringUtils.split(value, ", \t")));
            case "preemptive_sched" -> preemptive = value.matches("(?i)true|yes|on|1");
            case "job_sort_key", "node_sort_key" -> sortKey(name, value);
            default -> set(OPTIONS.get(name), name, value);
        }
    }

    private void sortKey(String option, String value) {
        List<String> own = sortKeys.computeIfAbsent(option, any -> new ArrayList<>());
        if (SortKeys.isKey(value)) {
            own.add(value);
        } else {
            marks.addForAll(option + " on " + value + " (this key is left out)");
        }
    }

    private void limit(String queue, String name, String value) {
        if (!LimitAttributes.isLimit(name)) {
            return;
        }
        for (Optional<RunLimits.Entry> entry : LimitAttributes.entries(queue, name, value)) {
            entry.ifPresentOrElse(
                    one -> policy = policy.with(PbsProSettings.LIMITS.is(
                            policy.get(PbsProSettings.LIMITS).with(one))),
                    () -> marks.add(
                            name
                                    + " of a project, or of another resource than ncpus, mem and ngpus (no job waits for this limit)",
                            queue.isEmpty() ? Notes.Reach.CLUSTER : Notes.Reach.PARTITION,
                            queue));
        }
    }

    /** PBS has taken the value, so one that Slipway cannot is no fault of the file. */
    private void set(@Nullable Setting<?> setting, String name, String value) {
        try {
            policy = setting == null ? policy : policy.with(setting.parse(name, value));
        } catch (BadInputException e) {
            marks.addForAll("A value of " + name + " that Slipway cannot follow (it is taken to be unset)");
        }
    }

    /** Once all files are read. */
    Policy finish(Cluster cluster) {
        sortKeys.forEach((option, keys) -> set(
                option.startsWith("job") ? PbsProSettings.JOB_KEYS : PbsProSettings.NODE_KEYS,
                option,
                String.join(",", keys)));
        if (!grouped) {
            policy = policy.with(PbsProSettings.SET_KEYS.is("none"));
        }
        if (!preemptive) {
            policy = policy.with(PbsProSettings.EXPRESS.is(Settings.UNLIMITED));
        }
        if (!licences().isEmpty()) {
            policy = policy.with(Settings.PLAN_LICENCES.is(true));
        }
        markMissing();
        Stream.concat(peak.keySet().stream(), offPeak.keySet().stream())
                .filter(name -> !peak.getOrDefault(name, "").equalsIgnoreCase(offPeak.getOrDefault(name, "")))
                .forEach(name -> marks.addForAll(name + " by the time of day (it is always prime time)"));
        if (cluster.partitions().stream().anyMatch(queue -> queue.tier() >= policy.get(PbsProSettings.EXPRESS))) {
            marks.addForAll("Preemption by an express queue (its jobs come first, and no job is preempted)");
        }
        markUnknown(
                "job_sort_formula", policy.get(PbsProSettings.FORMULA).names().stream(), JobOrder.VARIABLES, cluster);
        markUnknown(
                "job_sort_key",
                policy.get(PbsProSettings.JOB_KEYS).keys().stream().map(SortKeys.Key::name),
                JobOrder.VARIABLES,
                cluster);
        markUnknown(
                "node_sort_key",
                policy.get(PbsProSettings.NODE_KEYS).keys().stream().map(SortKeys.Key::name),
                Set.of("sort_priority"),
                cluster);
        if (FairShareSettings.tracksUsage(policy)) {
            markUnknown(
                    "fairshare_usage_res",
                    policy.get(FairShareSettings.USAGE).names().stream(),
                    Set.of("cput", "walltime", "nodect"),
                    cluster);
        }
        return policy;
    }

    private void markMissing() {
        if (!configured) {
            marks.addForAll(
                    "The scheduler's options, for want of sched_config (strict_ordering is assumed, and otherwise its defaults)");
        }
        if (!serverListed) {
            marks.addForAll(
                    "The server's settings, for want of 'qstat -Bf' (one top job, and no formula, limits or placement sets)");
        }
        if (priorities.isEmpty()) {
            marks.addForAll("The queues' settings, for want of 'qstat -Qf' (equal priorities, and no limits)");
        }
        if (!schedulerListed) {
            marks.addForAll("The scheduler's attributes, for want of qmgr's 'list sched' (opt_backfill_fuzzy is low)");
        }
    }

    private void markUnknown(String where, Stream<String> names, Set<String> known, Cluster cluster) {
        names.forEach(name -> {
            if (name.equals("eligible_time")) {
                marks.addForAll(
                        "eligible_time in " + where + " (it is taken to be all the time that a job has waited)");
            } else if (!known.contains(name)
                    && ResourceNames.kind(name)
                            .filter(cluster.resources().kinds()::contains)
                            .isEmpty()) {
                marks.addForAll(name + " in " + where + " (it is taken to be 0)");
            }
        });
    }

    /** Those on the {@code resources:} line; empty if that is not known. */
    Set<String> checked() {
        return checked;
    }

    /** The resources of the server as a whole that the scheduler heeds, as licences. */
    Map<String, Integer> licences() {
        Map<String, Integer> heeded = new TreeMap<>(pools);
        heeded.keySet().removeIf(name -> !checked.isEmpty() && !checked.contains(name));
        return heeded;
    }

    /** Whether anything sorts or groups vnodes by a resource. */
    boolean arrangesBy(String resource) {
        return sortKeys.getOrDefault("node_sort_key", List.of()).stream()
                        .anyMatch(key -> StringUtils.split(key)[0].equals(resource))
                || groupsBy(resource);
    }

    boolean groupsBy(String resource) {
        return List.of(StringUtils.split(policy.get(PbsProSettings.SET_KEYS), ','))
                .contains(resource);
    }

    Map<String, Integer> priorities() {
        return priorities;
    }

    String defaultQueue() {
        return defaultQueue;
    }
}
