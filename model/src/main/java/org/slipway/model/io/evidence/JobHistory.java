package org.slipway.model.io.evidence;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Accounting;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** The jobs of an accounting file or a spreadsheet, as they are read. */
public final class JobHistory {
    /** More host lists than this tell nothing new about the machine. */
    private static final int HOST_LISTS = 50_000;

    private final Notes warnings;
    private final Map<String, Stay> jobs = new LinkedHashMap<>();
    private final Map<Object, Object> shared = new HashMap<>();
    private final Set<Request> requests = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> partitions = new LinkedHashSet<>();
    private final Set<String> hostLists = new HashSet<>();
    private final Set<String> hosts = new TreeSet<>();
    private int leftOut;
    private long latest = Times.NONE;

    public JobHistory(Notes warnings) {
        this.warnings = warnings;
    }

    /** A million jobs have few distinct names, owners, sizes and partitions. */
    @SuppressWarnings("unchecked")
    private <T> T share(T value) {
        return (T) shared.computeIfAbsent(value, same -> same);
    }

    /** Adds a job that ran, and gives it its limit. A {@code limit} of 0 and a {@code start} of {@link Times#NONE} are not known. */
    public void add(Job ran, long limit, long start) {
        add(ran, limit, start, "", ran.request().cores());
    }

    /** The same for any {@link Stay}: one whose run time is not known needs a limit. */
    public void add(Job ran, long limit, long start, String hosts, long charge) {
        if (limit == 0) {
            warnings.add("Jobs with no time limit are given their run time as one", ran.id());
        }
        // Comparing requests is slow, and a reader mostly gives the very one that it gave before.
        Request request = requests.contains(ran.request()) ? ran.request() : share(ran.request());
        Job job = ran.renamed(share(ran.name()), share(ran.owner()))
                .withPartitions(share(ran.partitions()))
                .withRequest(request)
                .withLimit(limit == 0 ? ran.runTime() : limit);
        // What never ran may have been too large for the machine, and so tells nothing of it.
        if (start != Times.NONE || ran.runTime() != Times.NONE) {
            requests.add(job.request());
        }
        partitions.addAll(job.partitions());
        long waited = start == Times.NONE ? -1 : Math.max(0, start - job.submit());
        if (jobs.put(job.id(), new Stay(job, waited, hosts, charge)) != null) {
            leftOut++;
            warnings.add("Of jobs that are listed twice, the last is kept", job.id());
        }
        Limits.check(jobs.size(), Limits.JOBS, "jobs");
    }

    /** A job that was requeued is listed once for each submission. The first keeps its id, and the others are {@code 7#2} and so on. */
    public String idOfStay(String id, long submit) {
        String numbered = id;
        for (int number = 2;
                jobs.containsKey(numbered) && jobs.get(numbered).job().submit() != submit;
                number++) {
            numbered = id + "#" + number;
        }
        return numbered;
    }

    public void leaveOut(String id, long submit) {
        leftOut++;
        latest = Math.max(latest, submit);
        warnings.add("Jobs of the history that did not run to an end are left out", id);
    }

    /** Notes something about a job that its record cannot mean. */
    public void doubt(String what, String id) {
        warnings.add(what, id);
    }

    public void ranOn(String hostList) {
        if (hostLists.size() < HOST_LISTS && hosts.size() < Limits.NODES && hostLists.add(hostList)) {
            List<String> named = HostList.expand(hostList);
            Limits.check(named.size(), Limits.NODES, "nodes");
            hosts.addAll(named);
        }
    }

    /** In order of submission. Those of partitions that the cluster lacks go to its default one. */
    public List<Stay> stays(Cluster cluster) {
        Map<List<String>, List<String>> known = new HashMap<>();
        Function<List<String>, List<String>> existing = names -> names.stream()
                .filter(name -> cluster.partition(name).isPresent())
                .toList();
        return jobs.values().stream()
                .sorted(Comparator.comparingLong(one -> one.job().submit()))
                .map(one -> one.of(within(known.computeIfAbsent(one.job().partitions(), existing), one.job())))
                .toList();
    }

    /** Those that ran to an end, with how long each waited. */
    public Past past(Cluster cluster) {
        return pastOf(stays(cluster).stream().filter(Stay::finished).toList());
    }

    private static Past pastOf(List<Stay> stays) {
        List<Long> waits = stays.stream().map(Stay::waited).toList();
        return new Past(
                stays.stream().map(Stay::job).toList(), waits.stream().anyMatch(wait -> wait >= 0) ? waits : List.of());
    }

    private Job within(List<String> known, Job job) {

        if (known.isEmpty() && !job.partitions().isEmpty()) {
            warnings.add("Jobs of partitions that no longer exist go to the default one", job.id());
        }
        return known.size() == job.partitions().size() ? job : job.withPartitions(known);
    }

