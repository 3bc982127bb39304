package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.policy.Credential;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;

/** Partitions, QOS and node types that the snapshot lacks, and moving jobs to them. */
class NewPartsTest {
    private final Scenario site = Fixtures.scenario("""
    'policy': {'preset': 'slurm'},
    'nodes': [{'names': 'n[1-2]', 'cores': 4, 'memory': '16G'}],
    'partitions': [{'name': 'main', 'nodes': 'n[1-2]', 'terms': {'defaultTime': '1h', 'memoryPerCore': '1G'}}, {'name': 'old', 'nodes': 'n2'}],
    'jobs': [{'id': '1', 'nodes': 2, 'cores': 8, 'limit': '1h', 'user': 'ada', 'account': 'sky', 'qos': 'normal', 'partition': 'main'},
             {'id': '2', 'nodes': 1, 'cores': 4, 'limit': '2h', 'user': 'ben', 'account': 'sea', 'qos': 'normal', 'partition': 'main'},
             {'id': '3', 'nodes': 1, 'cores': 4, 'limit': '3h', 'user': 'ben', 'account': 'sky', 'qos': 'normal', 'partition': 'old'}]""");

    private Scenario doing(String... commands) {
        Scenario scenario = site;
        for (String command : commands) {
            scenario = scenario.withAll(Commands.parse(command, scenario));
        }
        return scenario;
    }

    private Scenario everything(String when) {
        return doing(
                when + "sacctmgr add qos fast Priority=9",
                when
                        + "scontrol create NodeName=big[1-2] CPUs=32 RealMemory=64000 Gres=gpu:h100:2 Features=new Partitions=",
                when
                        + "scontrol create PartitionName=gpu Nodes=big[1-2] MaxTime=4:00:00 QOS=fast AllowAccounts=sky,sea",
                when + "move user=ben to partition=gpu",
                when + "move account=sky to qos=fast");
    }

    private static long waited(Scenario scenario, int task) {
        return Fixtures.run(scenario).start(task) - scenario.base().now();
    }

    @Test
    void jobsThatAreMovedToNewNodesStartThere() {
        assertThat(waited(site, 1)).isGreaterThanOrEqualTo(Times.HOUR);
        assertThat(waited(everything(""), 1)).isLessThan(Times.MINUTE);
        assertThat(everything("").edited().cluster().node(2).size().gpus()).isEqualTo(2);
        assertThat(everything("").edited().jobs())
                .extracting(job -> job.owner().qos())
                .containsExactly("fast", "normal", "fast");
    }

    @Test
    void theSameCanBeDoneLater() {
        assertThat(waited(everything("at +20m "), 1)).isBetween(20 * Times.MINUTE, 21 * Times.MINUTE);
    }

    @Test
    void aNewQosIsExportedBeforeTheLineThatNamesIt() {
        Changes changes = Changes.of(everything(""), Observations.NONE);
        assertThat(changes.script()).startsWith("sacctmgr add qos Name=fast\n# Put these lines");
        assertThat(changes.configuration())
                .containsExactly(
                        "NodeName=big[1-2] CPUs=32 RealMemory=64000 Gres=gpu:h100:2 Features=new",
                        "PartitionName=main Nodes=n[1-2] ...",
                        "PartitionName=gpu Nodes=big[1-2] MaxTime=04:00:00 QoS=fast AllowAccounts=sky,sea");
        assertThat(changes.commands())
                .containsExactly(
                        "sacctmgr modify qos Name=fast set Priority=9",
                        "scontrol update JobId=2,3 Partition=gpu",
                        "scontrol update JobId=1,3 QOS=fast");
        assertThat(Commands.parse("scontrol update JobId=1,3 QOS=fast", site))
                .containsExactly(new JobEdit.SetQos("1", "fast"), new JobEdit.SetQos("3", "fast"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "at +20m "})
    void aScenarioReopensAndExportsUnchanged(String when) throws IOException {
        Node heavy = site.base().cluster().node(0).withWeight(7);
        Scenario scenario = everything(when)
                .withAll(List.of(
                        new NodeEdit.Redefine("n1", heavy),
                        new AccountEdit.CreateQos("spare"),
                        new AccountEdit.DeleteQos("spare"),
                        new PolicyEdit.SetCredential(
                                new Credential(Credential.Kind.USER, "ada", 5, null, 0, List.of()))));
        StringWriter saved = new StringWriter();
        NativeWriter.write(Input.of("site", site.base()).withScenario(scenario), saved);
        Scenario again = Inputs.pasted(saved.toString()).input().scenario();
        assertThat(again.edits()).isEqualTo(scenario.edits());
        assertThat(Changes.of(again, Observations.NONE)).isEqualTo(Changes.of(scenario, Observations.NONE));
    }

    @Test
    void aJobThatWasAddedIsNotMovedByItsInventedId() {
        Changes changes =
                Changes.of(doing("sbatch -n 1 -p main", "move partition=main to partition=old"), Observations.NONE);
        assertThat(changes.commands()).last().isEqualTo("scontrol update JobId=1,2 Partition=old");
    }

    @Test
    void laterCommandsAreInOrderOfTime() {
        List<String> later = Changes.of(
                        doing("at +3h scontrol release 2", "at +10m scontrol hold 2"), Observations.NONE)
                .later();
        assertThat(later)
                .extracting(line -> line.replaceFirst(".*: ", ""))
                .containsExactly("scontrol hold 2", "scontrol release 2");
    }

    @Test
    void noNameSurvivesAnonymising() throws IOException {
        StringWriter saved = new StringWriter();
        NativeWriter.write(Anonymizer.of(Input.of("site", site.base()).withScenario(everything(""))), saved);
        assertThat(saved.toString()).contains("\"gpu\"").doesNotContain("big", "ben", "sky");
    }

    @Test
    void whatIsInUseIsNotDeleted() {
        assertThatThrownBy(() -> doing("scontrol delete PartitionName=old")).hasMessageContaining("still has 1 job");
        assertThatThrownBy(() -> doing("sacctmgr delete qos normal")).hasMessageContaining("still has 3 jobs");
        assertThatThrownBy(() -> doing("scontrol create NodeName=n2 CPUs=1 RealMemory=1"))
                .hasMessageContaining("already a node n2");
        assertThatThrownBy(() -> doing("move user=nobody to partition=old"))
                .hasMessageContaining("no job of user nobody");
        Scenario emptied = doing("move partition=old to partition=main", "scontrol delete PartitionName=old");
        assertThat(emptied.edited().cluster().partitions())
                .extracting(Partition::name)
                .containsExactly("main");
        assertThat(emptied.arriving().apply(site.base().job("3")).partitions()).containsExactly("main");
    }

    @Test
    void aChangedDefaultRewritesTheRequestsThatTookIt() {
        Scenario changed = doing(
                "sbatch -n 1 -p main",
                "sbatch -n 1 -p main -t 5 --mem-per-cpu 300",
                "scontrol update PartitionName=main DefaultTime=30 DefMemPerCPU=2000");
        assertThat(changed.edited().jobs())
                .extracting(job -> job.limit() / Times.MINUTE)
                .containsExactly(30L, 120L, 180L, 30L, 5L);
        assertThat(changed.edited().jobs().subList(3, 5))
                .extracting(job -> job.request().need().perCore().memoryMb())
                .containsExactly(2000L, 300L);
        assertThat(changed.arriving().apply(site.base().job("1")).limit()).isEqualTo(30 * Times.MINUTE);
        assertThat(doing("scontrol update PartitionName=old MaxTime=60")
                        .edited()
                        .jobs())
                .isEqualTo(site.base().jobs());
    }
}
