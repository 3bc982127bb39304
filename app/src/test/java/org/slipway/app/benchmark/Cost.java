package org.slipway.app.benchmark;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What some work took, in seconds. Ratios use the CPU time, which a busy machine disturbs less. */
record Cost(double cpu, double wall) {
    static final double MB = 1 << 20;

    /** The CPU time is this thread's, so it leaves out the compiler and the collector. */
    static Cost of(Runnable work) {
        long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        long wall = System.nanoTime();
        work.run();
        return new Cost(
                (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpu) / 1e9,
                (System.nanoTime() - wall) / 1e9);
    }

    /** The median of some runs, after others that are not timed. */
    static Cost warm(int untimed, int timed, Runnable work) {
        IntStream.range(0, untimed).forEach(i -> work.run());
        return median(IntStream.range(0, timed).mapToObj(i -> of(work)).toList());
    }

    static Cost median(List<Cost> costs) {
        return new Cost(
                costs.stream().mapToDouble(Cost::cpu).sorted().toArray()[costs.size() / 2],
                costs.stream().mapToDouble(Cost::wall).sorted().toArray()[costs.size() / 2]);
    }

    /** The megabytes of heap that a result keeps alive. */
    static double heapOf(Supplier<?> work) {
        double before = liveHeap();
        Object result = work.get();
        double after = liveHeap();
        Reference.reachabilityFence(result);
        return after - before;
    }

    static double liveHeap() {
        // The serial collector leaves some dead objects in place, except in every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(
                    least,
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
        return least / MB;
    }

    @Override
    public String toString() {
        return cpu < 1
                ? String.format(Locale.ROOT, "%.1f ms CPU, %.1f ms wall", 1000 * cpu, 1000 * wall)
                : String.format(Locale.ROOT, "%.2f s CPU, %.2f s wall", cpu, wall);
    }
}
