package org.slipway.model.io.maui;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.evidence.Assembler;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Throttle;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.Maui;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.workload.AdvanceReservation;

/** Applies {@code maui.cfg} or {@code moab.cfg} to a machine, and lists what in it is not modelled. */
final class MauiConfig implements Assembler.Configuration {
    private static final Pattern SIGNS = Pattern.compile(
            "(?i)(?<!\\S)((RM|SCHED|USER|GROUP|ACCOUNT|QOS|CLASS|NODE|SR)CFG\\[|(RMPOLLINTERVAL|BACKFILLPOLICY|SERVERHOST|SERVERMODE|NODEALLOCATIONPOLICY|RESERVATIONPOLICY|RESERVATIONDEPTH|QUEUETIMEWEIGHT)\\s+[^\\s=])");

    /** These name hosts, files and people, or pace the daemon, and move no job in the plan. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(SERVER|ADMIN|LOG|SIM|STAT|CHECKPOINT|TOOLS|CLIENT|MAIL|NOTIFICATION|RM(HOST|PORT|TYPE|SERVER|POLLINTERVAL|CFG|TIMEOUT)|SCHEDCFG|RESDEPTH|ENFORCERESOURCELIMITS|ENABLEMULTI|ENABLENEGJOBPRIORITY|USEDATABASE|DISPLAY).*");

    private static final Map<String, NodeOrder> NODE_ORDERS = Names.pairs(
            "FIRSTAVAILABLE=FIRST LASTAVAILABLE=TIGHTEST MINRESOURCE=SMALLEST PRIORITY=FORMULA CONTIGUOUS=NEIGHBOURS",
            NodeOrder::valueOf);

    private final List<Parameter> parameters = new ArrayList<>();
    private final Notes notModelled;
    private Policy policy = Policy.of(Maui.PRESET);
    private boolean exactNodes;

    MauiConfig(Notes notModelled) {
        this.notModelled = notModelled;
    }

    static boolean recognises(String head) {
        return SIGNS.matcher(head).find();
    }

    void read(Report report) {
        List<Parameter> own = Parameter.read(report);
        parameters.addAll(own);
        own.stream()
                .filter(parameter -> !parameter.name().matches("(USER|GROUP|ACCOUNT|QOS|CLASS|NODE|SR)CFG")
                        && !HARMLESS.matcher(parameter.name()).matches())
                .forEach(parameter -> parameter.checked(() -> apply(parameter)));
    }

    boolean present() {
        return !parameters.isEmpty();
    }

    @Override
    public boolean exactNodes() {
        return exactNodes || !present();
    }

    private void set(Setting.Value<?> value) {
        policy = policy.with(value);
    }

    private void apply(Parameter parameter) {
        String value = parameter.value().toUpperCase(Locale.ROOT);
        switch (parameter.name() + " " + value) {
            case "BACKFILLPOLICY NONE", "BACKFILLPOLICY OFF" -> set(Settings.BACKFILL.is(false));
            case "RESERVATIONPOLICY HIGHEST" -> set(Settings.KEEP_PROMISES.is(true));
            case "RESERVATIONPOLICY NEVER" -> set(Settings.DEPTH.is(0L));
            case "NODEACCESSPOLICY SINGLEJOB" -> set(Settings.SHARE_NODES.is(false));
            case "JOBNODEMATCHPOLICY EXACTNODE" -> exactNodes = true;
            case "BACKFILLPOLICY ON",
                    "RESERVATIONPOLICY CURRENTHIGHEST",
                    "NODEACCESSPOLICY SHARED",
                    "BACKFILLMETRIC PROCS",
                    "REJECTNEGPRIOJOBS FALSE",
                    "FSPOLICY [NONE]",
                    "FSPOLICY NONE" -> {}
            default ->
                applyByName(parameter.name().replace("SERVICE", "SERV").replace("XFWEIGHT", "XFACTORWEIGHT"), value);
        }
    }

    private void applyByName(String name, String value) {
        Optional<Setting<?>> setting = Catalogue.SETTINGS.stream()
                .filter(one -> one.aliases().contains(new Setting.Alias(Setting.Dialect.MAUI, name, 1)))
                .findFirst();
        if (name.equals("NODEALLOCATIONPOLICY") && NODE_ORDERS.containsKey(value)) {
            set(Settings.NODE_ORDER.is(NODE_ORDERS.get(value)));
        } else if (name.equals("FSPOLICY")) {
            set(MauiSettings.SHARES.is(true));
        } else if (name.equals("FSDECAY")) {
            boolean fraction = value.matches("\\d?\\.?\\d+");
            String percent = fraction ? Long.toString(Math.round(100 * Double.parseDouble(value))) : value;
            set(MauiSettings.SHARE_DECAY.parse(name, percent));
        } else if (setting.isPresent()
                && !value.matches("GREEDY|PREEMPT")
                && !(name.equals("RESERVATIONDEPTH") && policy.get(Settings.DEPTH) == 0)) {
            set(setting.get().parse(name, value.contains(":") ? Long.toString(Dates.span(value)) : value));
        } else if (!(name.endsWith("WEIGHT") && value.equals("0")) && !name.equals("RESERVATIONDEPTH")) {
            notModelled.add("Maui's parameters", name + " " + value);
        }
    }

    /** The statements of one name by their index. Several lines may add to one. */
    private Map<String, Parameter> merged(String name) {
        Map<String, Parameter> byIndex = new LinkedHashMap<>();
        for (Parameter one : parameters) {
            if (one.name().equals(name)) {
                Parameter blank =
                        new Parameter(one.report(), one.offset(), name, one.index(), "", new LinkedHashMap<>());
                byIndex.computeIfAbsent(one.index(), index -> blank)
                        .attributes()
                        .putAll(one.attributes());
            }
        }
        return byIndex;
    }

