package org.slipway.model.io.maui;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
        for (Parameter parameter : Parameter.read(report)) {
            parameters.add(parameter);
            String value = parameter.value().toUpperCase(Locale.ROOT);
            // Attributes may name hosts and people.
            MauiFields.PARAMETER.report(
                    parameter.name(),
                    parameter.attributes().isEmpty() ? value : null,
                    notModelled,
                    Notes.Reach.CLUSTER,
                    "");
            if (MauiFields.PARAMETER.models(parameter.name())) {
                parameter.checked(() -> apply(parameter, value));
            }
        }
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

    private void apply(Parameter parameter, String value) {
        switch (parameter.name()) {
            case "BACKFILLPOLICY" -> backfill(value);
            case "RESERVATIONPOLICY" -> {
                set(Settings.KEEP_PROMISES.is(value.equals("HIGHEST")));
                if (value.equals("NEVER")) {
                    set(Settings.DEPTH.is(0L));
                }
            }
            case "RESERVATIONDEPTH" -> {
                if (!parameter.index().matches("0?|DEFAULT")) {
                    notModelled.addForAll("A further RESERVATIONDEPTH (all jobs share the first)");
                } else if (!is("RESERVATIONPOLICY", "NEVER")) {
                    applyByName(parameter.name(), value);
                }
            }
            case "NODEACCESSPOLICY" -> set(Settings.SHARE_NODES.is(!value.equals("SINGLEJOB")));
            case "JOBNODEMATCHPOLICY" -> exactNodes = value.equals("EXACTNODE");
            case "NODEALLOCATIONPOLICY" ->
                set(Settings.NODE_ORDER.is(NODE_ORDERS.getOrDefault(value, NodeOrder.TIGHTEST)));
            case "ENABLENEGJOBPRIORITY" -> set(MauiSettings.NEGATIVE.is(value.matches("TRUE|ON|YES|1")));
            case "FSPOLICY" -> set(MauiSettings.SHARES.is(!value.matches("\\[?NONE]?|OFF")));
            case "FSDECAY" -> {
                boolean fraction = value.matches("\\d?\\.?\\d+");
                String percent = fraction ? Long.toString(Math.round(100 * Double.parseDouble(value))) : value;
                set(MauiSettings.SHARE_DECAY.parse(parameter.name(), percent));
            }
            default ->
                applyByName(parameter.name().replace("SERVICE", "SERV").replace("XFWEIGHT", "XFACTORWEIGHT"), value);
        }
    }

    private void backfill(String value) {
        set(Settings.BACKFILL.is(!value.matches("NONE|OFF")));
        set(MauiSettings.FIT.is(value.equals("BESTFIT") ? MauiSettings.Fit.BESTFIT : MauiSettings.Fit.FIRSTFIT));
    }

    private boolean is(String name, String value) {
        return parameters.stream()
                .anyMatch(one -> one.name().equals(name) && one.value().equalsIgnoreCase(value));
    }

    private void applyByName(String name, String value) {
        Catalogue.SETTINGS.stream()
                .filter(one -> one.aliases().contains(new Setting.Alias(Setting.Dialect.MAUI, name, 1)))
                .findFirst()
                .ifPresent(setting ->
                        set(setting.parse(name, value.contains(":") ? Long.toString(Dates.span(value)) : value)));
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
        Accounting accounting = new Accounting(
                empty.accounting().associations(), empty.accounting().qualities(), credentials);
        return empty.withCluster(cluster)
                .withPolicy(policy)
                .withReservations(reservations)
                .withAccounting(accounting);
    }

    private Cluster withNodes(Cluster listed) {
        Map<String, Integer> weights = new HashMap<>();
        merged("NODECFG")
                .forEach((host, parameter) -> parameter.checked(() -> {
                    Map<String, String> given = parameter.attributes();
                    Notes.Reach reach = host.equals(Credential.DEFAULT) ? Notes.Reach.CLUSTER : Notes.Reach.NODE;
                    MauiFields.NODE.report(given, notModelled, reach, host);
                    if (given.containsKey("PRIORITY")) {
                        weights.put(host, (int) -number(given.get("PRIORITY")));
                    }
                    if (given.containsKey("PRIORITYF")) {
                        formula(given.get("PRIORITYF"), reach, host);
                    }
                }));
        int usual = weights.getOrDefault(Credential.DEFAULT, 0);
        NodeSet weighed = policy.get(Settings.NODE_ORDER) == NodeOrder.FORMULA ? listed.all() : NodeSet.EMPTY;
        return listed.withNodes(weighed, node -> node.withWeight(weights.getOrDefault(node.name(), usual)));
    }

    private void formula(String text, Notes.Reach reach, String host) {
        if (reach == Notes.Reach.CLUSTER && !text.matches("(?i).*(SPEED|PREF|LOAD|USAGE|SWAP|ADISK|RESAFFINITY).*")) {
            set(MauiSettings.FORMULA.parse("PRIORITYF", text));
        } else {
            notModelled.add(
                    "PRIORITYF of single nodes, or with what a capture does not show (it does not order the nodes)",
                    reach,
                    host);
        }
    }

    private static long number(String text) {
        if (!text.matches("-?\\d{1,9}")) {
            throw new BadInputException("'" + text + "' is not a whole number");
        }
        return Long.parseLong(text);
    }

    private Credential credential(Credential.Kind kind, Parameter parameter) {
        List<Throttle> throttles = new ArrayList<>();
        Map<String, String> given = new LinkedHashMap<>();
        parameter.attributes().forEach((key, value) -> given.put(key.replace("[USER]", "PERUSER"), value));
        Notes.Reach reach = reach(kind, parameter.index());
        MauiFields.CREDENTIAL.report(given, notModelled, reach, parameter.index());
        given.forEach((key, value) -> {
            Throttle.Kind throttle = EnumUtils.getEnum(Throttle.Kind.class, key);
            if (throttle != null) {
                throttles.add(Throttle.parse(throttle, value));
            }
        });
        long priority = number(given.getOrDefault("PRIORITY", "0"));
        if (priority < 0 && is("REJECTNEGPRIOJOBS", "TRUE")) {
            notModelled.add("A negative priority (it does not keep a job from starting)", reach, parameter.index());
        }
        Credential.Target target =
                given.containsKey("FSTARGET") ? Credential.Target.parse(given.get("FSTARGET")) : null;
        return new Credential(kind, parameter.index(), priority, target, 0, throttles);
    }

    /** Few reports give a job's group, so any job may be in it. */
    private static Notes.Reach reach(Credential.Kind kind, String name) {
        return name.equals(Credential.DEFAULT)
                ? Notes.Reach.CLUSTER
                : switch (kind) {
                    case USER -> Notes.Reach.USER;
                    case ACCOUNT -> Notes.Reach.ACCOUNT;
                    case QOS -> Notes.Reach.QOS;
                    case CLASS -> Notes.Reach.PARTITION;
                    case GROUP -> Notes.Reach.CLUSTER;
                };
    }
}
