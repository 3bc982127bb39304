package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.SiteScheduler;

/** Reads the records of {@code pbsnodes}. */
final class PbsNodes {
    private static final Set<String> DOWN =
            Names.of("down state-unknown unknown stale unresolvable initializing mom-list-not-sent");
    private static final Set<String> DRAINED = Names.of("offline offline_by_mom reserve maintenance");

    /** In these a node takes no further job, whatever its jobs leave of it. */
    private static final Set<String> CLOSED = Names.of("job-exclusive busy provisioning wait-provisioning");

    /**
     * What a node says of its own use.
     *
     * @param slots the processors of each job on it, or 0 where they are not given
     * @param assigned what it counts as given out
     * @param closed whether it takes no job until those on it end
     * @param reservations those that it is booked for, now or later
     */
    record Use(
            Map<String, Integer> slots,
            Resources assigned,
            boolean closed,
            boolean reserved,
            List<String> reservations) {}

    private final Evidence evidence;
    private final Map<String, Use> uses = new LinkedHashMap<>();
    private final Map<String, List<String>> byHost = new HashMap<>();

    private final Set<String> coreless = new HashSet<>();
    private final Map<String, Attributes> records = new HashMap<>();

    PbsNodes(Evidence evidence) {
        this.evidence = evidence;
    }

    Map<String, Use> uses() {
        return uses;
    }

    /** Kept only where PBS's own scheduler runs. */
    Map<String, Attributes> records() {
        return records;
    }

    Set<String> coreless() {
        return coreless;
    }

    List<String> vnodesOf(String host) {
        return byHost.getOrDefault(host, List.of());
    }

    void read(String written, Attributes node) {
        String name = Placements.nodeName(written);
        if (!name.equals(written)) {
            evidence.warnings.add("Vnodes are named without their brackets", name);
        }
        int cores = Attributes.count(node.optional("np", "resources_available.ncpus", "pcpus")
                .orElseThrow(() -> new BadInputException("node " + name + " has no np; the file may be cut off")));
        if (node.word("resources_available.ncpus").equals("0")) {
            // Such as the vnode that stands for a host whose processors are on others.
            coreless.add(name);
            return;
        }
        List<String> states = List.of(StringUtils.split(node.word("state").toLowerCase(Locale.ROOT), ','));
        Map<String, String> words = node.words();
        if (evidence.scheduler == SiteScheduler.PBS_PRO) {
            words.keySet().removeIf(ProFields.NODE::knows);
            records.put(name, node);
        }
        PbsNodeFields.ATTRIBUTE.report(words, evidence.notModelled, Notes.Reach.NODE, name);
        PbsNodeFields.STATE.report(states, evidence.notModelled, Notes.Reach.NODE, name);
        long memory = Report.find(node.joined("status"), "physmem=(\\d+[a-z]*b)")
                .or(() -> amount(node, "resources_available.mem"))
                .map(Attributes::megabytes)
                .orElse(0L);
        int gpus = Attributes.count(node.optional("gpus")
                .or(() -> amount(node, "resources_available.ngpus"))
                .orElse("0"));
        List<String> features = List.of(StringUtils.split(node.word("properties"), ','));
        Use use = use(node, states, cores);
        Node.State state = cores == 0 ? Node.State.DOWN : state(states, use);
        String said = node.text(node.text("note").isEmpty() ? "comment" : "note");
        String note = state == Node.State.UP ? "" : said.lines().findFirst().orElse(node.word("state"));
        Resources size = new Resources(Math.max(1, cores), memory, gpus);
        evidence.nodes.put(name, new Node(name, size, NodeLayout.PLAIN, features, 1, state, note));
        if (uses.put(name, use) == null) {
            node.optional("resources_available.host")
                    .ifPresent(host -> byHost.computeIfAbsent(host, any -> new ArrayList<>())
                            .add(name));
        }
    }

    /** A vnode that draws on another's resource has {@code @other} for its amount. */
    private static Optional<String> amount(Attributes node, String key) {
        return node.optional(key).filter(text -> !text.startsWith("@") && !text.startsWith("<"));
    }

    private static Use use(Attributes node, List<String> states, int cores) {
        int busy = states.contains("job-busy")
                ? cores
                : amount(node, "resources_assigned.ncpus")
                        .map(Attributes::count)
                        .orElse(0);
        Resources assigned = new Resources(
                busy,
                amount(node, "resources_assigned.mem")
                        .map(Attributes::megabytes)
                        .orElse(0L),
                amount(node, "resources_assigned.ngpus").map(Attributes::count).orElse(0));
        List<String> reservations = Patterns.all("(?<![\\w.-])[A-Z]\\d+", node.text("resv"))
                .map(MatchResult::group)
                .toList();
        return new Use(
                Placements.jobs(node.text("jobs")),
                assigned,
                states.stream().anyMatch(CLOSED::contains),
                states.contains("resv-exclusive"),
                reservations);
    }

    /** A state that is not known is most likely one more in which no job is started. */
    private static Node.State state(List<String> states, Use use) {
        if (states.stream().anyMatch(DOWN::contains)) {
            return Node.State.DOWN;
        }
        boolean closedForGood = use.closed() && use.slots().isEmpty() && !states.contains("job-exclusive");
        return closedForGood
                        || states.stream().anyMatch(word -> DRAINED.contains(word) || !PbsNodeFields.STATE.knows(word))
                ? Node.State.DRAINED
                : Node.State.UP;
    }
}
