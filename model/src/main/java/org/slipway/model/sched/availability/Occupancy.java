package org.slipway.model.sched.availability;

import java.util.Arrays;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resources;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.workload.Allocation;

/** What is free on each node at one instant, given the jobs that run then. */
public final class Occupancy {
    private final Hardware hardware;
    private final int[] allCores;
    private final int[] cores;
    private final long[] memory;
    private final int[] gpus;
    private final int[] jobs;
    private final NodeMask idle;
    private final NodeMask open;

    public Occupancy(Hardware hardware) {
        this.hardware = hardware;
        cores = new int[hardware.nodes()];
        memory = new long[hardware.nodes()];
        gpus = new int[hardware.nodes()];
        jobs = new int[hardware.nodes()];
        Arrays.setAll(cores, node -> hardware.size(node).cores());
        Arrays.setAll(memory, node -> hardware.size(node).memoryMb());
        Arrays.setAll(gpus, node -> hardware.size(node).gpus());
        allCores = cores.clone();
        idle = hardware.mask(hardware.cluster().all());
        open = idle.copy();
    }

    public void assign(Occupancy other) {
        System.arraycopy(other.cores, 0, cores, 0, cores.length);
        System.arraycopy(other.memory, 0, memory, 0, memory.length);
        System.arraycopy(other.gpus, 0, gpus, 0, gpus.length);
        idle.assign(other.idle);
        open.assign(other.open);
    }

    /** Gives an allocation back ({@code sign} 1), or takes it (-1). */
    public void change(Allocation allocation, int sign) {
        for (Allocation.Share share : allocation.shares()) {
            NodeSet nodes = share.nodes();
            for (int r = 0; r < nodes.rangeCount(); r++) {
                for (int node = nodes.from(r); node < nodes.to(r); node++) {
                    jobs[node] -= sign;
                    change(
                            node,
                            sign * share.each().cores(),
                            sign * share.each().memoryMb(),
                            sign * share.each().gpus());
                }
            }
        }
    }

    public void change(int node, int byCores, long byMemory, int byGpus) {
        cores[node] += byCores;
        memory[node] += byMemory;
        gpus[node] += byGpus;
        idle.set(node, cores[node] == allCores[node]);
        open.set(node, cores[node] > 0);
    }

    /** The only nodes on which a demand can have room. */
    public NodeMask openTo(Demand demand) {
        return demand.sizing().whole() ? idle : open;
    }

    public Resources free(int node) {
        return new Resources(Math.max(0, cores[node]), Math.max(0, memory[node]), Math.max(0, gpus[node]));
    }

    /** Good only where every change was of a whole allocation. */
    public int jobs(int node) {
        return jobs[node];
    }

    public NodeMask idle() {
        return idle;
    }

    public int room(Demand demand, int node) {
        return demand.sizing().room(hardware.size(node), cores[node], memory[node], gpus[node]);
    }
}
