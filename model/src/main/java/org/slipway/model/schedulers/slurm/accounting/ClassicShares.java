package org.slipway.model.schedulers.slurm.accounting;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;

/**
 * The classic fair-share factor, and its depth-oblivious variant. Slurm works out the accounts' effective usage before it
 * charges for the last period, and the users' after that, so the accounts are one recalculation behind.
 */
final class ClassicShares {
    /** How firmly a parent that is far from its share holds its children there, when depth is left out. */
    private static final double PULL = 5;

    private final ShareTree tree;
    private final boolean oblivious;
    private final long dampening;

    /** Each one's part of all shares. */
    private final double[] shares;

    ClassicShares(ShareTree tree, Policy policy) {
        this.tree = tree;
        oblivious = policy.get(MultifactorSettings.FLAGS).has(PriorityFlags.Flag.DEPTH_OBLIVIOUS);
        dampening = policy.get(MultifactorSettings.DAMPENING);
        shares = new double[tree.size()];
        tree.tops().forEach(top -> share(top, 1));
    }

    private void share(int place, double part) {
        shares[place] = part;
        tree.children(place).forEach(child -> share(child, part * fraction(child, place)));
    }

    private double fraction(int child, int parent) {
        return tree.borrows(child) ? 1 : tree.shareUnder(parent, child);
    }

    /** Everyone's effective usage. An account keeps that of {@code behind}, unless it is negative there. */
    double[] effective(double[] usage, double[] behind) {
        double total = tree.tops().stream().mapToDouble(top -> usage[top]).sum();
        double[] own = Arrays.stream(usage)
                .map(used -> total == 0 ? 0 : Math.min(1, used / total))
                .toArray();
        double[] effective = own.clone();
        tree.tops().forEach(top -> lean(top, true, own, behind, effective));
        return effective;
    }

    /** A child's effective usage leans towards its parent's by its share; those just below the top keep their own. */
    private void lean(int parent, boolean top, double[] own, double[] behind, double[] effective) {
        double together = tree.children(parent).stream()
                .filter(child -> !tree.borrows(child))
                .mapToDouble(child -> own[child])
                .sum();
        for (int child : tree.children(parent)) {
            if (!tree.isUser(child) && behind[child] >= 0) {
                effective[child] = behind[child];
            } else if (!top) {
                effective[child] = oblivious && !tree.borrows(child)
                        ? withoutDepth(
                                own[child],
                                shares[child],
                                effective[parent] / shares[parent],
                                together / shares[parent])
                        : own[child] + (effective[parent] - own[child]) * fraction(child, parent);
            }
            lean(child, false, own, behind, effective);
        }
    }

    /** Each ratio is usage over share. Standing well among its siblings helps little where the parent stands badly. */
    private static double withoutDepth(double own, double share, double parentRatio, double siblingRatio) {
        if (own == 0 || share == 0 || parentRatio == 0) {
            return own;
        }
        double local = own / share / siblingRatio;
        double lean = StrictMath.log(parentRatio);
        double power = lean * StrictMath.log(local) >= 0 ? 1 : 1 / (1 + PULL * PULL * lean * lean);
        return parentRatio * StrictMath.pow(local, power) * share;
    }

    double[] factors(double[] effective) {
        return IntStream.range(0, shares.length)
                .mapToDouble(place ->
                        shares[place] == 0 ? 0 : StrictMath.pow(2, -effective[place] / shares[place] / dampening))
                .toArray();
    }
}
