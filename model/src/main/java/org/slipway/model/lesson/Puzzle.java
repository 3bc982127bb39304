package org.slipway.model.lesson;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/**
 * A queue for a learner to schedule. Its nodes are alike, and each job takes whole ones for all of its limit.
 *
 * @param placed by the jobs' numbers; the running ones are there from the start
 * @param rivals what each textbook policy makes of the same queue
 */
public record Puzzle(Snapshot snapshot, Map<Integer, Place> placed, Map<Preset, Map<Integer, Place>> rivals) {
    public static final int MOST_NODES = 48;
    public static final int MOST_JOBS = 20;

    public record Place(long start, long end, NodeSet nodes) {
        boolean overlaps(long from, long to) {
            return start < to && from < end;
        }
    }

    /**
     * A schedule in figures.
     *
     * @param use the share of the nodes that is busy until the last job ends
     * @param delayed the jobs that start later than they would first come, first served */
    public record Score(long meanWait, long longestWait, long finish, double use, int delayed) {}

    /** Simplifies a snapshot.
     *
     * @throws BadInputException if the snapshot is too large for it, or has nothing to schedule */
    public static Puzzle of(Snapshot real) {
        Cluster cluster = real.cluster();
        if (cluster.size() > MOST_NODES || real.jobs().size() > 2 * MOST_JOBS) {
            throw new BadInputException("this is too large to schedule by hand, which takes up to " + MOST_NODES
                    + " nodes and " + MOST_JOBS + " waiting jobs");
        }
        Resources each = new Resources(cluster.node(0).size().cores(), 0, 0);
        Cluster alike = Cluster.of(cluster.name(), cluster.nodes())
                .withNodes(cluster.all(), node -> Node.plain(node.name(), each).withState(node.state(), ""));
        List<Job> jobs = wholeNodeJobs(real, alike);
        long waiting = jobs.stream().filter(job -> job.running() == null).count();
        if (waiting == 0 || waiting > MOST_JOBS) {
            throw new BadInputException(
                    "scheduling by hand takes from 1 to " + MOST_JOBS + " waiting jobs, and this has " + waiting);
        }
        List<AdvanceReservation> fixed = real.occurrences().stream()
                .map(one -> new AdvanceReservation(one.name(), one.start(), one.end(), one.nodes(), one.maintenance()))
                .toList();
        Snapshot snapshot = Snapshot.of(alike, Policy.of(Textbook.FCFS), real.now(), real.timeBase())
                .withJobs(jobs)
                .withReservations(fixed);
        Map<Preset, Map<Integer, Place>> rivals = new LinkedHashMap<>();
        for (Preset preset : List.of(Textbook.FCFS, Textbook.EASY, Textbook.CONSERVATIVE)) {
            Run run = new Simulator(Scenario.of(snapshot.withPolicy(Policy.of(preset)))).finish();
            Map<Integer, Place> places = new HashMap<>();
            for (int job = 0; job < jobs.size(); job++) {
                if (run.start(job) != Times.NONE) {
                    NodeSet nodes = run.allocation(job).nodes();
                    places.put(job, new Place(run.start(job), run.end(job), nodes));
                }
            }
            rivals.put(preset, places);
        }
        return new Puzzle(snapshot, Map.of(), rivals).cleared();
    }

    /** Without those that are held or cannot fit. Of running jobs that share a node, the first has it. */
    private static List<Job> wholeNodeJobs(Snapshot real, Cluster alike) {
        List<Job> jobs = new ArrayList<>();
        NodeSet held = NodeSet.EMPTY;
        for (Job job : real.jobs()) {
            Job.Running running = job.running();
            NodeSet own = running == null
                    ? NodeSet.EMPTY
                    : running.allocation().nodes().minus(held);
            int filled = (job.request().cores() - 1) / alike.node(0).size().cores() + 1;
            int width = running != null ? own.size() : Math.max(job.request().minNodes(), filled);
            held = held.union(own);
            if (running != null
                    ? width > 0
                    : width <= alike.up().size() && !job.gates().held()) {
                Request request = Plain.request(width, 0, 0, 0);
                Job whole = Job.of(job.id(), job.name(), job.owner(), job.submit(), request, job.limit(), Times.NONE);
                jobs.add(
                        running == null
                                ? whole
                                : whole.withRunning(new Job.Running(
                                        running.start(), running.end(), Allocation.whole(own, alike), false)));
            }
        }
        return jobs;
    }

    public Map<Integer, Place> rival(Preset preset) {
        return requireNonNull(rivals.get(preset));
    }

    public Job job(int job) {
        return snapshot.jobs().get(job);
    }

    private IntStream queue() {
        return IntStream.range(0, snapshot.jobs().size()).filter(job -> job(job).running() == null);
    }

    /** In order of arrival. */
    public List<Integer> unplaced() {
        IntStream left = queue().filter(job -> !placed.containsKey(job));
        Comparator<Integer> byArrival = Comparator.comparingLong(job -> job(job).submit());
        return left.boxed().sorted(byArrival).toList();
    }

