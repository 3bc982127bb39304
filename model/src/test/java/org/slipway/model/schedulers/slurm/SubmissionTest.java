package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.open;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.submit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.Changes;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.PartitionDefaults;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** What {@code slurm.conf} makes of a node, and what {@code sbatch} makes of a job. */
class SubmissionTest {
    private static final String NODES =
            "NodeName=n[1-4] Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 Features=fast Gres=gpu:a:2,gpu:b:2,fpga:1";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "CPUs=16 CoresPerSocket=4 ThreadsPerCore=2; 16; 2; [8, 8]",
                "Boards=2 SocketsPerBoard=1 CoresPerSocket=3; 6; 1; [3, 3]",
                "CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2; 8; 1; [4, 4]",
                "CPUs=10 Sockets=2 CoresPerSocket=4; 8; 1; [4, 4]",
                "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=3; 10; 2; [6, 4]",
                "Sockets=2 CoresPerSocket=4 CoreSpecCount=1 / SchedulerParameters=spec_cores_first; 7; 1; [3, 4]",
                "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CpuSpecList=0,3; 12; 2; [4, 8]"
            })
    void aNodeIsWhatScontrolWouldShow(String line, int cores, int threads, String sockets) {
        Node node = open("SelectTypeParameters=CR_Socket / NodeName=n1 " + line)
                .snapshot()
                .cluster()
                .node(0);
        assertThat(node.size().cores()).isEqualTo(cores);
        assertThat(node.layout().threads()).isEqualTo(threads);
        assertThat(node.layout().sockets()).hasToString(sockets);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "DefaultTime=30 MaxTime=90; -n 2; 30; 2; 2",
                "MaxTime=90 DefMemPerCPU=500; -n 2; 90; 2; 1000",
                "MaxTime=90 DefMemPerNode=700; -N 2; 90; 2; 1400",
                "MaxTime=90 DefMemPerCPU=500; -n 2 --mem=300 -N 1; 90; 2; 300",
                // Memory above the most for each CPU is paid for in CPUs.
                "MaxTime=90 MaxMemPerCPU=1000; --mem-per-cpu=3000; 90; 3; 3000",
                "MaxTime=90 MaxMemPerCPU=1000; --mem=2500; 90; 3; 2500",
                "MaxTime=90 DefCpuPerGPU=2 DefMemPerGPU=900; --gres=gpu:3; 90; 6; 2700"
            })
    void aPartitionFillsInWhatAJobLeavesOut(String terms, String options, long minutes, int cores, long memory) {
        Scenario site = open("NodeName=n[1-2] CPUs=8 Gres=gpu:4 / PartitionName=p Nodes=ALL " + terms)
                .scenario();
        Job job = site.withAll(Commands.parse("sbatch " + options, site))
                .edited()
                .jobs()
                .get(0);
        assertThat(List.of(
                        job.limit() / Times.MINUTE,
                        job.request().total(Resource.CORES),
                        job.request().total(Resource.MEMORY)))
                .containsExactly(minutes, (long) cores, memory);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "--deadline=now+59minutes; cannot end by its deadline",
                "--deadline=now+2hours --begin=now+90minutes; cannot end by its deadline",
                "--exclusive --oversubscribe; exclude each other",
                "--exclusive=topo; --exclusive=topo is not modelled",
                "--threads-per-core=2; --threads-per-core=2 is not modelled",
                "--switches=few; --switches",
                "--uid ada --mcs-label=ben --exclusive=mcs; can only be ada",
                "--exclusive=mcs; give it with --mcs-label",
                "--mem=5000; allows"
            })
    void aJobThatCannotBeTakenIsRefusedWithTheCause(String options, String cause) {
        Scenario site =
                open(NODES + " / MCSPlugin=mcs/user / MaxMemPerNode=4000").scenario();
        assertThatThrownBy(() -> submit(site, options))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "JobRequeue=1; -N 2 --switches=1@2 --contiguous --prefer=fast --deadline=now+3hours --no-requeue",
                "JobRequeue=0; --exclusive job.sh --exclusive",
                "SchedulerParameters=max_switch_wait=900; -N 2 --switches=1 --exclusive=user --uid ada",
                "MCSPlugin=mcs/account; -A chem --exclusive=mcs --threads-per-core=1",
                "MCSPlugin=mcs/label / MCSParameters=select; --mcs-label=red --oversubscribe --ntasks-per-core=1",
                "SelectTypeParameters=CR_Core,ENFORCE_BINDING_GRES,CR_ONE_TASK_PER_CORE; --gres=gpu:1 -c 2 --gres-flags=disable-binding",
                "PartitionName=p Nodes=ALL OverSubscribe=EXCLUSIVE; --gres=gpu:a:1,gpu:b:2,fpga:1 --gres-flags=enforce-binding",
                "DefCpuPerGPU=2; --gpus=b:3 --mem-per-gpu=100"
            })
    void aJobIsTheSameOnceExportedOrSaved(String conf, String options) {
        Input site = open(NODES + " / " + conf);
        Scenario scenario = submit(site.scenario(), options);
        String exported = Changes.of(scenario, Observations.NONE).commands().get(0);
        assertThat(site.scenario()
                        .withAll(Commands.parse(exported, site.scenario()))
                        .edited()
                        .jobs())
                .as(exported)
                .isEqualTo(scenario.edited().jobs());

        NativeWriter.save(site.withScenario(scenario), folder.resolve("saved.json"));
        assertThat(Inputs.open(folder.resolve("saved.json").toString())
                        .scenario()
                        .edited())
                .isEqualTo(scenario.edited());
    }

    @Test
    void theSiteSaysHowLongAJobWaitsForSwitchesAndWhetherItIsRequeued() {
        Scenario site = open(NODES + " / JobRequeue=0 / SchedulerParameters=max_switch_wait=900")
                .scenario();
        List<Job> jobs = submit(site, "--switches=1, --requeue").edited().jobs();
        long now = site.base().now();
        assertThat(jobs).extracting(job -> job.gates().terms().requeues()).containsExactly(false, true);
        assertThat(jobs.get(0).request().locality().switchesUntil()).isEqualTo(now + 900);
        assertThat(jobs.get(0).arrivingAs("copy", now + 50).request().locality().switchesUntil())
                .isEqualTo(now + 950);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NumNodes=3",
                "Features=fast",
                "MinMemoryNode=500",
                "TimeLimit=30",
                "Priority=9",
                "Partition=main"
            })
    void anUpdateKeepsWhatItDoesNotName(String change) {
        Scenario before = submit(
                open(NODES).scenario(),
                "-N 2 --switches=1 --contiguous --prefer=fast --exclusive=user --deadline=now+3hours --gres=gpu:1,fpga:1 --cpus-per-gpu=2 --threads-per-core=1");
        Job was = before.edited().job("1");
        Job is = before.withAll(Commands.parse("scontrol update JobId=1 " + change, before))
                .edited()
                .job("1");
        assertThat(terms(is)).isEqualTo(terms(was));
    }

    private static List<Object> terms(Job job) {
        NodeNeed need = job.request().need();
        return List.of(
                job.request().locality(),
                job.request().company(),
                job.gates().terms(),
                need.gpus(),
                need.threads(),
                need.perNode().get(Resource.generic("fpga")));
    }

    @Test
    void aFileOfPartitionsOnContinuedLinesIsRead() throws IOException {
        Files.writeString(
                folder.resolve("slurm.conf"),
                "SelectType=select/cons_tres\nNodeName=n1 CPUs=2\nInclude partitions.conf\n");
        Files.writeString(folder.resolve("partitions.conf"), "PartitionName=p \\\n  Nodes=n1 \\\n  OverTimeLimit=5\n");
        Input input = Inputs.open(folder.toString());
        assertThat(input.warnings()).noneMatch(warning -> warning.startsWith("Skipped"));
        assertThat(input.snapshot().cluster().partitionNamed("p").yielding().overrun())
                .isEqualTo(300);
    }

    @Test
    void aPartitionsDefaultsAreListedUnderSlurmsNames() {
        Scenario site = ConfiguredSite.open(
                        "MaxMemPerCPU=4096 / NodeName=n1 CPUs=4 / PartitionName=p Nodes=ALL DefaultTime=30 DefCpuPerGPU=2")
                .scenario();
        assertThat(PartitionDefaults.describe(site.base().cluster()))
                .containsExactly("p: DefaultTime=30m MaxMemPerCPU=4G DefCpuPerGPU=2");
    }
}
