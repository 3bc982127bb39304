package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.steps.Narrator;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.io.Inputs;
import org.slipway.model.report.JobStatus;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;

class ResourcesExplainedTest {
    private static final String SHARDED =
            "{'names': 's1', 'cores': 16, 'gpus': 2, 'resources': {'shard': 8}, 'gpuPart': 'shard', 'gpuList': [{'parts': 4}, {'parts': 4}]}";

    private static Scenario site(String policy, String nodes, String... jobs) {
        return Fixtures.scenario(
                3,
                "'now': '2026-03-02T09:00:00', 'policy': {" + policy + "}, 'nodes': [" + nodes + "], 'jobs': ["
                        + String.join(",", jobs) + "]");
    }

    private static Scenario site(String nodes, List<String> jobs) {
        return site("'preset': 'slurm'", nodes, jobs.toArray(String[]::new));
    }

    /** It holds its nodes for the two hours from now. */
    private static String running(String id, String request, String on) {
        return "{'id': '" + id + "', " + request + ", 'limit': '2h', 'running': {'since': '2026-03-02T09:00:00', " + on
                + "}}";
    }

    private static String waiting(String request) {
        return "{'id': 'w', 'user': 'u', " + request + ", 'limit': '1h'}";
    }

    private static String shardOf(int gpu) {
        return running(
                "s" + gpu,
                "'nodes': 1, 'cores': 1, 'resources': {'shard': 1}",
                "'shares': [{'nodes': 's1', 'cores': 1, 'resources': {'shard': 1}, 'coreIds': '" + gpu
                        + "', 'gpuParts': {'" + gpu + "': 1}}]");
    }

    private static String why(Scenario scenario, String id) {
        Run run = Fixtures.run(scenario);
        Plan plan = run.planAt(run.begin());
        Why why = Why.of(run, plan, JobStatus.find(run, plan, id)).orElseThrow();
        return why.sentence() + " " + why.outcome();
    }

