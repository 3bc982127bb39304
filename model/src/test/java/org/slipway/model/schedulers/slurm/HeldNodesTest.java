package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.open;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.starts;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.submit;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.verified;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Nodes that are a job's and yet do not run it: they boot, their GPU is divided, or its partition refuses it. */
class HeldNodesTest {
    private static Scenario with(Scenario site, String key, String value) {
        return site.withAll(List.of(new PolicyEdit.Change(Catalogue.parse(key, value))));
    }

    @Test
    void aJobsTimeCountsFromWhenItsNodeIsUpAndTheNextFindsItAwake() {
        Scenario site =
                with(open("SuspendTime=1800 / NodeName=n1 CPUs=1 State=CLOUD").scenario(), "boot-time", "5m");
        assertThat(starts(verified(submit(site, "3x -n 1")))).isEqualTo("0 65 125");
    }

    @Test
    void aNodeThatHasGoneBackToSleepBootsAgain() {
        Scenario site =
                with(open("SuspendTime=1800 / NodeName=n1 CPUs=1 State=CLOUD").scenario(), "boot-time", "5m");
        assertThat(starts(verified(submit(site, "-n 1, 2x --begin=now+2hours"))))
                .isEqualTo("0 120 185");
    }

    @Test
    void aJobThatWaitsForADividedGpuIsShownWhenItCanHaveIt() {
        Scenario site = open("GresTypes=gpu,shard / NodeName=n1 CPUs=4 Gres=gpu:1,shard:4")
                .scenario();
        Run run = verified(submit(site, "--gres=shard:1 -t 20, --gres=shard:1 -t 30, --gres=gpu:1"));
        assertThat(starts(run)).isEqualTo("0 0 30");
        Plan.Entry whole = run.planAt(run.begin() + Times.MINUTE).entry(2).orElseThrow();
        assertThat(whole.reason()).isEqualTo(Reason.DEVICES_HELD);
        assertThat(whole.start()).isEqualTo(run.start(2));
    }

    @ParameterizedTest
    @CsvSource({"-n 2, 0 10", "--exclusive, 0 60"})
    void aJobThatHasItsNodesWholeIsNotSuspended(String guest, String expected) {
        Scenario site = twoTiers("NodeName=n1 CPUs=2");
        assertThat(starts(verified(submit(site, "-p low " + guest + ", --begin=now+10minutes"))))
                .isEqualTo(expected);
    }

    /** The guest is on n1. The job of the higher tier waits for a node, and both could take it from the same moment. */
    @ParameterizedTest
    @CsvSource({"0, n1", "120, n2"})
    void theCoresOfAnExemptJobAreTakenOnlyIfNoOthersAreIdle(String exempt, String expected) {
        Scenario site = twoTiers("PreemptExemptTime=" + exempt + " / NodeName=n[1-2] CPUs=2");
        Run run = verified(submit(
                site, "-p low -w n1 -t 600, -N 2 --ntasks-per-node=2 --begin=now+1minutes, -n 2 --begin=now+2minutes"));
        Plan.Entry waiting =
                run.planAt(run.begin() + 10 * Times.MINUTE).entry(2).orElseThrow();
        assertThat(site.base().cluster().hostList(waiting.nodes())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"'', promised promised", "--prefer=fast, promised not-tested"})
    void aJobThatPrefersNodesTakesTwoOfItsUsersTests(String option, String expected) {
        Scenario site = open("SchedulerParameters=bf_max_job_user=2 / NodeName=n1 CPUs=1 Features=fast")
                .scenario();
        Run run = verified(submit(site, "--uid ada, --uid ben " + option + " -n 1, --uid ben"));
        Plan plan = run.planAt(run.begin() + 10 * Times.MINUTE);
        assertThat(plan.entry(1).orElseThrow().reason().key() + " "
                        + plan.entry(2).orElseThrow().reason().key())
                .isEqualTo(expected);
    }

    /** The guest keeps the memory that the last job needs. That job's attempt is at the end of the promise before it. */
    @ParameterizedTest
    @CsvSource({"30, true", "300, false"})
    void whatASuspendedJobKeepsIsGoneForAnAttemptAfterItsEnd(int minutes, boolean promised) {
        Scenario site = twoTiers("NodeName=n1 CPUs=2");
        Run run = verified(submit(
                site,
                "-p low --mem=7000 -t " + minutes
                        + ", -n 2 --begin=now+1minutes, -n 2 --begin=now+2minutes, --mem=7000 --begin=now+3minutes"));
        Plan.Entry last = run.planAt(run.begin() + 10 * Times.MINUTE).entry(3).orElseThrow();
        assertThat(last.start() != Times.NONE).isEqualTo(promised);
    }

    /** Two nodes are busy for an hour, and the third is idle. */
    @ParameterizedTest
    @CsvSource({"bf_continue, n[1-2]", "bf_busy_nodes, n[1-3]"})
    void preferringBusyNodesKeepsOneIdleNodeTooMany(String parameter, String expected) {
        Scenario site = open("SchedulerParameters=" + parameter + " / NodeName=n[1-3] CPUs=1")
                .scenario();
        Run run = verified(submit(site, "-N 2 -w n[1-2], -N 2"));
        Plan.Entry waiting =
                run.planAt(run.begin() + 10 * Times.MINUTE).entry(1).orElseThrow();
        assertThat(site.base().cluster().hostList(waiting.nodes())).isEqualTo(expected);
        assertThat(run.allocation(1).nodes().size()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"OFF, true", "GANG, false"})
    void underGangSpecialisedCoresCountAgainstAPartitionsShareOfANode(String mode, boolean promised) {
        Scenario site = open("PreemptMode=" + mode
                        + " / NodeName=n1 CPUs=8 CoreSpecCount=2 / PartitionName=p Nodes=ALL MaxCPUsPerNode=4 Default=YES")
                .scenario();
        Run run = verified(submit(site, "-n 2, -n 4"));
        assertThat(run.planAt(run.begin() + Times.MINUTE).entry(1).orElseThrow().start() != Times.NONE)
                .isEqualTo(promised);
    }

    @ParameterizedTest
    @CsvSource({"NO, never never", "ALL, never 0"})
    void aRefusedJobKeepsItsNodesFromOthersUnlessLimitsAreEnforced(String enforced, String expected) {
        Scenario site =
                open("EnforcePartLimits=%s / AccountingStorageEnforce=associations  / SchedulerParameters=sched_interval=-1 / NodeName=n1 CPUs=1 / PartitionName=p Nodes=ALL DenyAccounts=art"
                                .formatted(enforced))
                        .scenario();
        Run run = verified(submit(site, "-A art, -A law"));
        assertThat(starts(run)).isEqualTo(expected);
        assertThat(run.planAt(run.begin()).entry(0).orElseThrow())
                .extracting(Plan.Entry::reason, Plan.Entry::start)
                .containsExactly(Reason.NOT_ALLOWED, Times.NONE);
    }

    /** Jobs of the default partition suspend those of {@code low}. */
    private static Scenario twoTiers(String lines) {
        return open("PreemptType=preempt/partition_prio / PreemptMode=SUSPEND,GANG / " + lines
                        + " / PartitionName=low Nodes=ALL / PartitionName=high Nodes=ALL PriorityTier=2 Default=YES")
                .scenario();
    }
}