    @Override
    public Policy policy() {
        return policy;
    }

    /** Adds the nodes' priorities, the credentials and the standing reservations. */
    @Override
    public Snapshot complete(Snapshot empty) {
        Cluster cluster = withNodes(empty.cluster());
        List<Credential> credentials = new ArrayList<>();
        for (Credential.Kind kind : Credential.Kind.values()) {
            merged(kind + "CFG")
                    .values()
                    .forEach(parameter -> parameter.checked(() -> credentials.add(credential(kind, parameter))));
        }
        List<AdvanceReservation> reservations = new ArrayList<>();
        StandingReservations standing = new StandingReservations(cluster, empty.now(), notModelled);
        Map<String, Parameter> configured = merged("SRCFG");
        configured.values().forEach(parameter -> parameter.checked(() -> reservations.addAll(standing.of(parameter))));
        // A list of reservations shows the next few of a standing one, as NAME.0.0.
        empty.reservations().stream()
                .filter(one -> !configured.containsKey(one.name().replaceFirst("(\\.\\d+)+$", "")))
                .forEach(reservations::add);
        Accounting accounting = new Accounting(List.of(), List.of(), credentials);
        return Snapshot.of(cluster, policy, empty.now(), empty.timeBase())
                .withReservations(reservations)
                .withAccounting(accounting);
    }

    private Cluster withNodes(Cluster listed) {
        Map<String, Parameter> configured = merged("NODECFG");
        Map<String, Integer> weights = new HashMap<>();
        configured.forEach((host, parameter) ->
                parameter.checked(() -> parameter.attributes().forEach((key, value) -> {
                    if (key.equals("PRIORITY")) {
                        weights.put(host, (int) -number(value));
                    } else if (key.equals("PRIORITYF")
                            && host.equals(Credential.DEFAULT)
                            && !value.matches("(?i).*(SPEED|PREF|LOAD|USAGE|SWAP|ADISK|RESAFFINITY).*")) {
                        set(MauiSettings.FORMULA.parse(key, value));
                    } else {
                        notModelled.add("NODECFG " + key + "=" + value, host);
                    }
                })));
        int usual = weights.getOrDefault(Credential.DEFAULT, 0);
        NodeSet weighed = policy.get(Settings.NODE_ORDER) == NodeOrder.FORMULA ? listed.all() : NodeSet.EMPTY;
        return listed.withNodes(weighed, node -> node.withWeight(weights.getOrDefault(node.name(), usual)));
    }

    private static long number(String text) {
        if (!text.matches("-?\\d{1,9}")) {
            throw new BadInputException("'" + text + "' is not a whole number");
        }
        return Long.parseLong(text);
    }

    private Credential credential(Credential.Kind kind, Parameter parameter) {
        List<Throttle> throttles = new ArrayList<>();
        Map<String, String> given = parameter.attributes();
        given.forEach((key, value) -> {
            Throttle.Kind throttle = EnumUtils.getEnum(Throttle.Kind.class, key.replace("[USER]", "PERUSER"));
            if (throttle != null) {
                throttles.add(Throttle.parse(throttle, value));
            } else if (!key.matches("PRIORITY|FSTARGET")) {
                notModelled.add(parameter.name() + " " + key, parameter.index());
            }
        });
        long priority = number(given.getOrDefault("PRIORITY", "0"));
        Credential.Target target =
                given.containsKey("FSTARGET") ? Credential.Target.parse(given.get("FSTARGET")) : null;
        return new Credential(kind, parameter.index(), priority, target, 0, throttles);
    }
}
