package org.slipway.model.schedulers.slurm.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;

class ShareTreeTest {
    // Account a has 3 of the 4 shares and 900 of the 1,000 used; its users x and y have equal shares.
    private static final ShareTree TREE = new ShareTree(List.of(
            of("root", "", 1, 1000),
            of("a", "", 3, 900),
            of("a", "x", 1, 800),
            of("a", "y", 1, 100),
            of("b", "", 1, 100),
            of("b", "z", 1, 50),
            of("b", "w", 1, 50)));

    private static Association of(String account, String user, long shares, double usage) {
        return new Association(account, user, account.equals("root") ? "" : "root", shares, usage, 0, List.of());
    }

    private static double[] ofUsers(FairShareAlgorithm algorithm) {
        FairShare shares = new FairShare(
                TREE, Policy.of(Slurm.PRESET).with(MultifactorSettings.SHARE_ALGORITHM.is(algorithm)), null, false);
        return IntStream.of(2, 3, 5, 6).mapToDouble(shares::factor).toArray();
    }

    @Test
    void fairTreeRanksAllOfTheBetterAccountFirstAndTiesShareARank() {
        assertThat(ofUsers(FairShareAlgorithm.FAIR_TREE)).containsExactly(0.25, 0.5, 1, 1);
    }

    @Test
    void classicLeansEachUsersUsageTowardsTheAccounts() {
        assertThat(ofUsers(FairShareAlgorithm.CLASSIC))
                .containsExactly(
                        new double[] {
                            Math.pow(2, -0.85 / 0.375),
                            Math.pow(2, -0.5 / 0.375),
                            Math.pow(2, -0.075 / 0.125),
                            Math.pow(2, -0.075 / 0.125)
                        },
                        within(1e-12));
    }
}
