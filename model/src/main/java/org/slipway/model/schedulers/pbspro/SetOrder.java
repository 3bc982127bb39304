package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.slipway.model.resource.Resource;
import org.slipway.model.workload.Allocation;

/**
 * The placement sets during one search, smallest first and then fullest first. They are sorted again at every start
 * and before every try, and ties keep the order that they had, so the order depends on the way there.
 */
final class SetOrder {
    private static final class Standing {
        final VnodeSet set;
        long freeCores;
        long freeMemory;

        Standing(VnodeSet set) {
            this.set = set;
        }
    }

    private static final Comparator<Standing> ORDER = Comparator.<Standing>comparingLong(
                    one -> one.set.total().cores())
            .thenComparingLong(one -> one.set.total().memoryMb())
            .thenComparingLong(one -> Math.max(0, one.freeCores))
            .thenComparingLong(one -> Math.max(0, one.freeMemory));

    private final List<Standing> sets = new ArrayList<>();
    private final Vnodes vnodes;

    SetOrder(List<VnodeSet> all, Vnodes vnodes) {
        all.forEach(set -> sets.add(new Standing(set)));
        this.vnodes = vnodes;
    }

    /** Counts afresh what is free at a time, but for some vnodes that are out of use. */
    void recount(long time, IntPredicate inUse) {
        int memory = vnodes.index.kinds().indexOf(Resource.MEMORY);
        for (Standing one : sets) {
            one.freeCores = 0;
            one.freeMemory = 0;
            for (int node : one.set.order()) {
                if (vnodes.freeCores(node, time) > 0 && inUse.test(node)) {
                    long[] free = vnodes.freeAt(node, time);
                    one.freeCores += free[0];
                    one.freeMemory += free[memory];
                }
            }
        }
        sets.sort(ORDER);
    }

    /** What a start asks for counts at once, though an end waits for the next recount. */
    void started(Allocation held) {
        Allocation taken = vnodes.asked(held);
        for (Standing one : sets) {
            one.freeCores -= taken.total(Resource.CORES, one.set.members());
            one.freeMemory -= taken.total(Resource.MEMORY, one.set.members());
        }
        sets.sort(ORDER);
    }

    int size() {
        return sets.size();
    }

    VnodeSet get(int place) {
        return sets.get(place).set;
    }
}
