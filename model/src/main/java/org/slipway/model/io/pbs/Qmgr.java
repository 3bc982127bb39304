package org.slipway.model.io.pbs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.PartitionProperty;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.QueueDepths;
import org.slipway.model.schedulers.pbspro.RunLimits;

/** Reads and prints the directives of {@code qmgr} that are edits. */
final class Qmgr {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?i)(set|s|unset|u)\\s+(?:(server|s|sched)(?:\\s+default)?|(queue|q|node|n)\\s+(\\S+))\\s+([\\w.]+)\\s*(?:(\\+?=)\\s*(.+))?");
    private static final Map<Setting<?>, String> OWNERS = Map.of(
            Settings.DEPTH,
            "server",
            PbsProSettings.FORMULA,
            "server",
            PbsProSettings.SET_KEYS,
            "server",
            PbsProSettings.FUZZY,
            "sched",
            PbsProSettings.NO_SPANNING,
            "sched",
            PbsProSettings.EXPRESS,
            "sched");

    private Qmgr() {}

    /** A directive. Its object is empty for the server and the scheduler, and its value for {@code unset}. */
    private record Directive(String object, String attribute, boolean adds, String value) {
        BadInputException unknown() {
            return new BadInputException("Slipway cannot rehearse this change of " + attribute
                    + "; pbs.md in the manual lists those that it can");
        }
    }

    static List<Edit> parse(List<String> words, Snapshot snapshot) {
        Matcher found = DIRECTIVE.matcher(String.join(" ", words.subList(Math.min(2, words.size()), words.size()))
                .strip());
        if (!found.matches()
                || !words.get(1).equals("-c")
                || (found.group(7) == null) != found.group(1).matches("(?i)u.*")) {
            throw new BadInputException(
                    "write qmgr -c 'set server|sched|queue NAME|node NAME ATTRIBUTE = VALUE', or the same with unset");
        }
        Directive one = new Directive(
                requireNonNullElse(found.group(4), ""),
                found.group(5),
                "+=".equals(found.group(6)),
                StringUtils.strip(requireNonNullElse(found.group(7), ""), "\"' "));
        if (requireNonNullElse(found.group(3), "").matches("(?i)n.*")) {
            return List.of(ofNode(one, snapshot));
        }
        if (!one.object().isEmpty()) {
            snapshot.cluster().partitionNamed(one.object());
        }
        if (LimitAttributes.isLimit(one.attribute())) {
            return List.of(limit(one, snapshot.policy().get(PbsProSettings.LIMITS)));
        }
        return one.object().isEmpty() ? ofServer(one) : List.of(ofQueue(one, snapshot.policy()));
    }

    private static List<Edit> ofServer(Directive one) {
        if (one.attribute().equals("node_group_enable")) {
            // A key is taken to be in force as soon as it is set.
            return isOn(one) ? List.of() : List.of(new PolicyEdit.Change(PbsProSettings.SET_KEYS.is("none")));
        }
        Setting<?> setting = OWNERS.keySet().stream()
                .filter(known -> name(known).equals(one.attribute()) && !one.adds())
                .findFirst()
                .orElseThrow(one::unknown);
        return List.of(new PolicyEdit.Change(
                one.value().isEmpty()
                        ? Policy.of(PbsPro.PRESET).value(setting)
                        : setting.parse(one.attribute(), one.value())));
    }

    private static boolean isOn(Directive one) {
        return !one.value().isEmpty() && new Domain.Flag().parse(one.value());
    }

    private static Edit ofQueue(Directive one, Policy policy) {
        QueueDepths depths = policy.get(PbsProSettings.QUEUE_DEPTHS);
        return switch (one.attribute().toLowerCase(Locale.ROOT)) {
            case "priority" ->
                new PartitionEdit.SetProperty(
                        one.object(),
                        PartitionProperty.TIER,
                        one.value().isEmpty() ? 0 : Attributes.signed(one.value()));
            case "started" -> new PartitionEdit.SetProperty(one.object(), PartitionProperty.UP, isOn(one) ? 1 : 0);
            case "backfill_depth" ->
                new PolicyEdit.Change(PbsProSettings.QUEUE_DEPTHS.is(
                        one.value().isEmpty() ? depths.without(one.object()) : depths.with(one.object(), one.value())));
            default -> throw one.unknown();
        };
    }

    private static Edit ofNode(Directive one, Snapshot snapshot) {
        if (!one.attribute().equals("state") || !one.value().matches("offline|free")) {
            throw one.unknown();
        }
        return new NodeEdit.Drain(
                snapshot.cluster().hostList(snapshot.cluster().someNamed(one.object())),
                one.value().equals("offline"));
    }

    /** A plain {@code =} replaces all of an attribute's entries. */
    private static Edit limit(Directive one, RunLimits before) {
        boolean listed = one.attribute().matches("max_run(_res\\..*)?");
        if (!listed && one.value().isEmpty()) {
            throw one.unknown();
        }
        RunLimits limits = before.without(entry -> listed
                && !one.adds()
                && entry.queue().equals(one.object())
                && entry.attribute().equals(one.attribute()));
        for (Optional<RunLimits.Entry> entry : LimitAttributes.entries(one.object(), one.attribute(), one.value())) {
            limits = limits.with(entry.orElseThrow(one::unknown));
        }
        return new PolicyEdit.Change(PbsProSettings.LIMITS.is(limits));
    }

    /** PBS's name for a setting, or empty. */
    static String name(Setting<?> setting) {
        return setting.aliases().stream()
                .filter(alias -> alias.dialect() == Setting.Dialect.PBS)
                .map(Setting.Alias::name)
                .findFirst()
                .orElse("");
    }

    /** The commands that give a setting its value in one policy, from that in another; none if qmgr does not have it. */
    static Wording print(Setting<?> setting, Policy before, Policy after) {
        if (setting.equals(PbsProSettings.LIMITS)) {
            return Wording.of(limits(before.get(PbsProSettings.LIMITS), after.get(PbsProSettings.LIMITS)));
        }
        if (setting.equals(PbsProSettings.QUEUE_DEPTHS)) {
            return Wording.of(depths(
                    before.get(PbsProSettings.QUEUE_DEPTHS).byQueue(),
                    after.get(PbsProSettings.QUEUE_DEPTHS).byQueue()));
        }
        String owner = OWNERS.get(setting);
        String text = after.value(setting).text();
        if (owner == null || (setting.equals(PbsProSettings.EXPRESS) && text.equals("none"))) {
            return Wording.NONE;
        }
        if (setting.equals(PbsProSettings.SET_KEYS)) {
            return text.equals("none")
                    ? Wording.of(set(owner, "node_group_enable", "False"))
                    : Wording.of(List.of(set(owner, name(setting), text), set(owner, "node_group_enable", "True")));
        }
        Object value = after.get(setting);
        String written = value instanceof Boolean on ? truth(on) : text.matches("\\d.*") ? value.toString() : text;
        return Wording.of(set(owner, name(setting), text.equals("none") ? "" : written));
    }

    private static List<String> depths(Map<String, Long> before, Map<String, Long> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(queue -> !Objects.equals(before.get(queue), after.get(queue)))
                .map(queue -> set("queue " + queue, "backfill_depth", Objects.toString(after.get(queue), "")))
                .toList();
    }

    private static List<String> limits(RunLimits before, RunLimits after) {
        Function<RunLimits.Entry, List<String>> attribute =
                entry -> List.of(entry.queue().isEmpty() ? "server" : "queue " + entry.queue(), entry.attribute());
        return Stream.concat(
                        before.without(after.entries()::contains).entries().stream(),
                        after.without(before.entries()::contains).entries().stream())
                .map(attribute)
                .distinct()
                .map(changed -> set(
                        changed.get(0),
                        changed.get(1),
                        after.entries().stream()
                                .filter(entry -> attribute.apply(entry).equals(changed))
                                .map(RunLimits.Entry::value)
                                .collect(Collectors.joining(","))))
                .toList();
    }

    static Optional<String> print(PartitionEdit.SetProperty edit) {
        return switch (edit.property()) {
            case TIER -> Optional.of(set("queue " + edit.partition(), "Priority", Long.toString(edit.value())));
            case UP -> Optional.of(set("queue " + edit.partition(), "started", truth(edit.value() != 0)));
            default -> Optional.empty();
        };
    }

    static String truth(boolean on) {
        return on ? "True" : "False";
    }

    private static String set(String object, String attribute, String value) {
        String quoted = value.matches("[\\w-]+") ? value : '"' + value + '"';
        return Shell.line(
                "qmgr",
                "-c",
                value.isEmpty()
                        ? "unset " + object + " " + attribute
                        : "set " + object + " " + attribute + " = " + quoted);
    }
}
