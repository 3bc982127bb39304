package org.slipway.model.study.maintenance;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/**
 * The maintenance that is wanted, and the constraints on it.
 *
 * @param atOnce how many racks may be down together; with all of them, it is a full outage
 * @param length how long each is down
 * @param keptUp the percentage of each partition's nodes that must stay in service
 * @param from the earliest start, or {@link Times#NONE} for as soon as a script can be run
 * @param by the latest finish, or {@link Times#NONE} for a month after the snapshot
 */
public record Work(List<Rack> racks, int atOnce, long length, WorkingHours hours, int keptUp, long from, long by) {
    /** A plan's times are round, unless they follow from others. */
    static final long GRID = 15 * Times.MINUTE;

    /** No future is assumed much further ahead. */
    private static final long FURTHEST = 30 * Times.DAY;

    public Work {
        racks = racks.stream().filter(rack -> !rack.nodes().isEmpty()).toList();
        if (racks.isEmpty()) {
            throw new BadInputException("name at least one node to take down");
        }
        if (racks.stream().mapToInt(rack -> rack.nodes().size()).sum()
                != Rack.nodesOf(racks).size()) {
            throw new BadInputException("a node cannot be in two racks");
        }
        if (atOnce < 1) {
            throw new BadInputException("at least one rack must be down at a time");
        }
        if (length < Times.MINUTE || length > FURTHEST) {
            throw new BadInputException("an outage must last from a minute to " + Durations.brief(FURTHEST));
        }
        if (keptUp < 0 || keptUp > 100) {
            throw new BadInputException("the share to keep up must be from 0 to 100 per cent, not " + keptUp);
        }
        atOnce = Math.min(atOnce, racks.size());
    }

    public NodeSet nodes() {
        return Rack.nodesOf(racks);
    }

    /** Whether everything may go down together. */
    public boolean full() {
        return atOnce == racks.size() && keptUp == 0;
    }

    long earliest(Snapshot snapshot) {
        if (from != Times.NONE && from < snapshot.now()) {
            throw new BadInputException("the maintenance would start before the snapshot's time, "
                    + snapshot.timeBase().brief(snapshot.now()));
        }
        return from == Times.NONE ? rounded(snapshot.timeBase(), snapshot.now() + GRID) : from;
    }

    long latest(Snapshot snapshot) {
        return by == Times.NONE ? snapshot.now() + FURTHEST : Math.min(by, snapshot.now() + FURTHEST);
    }

    static long rounded(TimeBase clock, long time) {
        return Times.ceiling(time + clock.origin(), GRID) - clock.origin();
    }

    /** The same work with all nodes down together, whatever that leaves up. */
    Work asOneOutage(Cluster cluster) {
        return new Work(List.of(new Rack(cluster.hostList(nodes()), nodes())), 1, length, hours, 0, from, by);
    }

    /** Completes "How best to take down …". */
    public String describe(Snapshot snapshot) {
        TimeBase clock = snapshot.timeBase();
        List<String> parts = new ArrayList<>();
        parts.add(snapshot.describeNodes(nodes().size()) + " for " + Durations.brief(length) + (full() ? "" : " each"));
        if (!full()) {
            parts.add(atOnce + " of " + Phrases.count(racks.size(), "rack") + " at a time");
        }
        if (!hours.equals(WorkingHours.ALWAYS)) {
            parts.add("within " + hours.describe());
        }
        if (keptUp > 0) {
            parts.add("keeping " + keptUp + "% of each partition up");
        }
        if (from != Times.NONE) {
            parts.add("from " + clock.brief(from));
        }
        if (by != Times.NONE) {
            parts.add("by " + clock.brief(by));
        }
        return String.join(", ", parts);
    }
}