    private static double idleHours(Scenario scenario, Resource kind, Idleness why) {
        Simulator run = new Simulator(scenario, List.of(IdleMeter::new));
        run.finish();
        return run.watcher(IdleMeter.class).orElseThrow().result().rows().stream()
                .filter(row -> row.resource() == kind)
                .mapToDouble(row -> (double) row.seconds(why) / Times.HOUR)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aGpuOfAnotherTypeIsNoDemandAndNoHelp() {
        Scenario scenario = site(
                "{'names': 'a1', 'cores': 8, 'gpus': 2, 'gpuType': 'a100'}, {'names': 'v1', 'cores': 8, 'gpus': 2, 'gpuType': 'v100'}",
                List.of(
                        running("r", "'nodes': 1, 'cores': 1, 'gpus': 1", "'on': 'a1'"),
                        waiting("'nodes': 1, 'cores': 1, 'gpus': 2, 'gpuType': 'a100'")));
        assertThat(why(scenario, "w"))
                .startsWith("It needs 1 core, 2 a100 GPUs for 1h")
                .contains("On v1, the free GPUs are not of type a100; on a1, too few a100 GPUs are free.");
        assertThat(idleHours(scenario, Resource.GPUS.ofType("a100"), Idleness.RESERVED))
                .isEqualTo(2);
        assertThat(idleHours(scenario, Resource.GPUS.ofType("v100"), Idleness.NO_DEMAND))
                .isEqualTo(6);
        assertThat(idleHours(scenario, Resource.GPUS, Idleness.NO_DEMAND)).isEqualTo(6);
    }

    @Test
    void aShardIsItsFractionOfAGpuAndStrandsTheRest() {
        Scenario scenario =
                site(SHARDED, List.of(shardOf(0), shardOf(1), waiting("'nodes': 1, 'cores': 1, 'gpus': 1")));
        assertThat(why(scenario, "w")).contains("On s1, the GPUs that nobody holds whole are in use as shards.");
        assertThat(idleHours(scenario, Resource.GPUS, Idleness.STRANDED)).isCloseTo(3, within(0.01));
        Run run = Fixtures.run(scenario);
        // Two quarters for two hours and a whole one for one, of two GPUs over three hours.
        assertThat(Metrics.of(run).values().get(Metric.GPU_USE)).isCloseTo(2.0 / 6, within(1e-9));
        Plan plan = run.planAt(run.begin());
        assertThat(Vacancy.of(run, plan, 0).orElseThrow().free()).hasToString("14 cores, 3 GPU shards");
        assertThat(Doctor.examine(run, plan, List.of(), new RunCache()))
                .extracting(Finding::kind)
                .contains(Finding.Kind.SCATTERED_SHARDS);
    }

    @Test
    void aWholeGpuBlocksItsShards() {
        Scenario scenario = site(
                SHARDED,
                List.of(
                        running("r", "'nodes': 1, 'cores': 1, 'gpus': 2", "'on': 's1'"),
                        waiting("'nodes': 1, 'cores': 1, 'resources': {'shard': 1}")));
        assertThat(why(scenario, "w")).contains("waits for job r", "the unused shards are on GPUs that are held whole");
        Run run = Fixtures.run(scenario);
        NodeUse use =
                NodeUse.of(run.snapshot().cluster(), 0, run.planAt(run.begin()).underWay());
        assertThat(use.held(Resource.generic("shard"))).isZero();
        assertThat(use.taken(Resource.generic("shard"))).isEqualTo(8);
    }

    @Test
    void anyGenericResourceIsNamedAndMetered() {
        Scenario scenario = site(
                "{'names': 'f1', 'cores': 8, 'resources': {'fpga': 3}}",
                List.of(
                        running("r", "'nodes': 1, 'cores': 1, 'resources': {'fpga': 2}", "'on': 'f1'"),
                        waiting("'nodes': 1, 'cores': 1, 'resources': {'fpga': 2}")));
        assertThat(why(scenario, "w")).contains("On f1, too little fpga is free.");
        assertThat(idleHours(scenario, Resource.generic("fpga"), Idleness.RESERVED))
                .isEqualTo(2);
    }

    @Test
    void coresOnTheOtherSocketStrandAGpu() {
        Scenario scenario = site(
                "{'names': 'n1', 'cores': 8, 'gpus': 1, 'sockets': [4, 4], 'gpuList': [{'socket': 0}]}",
                List.of(
                        running(
                                "r",
                                "'nodes': 1, 'cores': 4",
                                "'shares': [{'nodes': 'n1', 'cores': 4, 'coreIds': '0-3'}]"),
                        waiting("'nodes': 1, 'cores': 2, 'gpus': 1, 'placing': {'bindGpus': true}")));
        assertThat(why(scenario, "w"))
                .contains("it waits for job r to end", "the free cores are not on the sockets of the free GPUs");
        assertThat(idleHours(scenario, Resource.GPUS, Idleness.STRANDED)).isEqualTo(2);
    }

    @Test
    void roomForGpusInAllIsCountedInGpus() {
        Scenario scenario = site(
                "{'names': 'g[1-2]', 'cores': 32, 'gpus': 4}",
                List.of(
                        running("r", "'nodes': 1, 'cores': 1, 'gpus': 3", "'on': 'g1'"),
                        waiting(
                                "'nodes': 1, 'maxNodes': 6, 'cores': 1, 'placing': {'gpusInAll': 6, 'coresPerGpu': 2}")));
        assertThat(why(scenario, "w"))
                .startsWith("It needs 12 cores, 6 GPUs for 1h, and there is room for only 5 GPUs now");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'oneUser': true | another user has jobs | only user other",
                "'label': 'x' | another MCS label | the MCS label x"
            })
    void aTenantStrandsTheRestOfItsNode(String placing, String cause, String terms) {
        Scenario scenario = site(
                "{'names': 'n1', 'cores': 8}",
                List.of(
                        running(
                                "r",
                                "'user': 'other', 'nodes': 1, 'cores': 2, 'placing': {" + placing + "}",
                                "'on': 'n1'"),
                        waiting("'nodes': 1, 'cores': 2")));
        assertThat(why(scenario, "w")).contains(cause);
        assertThat(idleHours(scenario, Resource.CORES, Idleness.STRANDED)).isEqualTo(12);
        Run run = Fixtures.run(scenario);
        Plan plan = run.planAt(run.begin());
        assertThat(Vacancy.of(run, plan, 0).orElseThrow().termsSentence(run, plan))
                .contains(terms);
    }