    public Puzzle cleared() {
        return with(rival(Textbook.FCFS).entrySet().stream()
                .filter(one -> job(one.getKey()).running() != null)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Puzzle with(Map<Integer, Place> places) {
        return new Puzzle(snapshot, new TreeMap<>(places), rivals);
    }

    public Puzzle without(int job) {
        Map<Integer, Place> others = new HashMap<>(placed);
        others.remove(job);
        return with(others);
    }

    /** Gives a job the node that is pointed at, and the nearest ones after or else before it that are free. @throws BadInputException with why it cannot go there */
    public Puzzle place(int job, long start, int node) {
        Job asked = job(job);
        Words words = new Words(snapshot, new Tasks(snapshot.jobs()));
        if (asked.running() != null) {
            throw new BadInputException("job " + asked.id() + " is already running, and cannot be moved");
        }
        if (start < Math.max(snapshot.now(), asked.submit())) {
            String early =
                    "job " + asked.id() + " is not submitted until " + words.time(asked.submit(), snapshot.now());
            throw new BadInputException(start < snapshot.now() ? "nothing can start in the past" : early);
        }
        long end = start + asked.limit();
        Map<String, NodeSet> taken = without(job).taken(start, end, words);
        NodeSet free = taken.values().stream().reduce(snapshot.cluster().all(), NodeSet::minus);
        int width = asked.request().minNodes();
        if (free.size() < width) {
            throw new BadInputException("job " + asked.id() + " needs " + Phrases.count(width, "node") + " until "
                    + words.time(end, snapshot.now()) + ", and "
                    + (free.isEmpty() ? "none is" : "only " + free.size() + (free.size() == 1 ? " is" : " are"))
                    + " free all that time, because of " + Phrases.list(List.copyOf(taken.keySet())));
        }
        taken.forEach((what, nodes) -> {
            if (nodes.contains(node)) {
                throw new BadInputException(snapshot.cluster().node(node).name()
                        + " is not free all that time, because of " + what + "; other nodes are");
            }
        });
        Map<Integer, Place> more = new HashMap<>(placed);
        Comparator<Integer> nearest =
                Comparator.comparingInt(one -> one >= node ? one - node : MOST_NODES + node - one);
        IntStream chosen = free.stream().boxed().sorted(nearest).limit(width).mapToInt(one -> one);
        more.put(job, new Place(start, end, NodeSet.of(chosen.sorted())));
        return with(more);
    }

    private Map<String, NodeSet> taken(long start, long end, Words words) {
        Map<String, NodeSet> taken = new LinkedHashMap<>();
        BiFunction<Long, Long, String> when = (from, to) -> from > start
                ? " (from " + words.time(from, snapshot.now()) + ")"
                : " (until " + words.time(to, snapshot.now()) + ")";
        placed.forEach((job, place) -> {
            if (place.overlaps(start, end)) {
                taken.put("job " + job(job).id() + when.apply(place.start(), place.end()), place.nodes());
            }
        });
        snapshot.reservations().stream()
                .filter(one -> one.overlaps(start, end))
                .forEach(one ->
                        taken.put("the reservation " + one.name() + when.apply(one.start(), one.end()), one.nodes()));
        NodeSet out = snapshot.cluster().all().minus(snapshot.cluster().up());
        if (!out.isEmpty()) {
            taken.put("the outage of " + snapshot.cluster().hostList(out), out);
        }
        return taken;
    }

    /** The starts that leave no gap before a job, or none after it. */
    public LongStream snugStarts(int job) {
        long limit = job(job).limit();
        LongStream.Builder starts = LongStream.builder().add(Math.max(snapshot.now(), job(job).submit()));
        Collection<Place> others = without(job).placed.values();
        others.forEach(one -> starts.add(one.end()).add(one.start()).add(one.start() - limit));
        snapshot.reservations().forEach(one -> starts.add(one.end()).add(one.start() - limit));
        return starts.build().filter(time -> time >= snapshot.now()).distinct().sorted();
    }

    /** Empty until every job has a place. */
    public Optional<Score> score() {
        if (!unplaced().isEmpty()) {
            return Optional.empty();
        }
        IntToLongFunction start = job -> requireNonNull(placed.get(job)).start();
        LongSummaryStatistics waits = queue().mapToLong(job -> start.applyAsLong(job) - job(job).submit())
                .summaryStatistics();
        long finish = placed.values().stream().mapToLong(Place::end).max().orElseThrow();
        double busy = placed.values().stream()
                .mapToDouble(place ->
                        (double) place.nodes().size() * (place.end() - Math.max(place.start(), snapshot.now())))
                .sum();
        Map<Integer, Place> inTurn = rival(Textbook.FCFS);
        double use = busy / snapshot.cluster().size() / (finish - snapshot.now());
        IntStream delayed = queue().filter(job -> inTurn.containsKey(job)
                && start.applyAsLong(job) > inTurn.get(job).start());
        return Optional.of(
                new Score(Math.round(waits.getAverage()), waits.getMax(), finish, use, (int) delayed.count()));
    }
}
