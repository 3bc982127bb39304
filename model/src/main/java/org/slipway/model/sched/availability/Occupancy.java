package org.slipway.model.sched.availability;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.workload.Allocation;

/** What is free on each node at one instant, given the jobs that run then. */
public final class Occupancy {
    private final Hardware hardware;
    private final ResourceIndex index;
    private final int width;
    private final int[] allCores;

    /** A vector for each node. */
    private final long[] free;

    private final int[] jobs;
    private final NodeMask idle;
    private final NodeMask open;

    public Occupancy(Hardware hardware) {
        this.hardware = hardware;
        index = hardware.cluster().resources();
        width = index.width();
        free = new long[hardware.nodes() * width];
        jobs = new int[hardware.nodes()];
        allCores = new int[hardware.nodes()];
        for (int node = 0; node < hardware.nodes(); node++) {
            index.add(hardware.size(node), 1, free, node * width);
            allCores[node] = hardware.size(node).cores();
        }
        idle = hardware.mask(hardware.cluster().all());
        open = idle.copy();
    }

    public void assign(Occupancy other) {
        System.arraycopy(other.free, 0, free, 0, free.length);
        idle.assign(other.idle);
        open.assign(other.open);
    }

    /** Gives an allocation back ({@code sign} 1), or takes it (-1). */
    public void change(Allocation allocation, int sign) {
        for (Allocation.Share share : allocation.shares()) {
            NodeSet nodes = share.nodes();
            long[] each = index.vector(share.each(), 1);
            for (int r = 0; r < nodes.rangeCount(); r++) {
                for (int node = nodes.from(r); node < nodes.to(r); node++) {
                    jobs[node] -= sign;
                    change(node, each, 0, sign);
                }
            }
        }
    }

    /** The same on one node, for the vector that begins at a cell. */
    public void change(int node, long[] cells, int at, int sign) {
        int own = node * width;
        // The standard kinds are spelled out, since a loop of three costs more than its work.
        long cores = free[own] += sign * cells[at];
        free[own + 1] += sign * cells[at + 1];
        free[own + 2] += sign * cells[at + 2];
        for (int kind = 3; kind < width; kind++) {
            free[own + kind] += sign * cells[at + kind];
        }
        idle.set(node, cores == allCores[node]);
        open.set(node, cores > 0);
    }

    /** The only nodes on which a demand can have room. */
    public NodeMask openTo(Demand demand) {
        return demand.allocator().whole() ? idle : open;
    }

    public Resources free(int node) {
        return Resources.of(
                index.kinds(),
                kind -> Math.max(0, free[node * width + index.kinds().indexOf(kind)]));
    }

    /** Good only where every change was of a whole allocation. */
    public int jobs(int node) {
        return jobs[node];
    }

    public NodeMask idle() {
        return idle;
    }

    public int room(Demand demand, int node) {
        return demand.allocator().room(hardware.size(node), free, node * width);
    }
}