    @Test
    void contiguousIsNamed() {
        Scenario scenario = site(
                "{'names': 'n[1-3]', 'cores': 8}",
                List.of(
                        running("r", "'nodes': 1", "'on': 'n2'"),
                        waiting("'nodes': 2, 'placing': {'contiguous': true}")));
        assertThat(why(scenario, "w")).contains("they are not neighbours");
    }

    @Test
    void aSuspendedJobsCoresAreNotCountedTwice() {
        Scenario scenario = site(
                "'preset': 'slurm'",
                "{'names': 'n1', 'cores': 8}",
                running("low", "'nodes': 1, 'cores': 8", "'on': 'n1', 'suspendedFor': '1s'"),
                running("high", "'nodes': 1, 'cores': 8", "'on': 'n1'"));
        Run run = Fixtures.run(scenario);
        assertThat(Metrics.of(run).values().get(Metric.CORE_USE)).isCloseTo(1, within(1e-9));
        assertThat(NodeUse.of(
                                run.snapshot().cluster(),
                                0,
                                run.planAt(run.begin()).underWay())
                        .held(Resource.CORES))
                .isEqualTo(8);
    }

    @Test
    void theSampleTellsItsStory() {
        Scenario scenario = Inputs.open("sample:gpus").scenario();
        assertThat(why(scenario, "210")).contains("room for only 4 h100 GPUs");
        assertThat(why(scenario, "211")).contains("in use as shards");
        assertThat(why(scenario, "212")).contains("the limit of 8 h100 GPUs for each user");
        assertThat(why(scenario, "213")).contains("cannot really start before 14:00, which job 214 is promised");
        Run run = Fixtures.run(scenario);
        Narrator narrator = new Narrator(new Words(run), run.begin());
        assertThat(run.passAt(run.begin(), any -> false).decisions())
                .map(narrator::sentence)
                .filteredOn(sentence -> sentence.contains(" now on "))
                .singleElement(STRING)
                .startsWith("Job 216");
    }

    @Test
    void aLimitOnATypeNamesOnlyTheJobsThatHoldIt() {
        Scenario scenario = Fixtures.scenario(
                3,
                """
  'policy': {'preset': 'slurm', 'enforce-limits': 'on'}, 'now': '2026-03-02T09:00:00',
  'nodes': [{'names': 'a1', 'cores': 8, 'gpus': 2, 'gpuType': 'a100'}],
  'accounting': [{'qos': 'q', 'limits': {'user.amount of gres/gpu:a100': 1}}], 'jobs': [
  """ + running("plain", "'user': 'u', 'qos': 'q', 'cores': 1", "'on': 'a1'") + ","
                        + running(
                                "typed",
                                "'user': 'u', 'qos': 'q', 'cores': 1, 'gpus': 1, 'gpuType': 'a100'",
                                "'on': 'a1'")
                        + ","
                        + waiting("'qos': 'q', 'cores': 1, 'gpus': 1, 'gpuType': 'a100'") + "]");
        assertThat(why(scenario, "w")).contains(": job typed accounts for 1 a100 GPU,");
    }

    @Test
    void aPartSlipsForTheRestOfItsJob() {
        PromiseHistory history = RunSlips.of(Inputs.open("sample:gpus").scenario());
        assertThat(history.slips())
                .filteredOn(slip -> history.jobs().get(slip.job()).id().equals("213"))
                .isNotEmpty()
                .allMatch(slip -> slip.blame().cause() == Cause.OTHER_PARTS);
    }

    @Test
    void anExemptTimeIsNamedWithItsEnd() {
        Scenario scenario = Fixtures.scenario(
                3,
                """
  'policy': {'preset': 'slurm', 'preemption': 'requeue'}, 'now': '2026-03-02T09:00:00',
  'nodes': [{'names': 'n1', 'cores': 8}],
  'partitions': [{'name': 'low', 'nodes': 'ALL'}, {'name': 'high', 'nodes': 'ALL', 'tier': 5}], 'jobs': [
  """ + running("r", "'partition': 'low', 'nodes': 1", "'on': 'n1', 'exemptUntil': '2026-03-02T09:30:00'")
                        + ","
                        + waiting("'partition': 'high', 'nodes': 1") + "]");
        assertThat(why(scenario, "w")).contains("It outranks job r, but may not preempt that before 09:30");
    }
}
