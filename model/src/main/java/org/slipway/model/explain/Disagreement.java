package org.slipway.model.explain;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Allocation;

/** Some nodes on which what the scheduler believes is not so, with both views in words. */
public record Disagreement(StateMismatch mismatch, NodeSet nodes, String believed, String real) {
    public static List<Disagreement> of(Run run, Plan plan) {
        Words words = new Words(run);
        return run.mismatches(plan).stream()
                .flatMap(mismatch -> of(mismatch, words, plan.at()))
                .toList();
    }

    /** The running job that is misjudged, or -1. */
    public int job() {
        Plan.Slot slot = mismatch.real();
        return slot == null ? -1 : slot.job();
    }

    private static Stream<Disagreement> of(StateMismatch mismatch, Words words, long now) {
        Plan.Slot slot = mismatch.real();
        Booking books = mismatch.believed();
        if (slot == null) {
            return Stream.ofNullable(books).map(booking -> {
                String believed = "unavailable for another " + Durations.brief(booking.end() - now);
                return new Disagreement(mismatch, booking.allocation().nodes(), believed, "free as its jobs end");
            });
        }
        Allocation believed = books == null ? Allocation.NONE : books.allocation();
        Map<List<Integer>, NodeSet.Builder> alike = new LinkedHashMap<>();
        mismatch.phantomNodes().union(mismatch.unseenNodes()).forEach(node -> {
            List<Integer> cores = List.of(
                    believed.on(node).cores(), slot.allocation().on(node).cores());
            alike.computeIfAbsent(cores, key -> new NodeSet.Builder()).add(node);
        });
        return alike.entrySet().stream().map(group -> {
            NodeSet nodes = group.getValue().build();
            String each = nodes.size() > 1 ? " of each" : "";
            IntFunction<String> view = held -> "job " + words.id(slot.job()) + " holds "
                    + (held == 0 ? "nothing" : Resource.CORES.describe(held) + each);
            List<Integer> cores = group.getKey();
            return new Disagreement(mismatch, nodes, view.apply(cores.get(0)), view.apply(cores.get(1)));
        });
    }
}
