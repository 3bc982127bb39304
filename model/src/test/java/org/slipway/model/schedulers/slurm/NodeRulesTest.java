package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.open;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.places;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.starts;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.submit;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.verified;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** How Slurm gives out the cores of nodes, and to whom. The expected values follow slurm.conf(5) and sbatch(1). */
class NodeRulesTest {
    private static Run run(String conf, String jobs) {
        return verified(submit(open(conf).scenario(), jobs));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                // No two jobs share a core, whatever the unit, once its threads are configured.
                "CR_Core_Memory; ; 5x -n 1; 0 0 0 0 60",
                "CR_CPU_Memory; ; 5x -n 1; 0 0 0 0 60",
                "CR_Socket_Memory; ; 3x -n 1; 0 0 60",
                "CR_Socket_Memory; ; -n 5, -n 1; 0 60",
                "CR_Core_Memory; ; -n 3, -n 4, -n 1; 0 0 60",
                "CR_Core_Memory; CPUs=4; -n 5, -n 3, -n 1, -n 1; never 0 0 60",
                "CR_Core_Memory,CR_ONE_TASK_PER_CORE; ; -n 3, -n 2; 0 60",
                "CR_Core_Memory; ; -n 3 --ntasks-per-core=1, -n 3; 0 60",
                "CR_Core_Memory; ; -n 5 --threads-per-core=1, -n 4 --threads-per-core=1, -n 1; never 0 60",
                "CR_Core_Memory; CoreSpecCount=1; -n 7, -n 6; never 0",
                "CR_Core_Memory; CpuSpecList=0; -n 7, -n 6; never 0",
                "CR_Socket_Memory; CoreSpecCount=2; 3x -n 1; 0 0 60",
                "CR_Core_Memory; MemSpecLimit=1000; --mem=7001, --mem=4000, --mem=3000, --mem=1; never 0 0 60",
                "CR_Core; ; 2x --mem=6000; 0 0"
            })
    void aNodeOfTwoSocketsWithTwoCoresOfTwoThreads(String unit, String extra, String jobs, String expected) {
        String conf = "SelectTypeParameters=%s / NodeName=n1 Sockets=2 CoresPerSocket=2 ThreadsPerCore=2 %s"
                .formatted(unit, extra == null ? "" : extra);
        assertThat(starts(run(conf, jobs))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "NodeName=n1 CPUs=4; 5x -n 1; 0 n1, 0 n1, 0 n1, 0 n1, 60 n1",
                "NodeName=n1 CPUs=4 ThreadsPerCore=2 / NodeName=n2 CPUs=4; 3x -n 1 -w n1, 3x -n 1 -w n2; 0 n1, 0 n1, 60 n1, 0 n2, 0 n2, 0 n2",
                "NodeName=n1 CPUs=4 ThreadsPerCore=2 / NodeName=n2 CPUs=4; -N 1 -n 3 --threads-per-core=1; 0 n2",
                "NodeName=n[1-2] CPUs=4; 3x -n 1; 0 n1, 0 n1, 0 n1",
                "NodeName=n[1-2] CPUs=4 / SelectTypeParameters=CR_Core_Memory,CR_LLN; -n 2, 2x -n 1; 0 n1, 0 n2, 0 n2",
                "NodeName=n[1-2] CPUs=4 / PartitionName=p Nodes=ALL LLN=YES; 2x -n 1; 0 n1, 0 n2",
                // A node with specialised cores is never wholly free.
                "NodeName=n1 CPUs=4 CoreSpecCount=1 / NodeName=n2 CPUs=4 / PartitionName=p Nodes=ALL LLN=YES; -n 1; 0 n2",
                // After n1 with four cores free, n2 with as many is taken before the emptier n3 is seen.
                "NodeName=n1 CPUs=4 / NodeName=n2 CPUs=8 / NodeName=n3 CPUs=4 / PartitionName=p Nodes=ALL LLN=YES; -n 4 -w n2, -N 2; 0 n2, 0 n[1-2]",
                "NodeName=n1 CPUs=4 / PartitionName=p Nodes=ALL MaxCPUsPerNode=2 / PartitionName=q Nodes=ALL; 3x -p p, -p q -t 30; 0 n1, 0 n1, 60 n1, 0 n1",
                "NodeName=n1 CPUs=4 State=CLOUD / NodeName=n2 CPUs=4; -n 4; 0 n2",
                "NodeName=n[1-4] CPUs=1; -w n2, -N 2 --contiguous; 0 n2, 0 n[3-4]",
                // One node with more cores than the run of two together does not keep the job from that run.
                "NodeName=n[1-3] CPUs=2 / NodeName=n4 CPUs=8; -n 2 -w n3, -N 2 --ntasks-per-node=1 --contiguous; 0 n3, 0 n[1-2]",
                "NodeName=n[1-3] CPUs=1; -w n2, -N 2 --contiguous; 0 n2, 60 n[1-2]",
                "NodeName=n1 CPUs=1 / NodeName=n2 CPUs=1 Features=fast; 2x --prefer=fast; 0 n2, 0 n1"
            })
    void theChoiceOfNodes(String conf, String jobs, String expected) {
        assertThat(places(run(conf, jobs))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "OverSubscribe=NO; 2x -n 4 --oversubscribe; 0 60",
                "OverSubscribe=FORCE:2; 3x -n 4; 0 0 60",
                "OverSubscribe=FORCE; 5x -n 4; 0 0 0 0 60",
                "OverSubscribe=YES:2; 3x -n 4 --oversubscribe; 0 0 60",
                "OverSubscribe=YES:2; -n 4, -n 4 --oversubscribe; 0 60",
                "OverSubscribe=YES:2; -n 4 --oversubscribe, -n 4; 0 60",
                // Memory is never oversubscribed.
                "OverSubscribe=FORCE:2; 2x -n 4 --mem=5000; 0 60",
                "OverSubscribe=EXCLUSIVE; 2x -n 1; 0 60",
                "ExclusiveUser=YES; --uid ada, --uid ben, --uid ada -t 30; 0 60 0",
                "OverSubscribe=NO; --uid ada --exclusive=user, --uid ben, --uid ada -t 30; 0 60 0",
                "OverSubscribe=NO; --uid ben, --uid ada --exclusive=user; 0 60",
                "OverSubscribe=NO / MCSPlugin=mcs/account / MCSParameters=enforced,select; -A chem, -A bio, -A chem -t 30; 0 60 0",
                "OverSubscribe=NO / MCSPlugin=mcs/account / MCSParameters=enforced,noselect; -A chem --exclusive=mcs, -A bio; 0 0",
                "OverSubscribe=NO / MCSPlugin=mcs/account; -A chem, -A bio; 0 0",
                "OverSubscribe=NO / MCSPlugin=mcs/account; -A chem --exclusive=mcs, -A bio, -A chem --exclusive=mcs -t 30; 0 60 0",
                "OverSubscribe=NO / MCSPlugin=mcs/label / MCSParameters=select; --mcs-label=a, --mcs-label=b, --mcs-label=a -t 30; 0 60 0"
            })
    void whoSharesANodeOfFourCores(String terms, String jobs, String expected) {
        assertThat(starts(run("NodeName=n1 CPUs=4 / PartitionName=p Nodes=ALL " + terms, jobs)))
                .isEqualTo(expected);
    }

    @Test
    void oversubscriptionOfWholeNodesIsReported() {
        Input input =
                open("SelectType=select/linear / NodeName=n1 CPUs=4 / PartitionName=p Nodes=ALL OverSubscribe=FORCE:2");
        assertThat(input.notModelled()).anyMatch(note -> note.startsWith("OverSubscribe under select/linear"));
        assertThat(starts(verified(submit(input.scenario(), "2x -n 4")))).isEqualTo("0 60");
    }

    /** Each of two leaf switches has one free node for an hour. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"-N 2; 0; 0", "-N 2 --switches=2; 0; 0", "-N 2 --switches=1; 5; 6", "-N 2 --switches=1@2; 2; 3"})
    void aJobWaitsForFewSwitchesOnlySoLong(String job, long earliest, long latest) {
        Scenario site = Fixtures.scenario(3, """
        'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-4]'}],
        'switches': [{'name': 'a', 'nodes': 'n[1-2]'}, {'name': 'b', 'nodes': 'n[3-4]'}, {'name': 'top', 'switches': ['a', 'b']}]""");
        Run run = verified(submit(site, "-w n1, -w n3, " + job));
        assertThat(run.start(2)).isBetween(earliest * Times.MINUTE, latest * Times.MINUTE);
    }

    @Test
    void aRebootIsPlannedWithAndADrainIsNot() {
        String site = """
        'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-2]'}], 'jobs': [{'id': 1, 'nodes': 2, 'limit': '1h'}],
        'outages': [{'nodes': 'n2', 'start': '+0m', 'end': '+30m', 'kind': '%s'}]""";
        assertThat(Fixtures.plan(Fixtures.scenario(3, site.formatted("rebooting"))))
                .singleElement()
                .asString()
                .startsWith("1 promised");
        assertThat(Fixtures.plan(Fixtures.scenario(3, site.formatted("drained"))))
                .containsExactly("1 nodes-down");
        assertThat(starts(verified(Fixtures.scenario(3, site.formatted("rebooting")))))
                .isEqualTo("30");
    }
}
