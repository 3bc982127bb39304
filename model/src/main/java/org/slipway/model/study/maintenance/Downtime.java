package org.slipway.model.study.maintenance;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** Some nodes, out of service from {@code start} until {@code end}. */
public record Downtime(NodeSet nodes, long start, long end) {
    boolean covers(long time) {
        return start <= time && time < end;
    }

    boolean overlaps(Downtime other) {
        return start < other.end && other.start < end;
    }

    /** What a snapshot has down already, or is to have. */
    static List<Downtime> known(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        List<Downtime> known = new ArrayList<>();
        known.add(new Downtime(cluster.all().minus(cluster.up()), snapshot.now(), Times.FOREVER));
        snapshot.outages().forEach(one -> known.add(new Downtime(one.nodes(), one.start(), one.end())));
        snapshot.occurrences().stream()
                .filter(AdvanceReservation::maintenance)
                .forEach(one -> known.add(new Downtime(one.nodes(), one.start(), one.end())));
        return known;
    }

    /** The moments of this one at which the most can be down: its start, and those of others within it. */
    LongStream peaks(List<Downtime> others) {
        return LongStream.concat(
                        LongStream.of(start),
                        others.stream().mapToLong(Downtime::start).filter(this::covers))
                .distinct();
    }

    static NodeSet downAt(long time, List<Downtime> all) {
        return NodeSet.unionOf(all.stream().filter(one -> one.covers(time)).map(Downtime::nodes));
    }
}
