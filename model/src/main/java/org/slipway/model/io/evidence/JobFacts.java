package org.slipway.model.io.evidence;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;

/** What the reports say of one job. Zero, empty and {@link Times#NONE} stand for not said. */
public final class JobFacts {
    /** The later in this list wins where reports differ. */
    public enum State {
        WAITING,
        DEFERRED,
        HELD,
        RUNNING,
        ENDED
    }

    /** How the like parts of a request go on nodes. */
    public enum Spread {
        /** As the scheduler is configured. */
        USUAL,
        /** A node may take several. */
        FREE,
        /** All on one node. */
        PACKED,
        /** Each on a node of its own. */
        SCATTERED
    }

    public final String id;
    public State state = State.WAITING;
    public String name = "";
    public String user = "";
    public String group = "";
    public String account = "";
    public String qos = "";
    public String queue = "";
    public String reason = "";
    public String dependency = "";
    public long submit = Times.NONE;
    public long begin = Times.NONE;
    public long start = Times.NONE;
    public long limit;
    public long priority = Job.NO_PRIORITY;
    public int cores;
    public int nodes;
    public int coresPerNode;
    public int gpus;
    public long memoryMb;
    public long memoryPerCoreMb;
    public boolean exclusive;
    public Spread spread = Spread.USUAL;
    public String reservation = "";

    /** The tasks that it stands for. */
    public @Nullable JobArray array;

    /** How long it has run, and how long it has left. */
    public long elapsed = Times.NONE;

    public long remaining = Times.NONE;

    /** The scheduler's own start for it. */
    public long estimate = Times.NONE;

    /** The hosts that go with that. */
    public String planned = "";

    public long refusedAt = Times.NONE;
    public final Set<String> features = new LinkedHashSet<>();
    public final Set<String> required = new LinkedHashSet<>();

    /** Its processors by host, as the resource manager has them. */
    public final Map<String, Integer> real = new LinkedHashMap<>();

    /** All that it holds of a host, where that is known and does not just follow from its processors. */
    public final Map<String, Resources> held = new LinkedHashMap<>();

    /** Its processors by host, as the scheduler has them. */
    public final Map<String, Integer> believed = new LinkedHashMap<>();

    /** The same in the scheduler's list of reservations. */
    public final Map<String, Integer> reserved = new LinkedHashMap<>();

    public JobFacts(String id) {
        this.id = id;
    }

    public void is(State reported) {
        state = reported.compareTo(state) > 0 ? reported : state;
    }

    /** From a table, which cuts its cells short and so only fills gaps. */
    public void known(String shortName, String shortUser, String shortQueue) {
        name = name.isEmpty() ? shortName : name;
        user = user.isEmpty() ? shortUser : user;
        queue = queue.isEmpty() ? shortQueue : queue;
    }

    /** What it holds of one of its hosts. */
    public Resources share(String host) {
        int own = hosts().getOrDefault(host, 1);
        int parts = spread == Spread.FREE && coresPerNode > 0 ? Math.max(1, own / coresPerNode) : 1;
        return held.getOrDefault(host, new Resources(own, own * memoryEach(), parts * gpus));
    }

    int totalCores() {
        return Math.max(
                1,
                cores > 0
                        ? cores
                        : hosts().values().stream().mapToInt(count -> count).sum());
    }

    /** For each processor. */
    long memoryEach() {
        return memoryMb == 0 ? memoryPerCoreMb : Math.max(memoryPerCoreMb, memoryMb / totalCores());
    }

    /** The scheduler's view, from its best report. */
    Map<String, Integer> books() {
        return believed.isEmpty() ? reserved : believed;
    }

    /** Where it is, by the best report that there is. */
    Map<String, Integer> hosts() {
        return real.isEmpty() ? books() : real;
    }
}
