package org.slipway.model.io.evidence;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/** The cluster that the evidence lists or implies. */
final class Machine {
    private static final String UNLISTED = "unlisted";

    private final Evidence evidence;
    private final Map<String, Node> nodes;
    private final Map<String, Integer> used = new HashMap<>();
    private final Map<Integer, Node> inferredByCores = new HashMap<>();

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
        placeTheRest();
    }

    /** A node that is not listed is taken to be as large as the listed ones mostly are, and to have whatever jobs ask for. */
    private void addMentioned() {
        IntStream sizes =
                evidence.nodes.values().stream().mapToInt(node -> node.size().cores());
        int usual = sizes.sorted().skip(evidence.nodes.size() / 2).findFirst().orElse(1);
        new TreeMap<>(evidence.mentioned).forEach((host, cores) -> {
            if (!nodes.containsKey(host)) {
                nodes.put(host, inferred(host, Math.max(usual, cores)));
                evidence.assume("'pbsnodes -a'", "size and features are inferred for nodes", host);
            }
        });
    }

    private Node inferred(String name, int cores) {
        return inferredByCores.computeIfAbsent(cores, this::inferredWith).freshCopy(name);
    }

    private Node inferredWith(int cores) {
        long memory = most(job -> Math.max(job.memoryMb, job.memoryPerCoreMb) * cores);
        Resources size = new Resources(cores, memory, (int) most(job -> Math.max(
                job.gpus,
                job.held.values().stream().mapToInt(Resources::gpus).max().orElse(0))));
        Stream<String> features = evidence.jobs().stream().flatMap(job -> job.features.stream());
        return new Node(UNLISTED, size, NodeLayout.PLAIN, features.distinct().toList(), 1, Node.State.UP, "");
    }

    private long most(ToLongFunction<JobFacts> need) {
        return evidence.jobs().stream().mapToLong(need).max().orElse(0);
    }

    /** With no list of nodes, there are enough for the stated processors, for all that runs, and for each job that waits. */
    private void addUnlisted() {
        long have =
                nodes.values().stream().mapToLong(node -> node.size().cores()).sum();
        long running = used.values().stream().mapToLong(cores -> cores).sum()
                + unplaced().mapToLong(job -> Math.max(1, job.cores)).sum();
        long largest = Math.max(
                evidence.processors, most(job -> job.state.compareTo(JobFacts.State.RUNNING) < 0 ? job.cores : 0));
        int size = (int) Math.max(1, most(job -> job.spread == JobFacts.Spread.PACKED ? job.cores : job.coresPerNode));
        long missing = Math.max(Math.max(1, running), evidence.nodes.isEmpty() ? largest : 0) - have;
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
    private void placeTheRest() {
        Deque<Node> open = new ArrayDeque<>(nodes.values());
        for (JobFacts job : unplaced().toList()) {
            int left = Math.max(1, job.cores);
            while (left > 0 && !open.isEmpty()) {
                Node node = open.element();
                int taken = Math.min(left, node.size().cores() - used.getOrDefault(node.name(), 0));
                if (taken > 0) {
                    job.real.put(node.name(), taken);
                    used.merge(node.name(), taken, Integer::sum);
                    left -= taken;
                }
                if (left > 0) {
                    open.remove();
                }
            }
            evidence.assume("'qstat -f' or 'pbsnodes -a'", "hosts are assumed for running jobs", job.id);
        }
    }

    Cluster cluster() {
        Stream<String> queues = evidence.jobs().stream().map(job -> job.queue).filter(queue -> !queue.isEmpty());
        return Plain.cluster(evidence.title, nodes.values(), queues.distinct(), evidence.stoppedQueues);
    }
}
