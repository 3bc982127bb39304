package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.starts;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.submit;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.verified;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;

/** Limits, QOS flags, access and priority on four nodes. The expected values follow sacctmgr(1) and slurm.conf(5). */
class AccountingRulesTest {
    private static Scenario site(String policy, String partition, String accounting) {
        return Fixtures.scenario(3, """
        'policy': {'preset': 'slurm' %s}, 'partitions': [{'name': 'p', 'nodes': 'ALL' %s}], 'accounting': [%s],
        'nodes': [{'names': 'n[1-4]', 'cores': 4, 'memory': 8000, 'gpus': 2, 'gpuType': 'a100', 'resources': {'fpga': 2}}]""".formatted(policy, partition, accounting));
    }

    private static String started(Scenario site, String jobs) {
        return starts(verified(submit(site, jobs)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'group.amount of gres/fpga': 3; 2x -q q --gres=fpga:2, -q q; 0 60 0",
                "'user.amount of gres/gpu:a100': 1; 2x -q q --uid ada --gres=gpu:a100:1, -q q --uid ben --gres=gpu:a100:1; 0 60 0",
                "'account.cores': 4; 2x -q q -A chem -n 3, -q q -A bio -n 3; 0 60 0",
                "'job.per-node of cpu': 2; -q q -N 1 -n 3, -q q -N 2 --ntasks-per-node=2; never 0",
                "'job.least of gres/gpu': 1; -q q, -q q --gres=gpu:1; never 0",
                "'job.core-minutes-left': 120; -q q -n 3, -q q -n 2; never 0",
                "'job.seconds': 1800; -q q, -q q -t 30; never 0"
            })
    void aQosLimitsAnyResource(String limits, String jobs, String expected) {
        assertThat(started(site("", "", "{'qos': 'q', 'limits': {" + limits + "}}"), jobs))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"no-decay; 0 60 120", "over-part-qos; 0 0 60"})
    void thePartitionsQosComesFirstUnlessTheJobsOverridesIt(String flags, String expected) {
        String accounting =
                "{'qos': 'part', 'limits': {'user.jobs': 1}}, {'qos': 'q', 'limits': {'user.jobs': 2}, 'options': {'flags': ['%s']}}";
        Scenario site = site("", ", 'qos': 'part'", accounting.formatted(flags));
        assertThat(started(site, "3x -q q --uid ada")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "partition-time-limit; 'maxTime': '30m'; -n 1",
                "partition-max-nodes; 'maxNodes': 1; -N 2",
                "partition-min-nodes; 'terms': {'minNodes': 2}; -N 1"
            })
    void aFlagWaivesAPartitionsLimit(String flag, String limit, String job) {
        Scenario site =
                site("", ", " + limit, "{'qos': 'plain'}, {'qos': 'q', 'options': {'flags': ['" + flag + "']}}");
        assertThat(started(site, "-q plain " + job + ", -q q " + job)).isEqualTo("never 0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "deny-on-limit; -n 3; DenyOnLimit",
                "requires-reservation; -n 1; only for jobs in a reservation",
                "no-decay; -a 1-3; it would break"
            })
    void someJobsAreRefusedAsTheyAreSubmitted(String flag, String job, String cause) {
        Scenario site = site(
                "",
                "",
                "{'qos': 'q', 'limits': {'job.cores': 2, 'user.submitted': 2}, 'options': {'flags': ['" + flag
                        + "']}}");
        assertThatThrownBy(() -> submit(site, "-q q " + job))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'on': 'n1'", "'shares': [{'nodes': 'n1', 'cores': 1, 'gpus': 1}]"})
    void aRunningJobsGpusCountUnderTheirNodesType(String where) {
        Scenario site = Fixtures.scenario(3, """
        'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n1', 'cores': 4, 'gpus': 2, 'gpuType': 'a100'}],
        'accounting': [{'qos': 'q', 'limits': {'group.amount of gres/gpu:a100': 1}}],
        'jobs': [{'id': 1, 'qos': 'q', 'cores': 1, 'gpus': 1, 'limit': '1h', 'running': {%s}}]""".formatted(where));
        assertThat(started(site, "-q q --gres=gpu:a100:1")).isEqualTo("0 60");
    }

    @Test
    void noReserveLetsALongJobPass() {
        String jobs = "-N 3 --exclusive, -q q -N 4 --exclusive, -t 300";
        assertThat(started(site("", "", "{'qos': 'q'}"), jobs)).isEqualTo("0 60 120");
        assertThat(started(site("", "", "{'qos': 'q', 'options': {'flags': ['no-reserve']}}"), jobs))
                .isEqualTo("0 300 0");
    }

    @Test
    void aLimitFactorScalesTheAssociationsLimit() {
        String accounting =
                "{'account': 'a', 'limits': {'group.cores': 2}}, {'account': 'a', 'user': 'ada'}, {'qos': 'q', 'options': {'limitFactor': 2}}";
        assertThat(started(site("", "", accounting), "3x -A a --uid ada -q q -n 2"))
                .isEqualTo("0 0 60");
    }

    /** The budget is 200 core-minutes, and does not decay. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "off; 200; 1; -n 1; never",
                "off; 199; 1; -n 4; 0",
                // With safe, a job starts only if it can run to its limit, beside those that run.
                "on; 100; 1; -n 2, -n 1; never 0",
                "on; 0; 1; 2x -n 2; 0 never",
                "on; 0; 2; -n 2, -n 1; never 0"
            })
    void aBudgetIsUsedUp(String safe, int spent, int factor, String jobs, String expected) {
        String qos = """
        {'qos': 'q', 'limits': {'group.minutes of cpu': 200}, 'spent': {'minutes of cpu': %d},
         'options': {'flags': ['no-decay', 'usage-factor-safe'], 'usageFactor': %d}}""";
        Scenario site = site(", 'safe-budgets': '" + safe + "'", "", qos.formatted(spent, factor));
        assertThat(started(site, jobs.replace("-n", "-q q -n"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'allowAccounts': ['chem']; -A chem, -A bio; 0 never",
                // An account's rule holds for those below it too.
                "'allowAccounts': ['science']; -A chem --uid ada, -A bio; 0 never",
                "'denyAccounts': ['chem']; -A chem, -A bio; never 0",
                "'allowAccounts': ['chem'], 'denyAccounts': ['chem']; -A chem; 0",
                "'allowQos': ['q']; -q q, -q plain; 0 never",
                "'denyQos': ['q']; -q q, -q plain; never 0",
                "'refused': [{'user': 'ada', 'by': 'group'}]; --uid ada, --uid ben; never 0",
                "'needsReservation': true; -n 1; never"
            })
    void aPartitionAdmitsOnlySome(String terms, String jobs, String expected) {
        String accounting =
                "{'account': 'science'}, {'account': 'chem', 'parent': 'science'}, {'account': 'chem', 'user': 'ada'}, {'qos': 'q'}, {'qos': 'plain'}";
        assertThat(started(site("", ", 'terms': {" + terms + "}", accounting), jobs))
                .isEqualTo(expected);
    }

    /** The job has a quarter of the nodes, cores and GPUs for ten minutes, and half the highest priority of any QOS. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "qos-weight=1000; 500",
                "qos-weight=1000 PriorityFlags=NO_NORMAL_QOS; 5000",
                "partition-weight=1000; 1000",
                "partition-weight=1000 PriorityFlags=NO_NORMAL_ALL; 3000",
                "size-weight=1000; 250",
                "size-weight=1000 favour-small=on; 750",
                "size-weight=1000 PriorityFlags=SMALL_RELATIVE_TO_TIME; 25",
                "gpu-weight=1000; 250",
                "gpu-weight=1000 PriorityFlags=NO_NORMAL_TRES; 2000"
            })
    void flagsChangeThePriority(String settings, long expected) {
        Scenario site =
                site("", ", 'priorityFactor': 3", "{'qos': 'q', 'priority': 5}, {'qos': 'top', 'priority': 10}");
        Run run = Fixtures.run(submit(site, "-q q -N 1 -n 4 --gres=gpu:2 -t 10"), settings.split(" ", -1));
        assertThat(run.planAt(0).waiting().get(0).priority()).isEqualTo(expected);
    }
}
