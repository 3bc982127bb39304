package org.slipway.model.sim;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** Gives processors to tasks that were scheduled on counts. Any will do, so they are chosen to be easy to draw. */
final class PoolRows {
    private record Span(int task, long start, long end, int count) {}

    private record Held(long end, NodeSet nodes) {}

    private final Hardware hardware;
    private final Tasks tasks;
    private final Allocation[] byTask;

    /** Earlier tasks get the same rows however far the run has got. */
    PoolRows(Hardware hardware, Tasks tasks, long[] starts, long[] ends) {
        this.hardware = hardware;
        this.tasks = tasks;
        byTask = new Allocation[starts.length];
        Arrays.fill(byTask, Allocation.NONE);
        Stream<Span> spans = IntStream.range(0, starts.length)
                .filter(task -> starts[task] != Times.NONE)
                .mapToObj(task -> span(task, starts[task], ends[task]));
        assign(List.of(), spans, (task, allocation) -> byTask[task] = allocation);
    }

    Allocation of(int task) {
        return byTask[task];
    }

    /** Rows for a plan's slots, by task, beside the running tasks as the plan believes them. */
    Map<Integer, Allocation> plan(List<Plan.Slot> running, List<Plan.Slot> slots) {
        Map<Integer, Allocation> rows = new HashMap<>();
        List<Held> taken = running.stream()
                .map(slot -> new Held(slot.end(), slot.allocation().nodes()))
                .toList();
        assign(taken, slots.stream().map(slot -> span(slot.task(), slot.start(), slot.end())), rows::put);
        return rows;
    }

    private Span span(int task, long start, long end) {
        return new Span(task, start, end, tasks.job(tasks.jobOf(task)).request().cores());
    }

    private void assign(List<Held> taken, Stream<Span> spans, BiConsumer<Integer, Allocation> result) {

        NodeMask free = hardware.mask(hardware.up());
        PriorityQueue<Held> held = new PriorityQueue<>(Comparator.comparingLong(Held::end));
        taken.forEach(one -> free.remove(one.nodes()));
        held.addAll(taken);
        for (Span span : spans.sorted(Comparator.comparingLong(Span::start).thenComparingInt(Span::task))
                .toList()) {
            while (!held.isEmpty() && held.element().end() <= span.start()) {
                free.add(held.remove().nodes());
            }
            NodeSet nodes = pick(free, span.count());
            free.remove(nodes);
            held.add(new Held(span.end(), nodes));
            result.accept(span.task(), Allocation.of(nodes, hardware.size(0)));
        }
    }

    /** The first stretch that is long enough, or else the lowest rows. */
    private static NodeSet pick(NodeMask free, int count) {
        NodeSet.Builder lowest = new NodeSet.Builder();
        int missing = count;
        int from = free.next(0);
        while (from >= 0) {
            int to = free.nextGap(from);
            if (to - from >= count) {
                return NodeSet.range(from, from + count);
            }
            if (missing > 0) {
                lowest.add(from, Math.min(to, from + missing));
                missing -= to - from;
            }
            from = free.next(to);
        }
        return lowest.build();
    }
}