    /** The machine is whole and empty when the first job arrives, and no one has used any of it yet. */
    public Input replay(Snapshot today, Evidence evidence) {
        return replay(emptied(today), stays(today.cluster()), evidence);
    }

    /** Today's site as it is taken to be when the first job arrives. */
    public Snapshot emptied(Snapshot today) {
        Cluster cluster = today.cluster().withNodes(today.cluster().all(), node -> node.withState(Node.State.UP, ""));
        List<AdvanceReservation> standing = today.reservations().stream()
                .filter(one -> !one.terms().access().isEmpty())
                .toList();
        return Plain.snapshot(cluster, today.policy(), first())
                .withAccounting(today.accounting().withEach(Accounting.Association::unused))
                .withReservations(standing);
    }

    /** From a site's time on, with the jobs that ran and waited then. */
    public Input replay(Snapshot then, List<Stay> stays, Evidence evidence) {
        if (jobs.values().stream().noneMatch(Stay::finished)) {
            warnings.add("No job in the history ran to an end" + (jobs.isEmpty() ? ", so the machine is empty" : ""));
        }
        evidence.ended = leftOut;
        boolean warm = then.now() > first();
        Past past = pastOf(warm ? WarmStart.of(stays, then, warnings) : stays);
        return evidence.replay(then.withJobs(past.jobs()).withWarmStart(warm), past.waits());
    }

    /**
     * Like nodes, each large enough for any job's part, and enough of them for the hosts that are named, for the largest
     * job, and for all that ran at once.
     *
     * @param missing what would have told
     */
    public Cluster impliedCluster(String name, String missing) {

        int size = requests.stream()
                .filter(one -> one.minNodes() == one.maxNodes())
                .mapToInt(one -> (one.cores() - 1) / one.minNodes() + 1)
                .reduce(1, Math::max);
        long perCore = requests.stream()
                .mapToLong(one -> one.need().perCore().memoryMb())
                .reduce(0, Math::max);
        int gpus =
                requests.stream().mapToInt(one -> one.need().perNode().gpus()).reduce(0, Math::max);
        Resources each = new Resources(size, size * perCore, gpus);
        long count = requests.stream()
                .mapToLong(one -> Math.max(one.minNodes(), (one.cores() - 1) / size + 1))
                .reduce(
                        Math.max(nodesFor(Request::cores, size), gpus == 0 ? 1 : nodesFor(Request::gpus, gpus)),
                        Math::max);
        if (count > Limits.NODES) {
            throw new BadInputException(
                    name, "its jobs need more than " + Phrases.count(Limits.NODES, "node") + ", which is the limit");
        }
        Set<String> names = new LinkedHashSet<>(hosts);
        for (int number = 1; names.size() < count; number++) {
            names.add((hosts.isEmpty() ? "n" : "unlisted") + number);
        }
        warnings.add("For want of " + missing + ", the machine is inferred from the jobs: "
                + Phrases.count(names.size(), "node") + " of " + Phrases.count(size, "core"));
        return cluster(name, names.stream().map(host -> Node.plain(host, each)).toList());
    }

    Cluster cluster(String name, Collection<Node> nodes) {
        return Plain.cluster(name, nodes, partitions.stream(), Set.of());
    }

    /** When the replay begins. */
    long first() {
        long fallback = latest != Times.NONE ? latest : TimeBase.DEFAULT_NOW;
        return jobs.values().stream().mapToLong(one -> one.job().submit()).min().orElse(fallback);
    }

    /** Enough of so much each for all that ran at once. */
    private long nodesFor(ToLongFunction<Request> amount, int each) {
        return Math.max(1, Times.ceiling(peak(amount), each) / each);
    }

    private long peak(ToLongFunction<Request> amount) {
        List<Stay> started = jobs.values().stream()
                .filter(one -> one.started() && one.finished())
                .toList();
        long[] starts = started.stream().mapToLong(Stay::start).sorted().toArray();
        long[] changes = new long[starts.length + 1];
        for (Stay one : started) {
            long held = amount.applyAsLong(one.job().request());
            changes[firstFrom(starts, one.start())] += held;
            changes[firstFrom(starts, one.start() + one.job().runTime())] -= held;
        }
        long busy = 0;
        long peak = 0;
        for (long change : changes) {
            busy += change;
            peak = Math.max(peak, busy);
        }
        return peak;
    }

    /** The place of a time among sorted ones, or else of the next. Equal times all get the same place. */
    private static int firstFrom(long[] times, long time) {
        int place = Arrays.binarySearch(times, time);
        return place < 0 ? -place - 1 : place;
    }
}
