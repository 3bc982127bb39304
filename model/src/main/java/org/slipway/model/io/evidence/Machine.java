package org.slipway.model.io.evidence;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resources;
import org.slipway.model.time.Times;

/** The cluster that the evidence lists or implies. */
final class Machine {
    private static final String UNLISTED = "unlisted";

    private final Evidence evidence;
    private final Map<String, Node> nodes;
    private final Map<String, Integer> used = new HashMap<>();

    Machine(Evidence evidence) {
        this.evidence = evidence;
        nodes = new LinkedHashMap<>(evidence.nodes);
        for (JobFacts job : evidence.jobs()) {
            job.hosts().forEach((host, cores) -> used.merge(host, cores, Integer::sum));
            Stream.of(job.believed, job.reserved).forEach(view -> view.forEach(evidence::mention));
            job.required.forEach(host -> evidence.mention(host, Math.max(1, job.coresPerNode)));
        }
        evidence.reservations.values().forEach(window -> window.hosts().forEach(host -> evidence.mention(host, 1)));
        used.forEach(evidence::mention);
        addMentioned();
        addUnlisted();
    }

    /** A node that is not listed is taken to be as large as the listed ones mostly are, and to have whatever jobs ask for. */
    private void addMentioned() {
        int usual = evidence.nodes.values().stream()
                .mapToInt(node -> node.size().cores())
                .sorted()
                .skip(evidence.nodes.size() / 2)
                .findFirst()
                .orElse(1);
        new TreeMap<>(evidence.mentioned).forEach((host, cores) -> {
            if (!nodes.containsKey(host)) {
                nodes.put(host, inferred(host, Math.max(usual, cores)));
                evidence.assume("'pbsnodes -a'", "size and features are inferred for nodes", host);
            }
        });
    }

    private Node inferred(String name, int cores) {
        long memory = evidence.jobs().stream()
                .mapToLong(job -> Math.max(job.memoryMb, job.memoryPerCoreMb) * cores)
                .max()
                .orElse(0);
        int gpus = evidence.jobs().stream().mapToInt(job -> job.gpus).max().orElse(0);
        return new Node(
                name,
                new Resources(cores, memory, gpus),
                "",
                evidence.jobs().stream()
                        .flatMap(job -> job.features.stream())
                        .distinct()
                        .toList(),
                1,
                Node.State.UP,
                "");
    }

    /** With no list of nodes, there are enough for the stated processors, for all that runs, and for each job that waits. */
    private void addUnlisted() {
        long have =
                nodes.values().stream().mapToLong(node -> node.size().cores()).sum();
        long running = used.values().stream().mapToLong(cores -> cores).sum()
                + unplaced().mapToLong(job -> Math.max(1, job.cores)).sum();
        long largest = evidence.nodes.isEmpty()
                ? evidence.jobs().stream()
                        .filter(job -> job.state.compareTo(JobFacts.State.RUNNING) < 0)
                        .mapToLong(job -> job.cores)
                        .max()
                        .orElse(0)
                : 0;
        int size = Math.max(
                1,
                evidence.jobs().stream().mapToInt(job -> job.coresPerNode).max().orElse(1));
        long missing =
                Math.max(Math.max(evidence.nodes.isEmpty() ? evidence.processors : 0, running), Math.max(1, largest))
                        - have;
        long count = Math.min(HostList.MOST_HOSTS, Times.ceiling(Math.max(0, missing), size) / size);
        for (int number = 1; number <= count; number++) {
            nodes.put(UNLISTED + number, inferred(UNLISTED + number, size));
        }
        if (count > 0) {
            evidence.assume(
                    "'pbsnodes -a'", count * size + " processors are assumed on nodes named '" + UNLISTED + "'");
        }
    }

    private Stream<JobFacts> unplaced() {
        return evidence.jobs().stream()
                .filter(job ->
                        job.state == JobFacts.State.RUNNING && job.hosts().isEmpty());
    }

    /** Puts the running jobs whose hosts no report names on the first processors that are free. */
    void placeTheRest() {
        for (JobFacts job : unplaced().toList()) {
            int left = Math.max(1, job.cores);
            for (Iterator<Node> all = nodes.values().iterator(); left > 0 && all.hasNext(); ) {
                Node node = all.next();
                int taken = Math.min(left, node.size().cores() - used.getOrDefault(node.name(), 0));
                if (taken > 0) {
                    job.real.put(node.name(), taken);
                    used.merge(node.name(), taken, Integer::sum);
                    left -= taken;
                }
            }
            evidence.assume("'qstat -f' or 'pbsnodes -a'", "hosts are assumed for running jobs", job.id);
        }
    }

    /** Every class is a partition of all the nodes. */
    Cluster cluster(String name) {
        NodeSet all = NodeSet.range(0, nodes.size());
        return new Cluster(
                name,
                List.copyOf(nodes.values()),
                evidence.jobs().stream()
                        .map(job -> job.queue)
                        .filter(queue -> !queue.isEmpty())
                        .distinct()
                        .map(queue -> Partition.plain(queue, all))
                        .toList(),
                null,
                Map.of());
    }
}
