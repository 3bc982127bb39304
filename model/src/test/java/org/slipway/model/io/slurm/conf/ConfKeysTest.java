package org.slipway.model.io.slurm.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;

class ConfKeysTest {
    private static List<String> reported(String line) {
        return site(line).notModelled();
    }

    private static Input site(String line) {
        return Inputs.pasted("SelectType=select/linear\n" + line + "\nNodeName=a CPUs=1\nPartitionName=p Nodes=a\n")
                .input();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PrivateData=jobs,usage",
                "JobSubmitPlugins=lua",
                "BurstBufferType=burst_buffer/lua",
                "FederationParameters=fed_display"
            })
    void aKeyThatMattersAndIsNotModelledIsReported(String line) {
        assertThat(reported(line))
                .filteredOn(remark -> remark.startsWith(line + " ("))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PrivateData=cloud",
                "BurstBufferType=burst_buffer/none",
                "slurmctldport=6817",
                "TreeWidth=50",
                "SchedulerParameters=max_switch_wait=604800,Ignore_NUMA,assoc_limit_continue",
                "PriorityWeightAge=0"
            })
    void oneThatMovesNoJobIsNot(String line) {
        assertThat(reported(line)).isEmpty();
    }

    @Test
    void theKeysThatWereTakenInAreListedInSlurmsWords() {
        String conf = "SelectType=select/linear\nCompleteWait=30\nPrivateData=jobs\nTreeWidth=50\nNodeName=a CPUs=1\n";
        assertThat(Inputs.pasted(conf).input().observations().configuration())
                .containsEntry("CompleteWait", "30")
                .doesNotContainKeys("PrivateData", "TreeWidth");
    }

    @Test
    void aKeyOfALaterReleaseIsReportedAsUnknown() {
        assertThat(reported("OracleType=oracle/delphi")).containsExactly("The setting OracleType" + FieldTable.UNKNOWN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05-whole-nodes-1", "24.11-whole-nodes-1"})
    void everyKeyThatSlurmPrintsByDefaultIsKnown(String capture) {
        assertThat(Inputs.open("src/test/resources/captures/" + capture + ".tar.gz")
                        .notModelled())
                .isEmpty();
    }

    /** Each list with what else must be set for it to count. */
    static Stream<Arguments> modelledParameters() {
        String rest = "PriorityType=priority/multifactor\nPreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\n";
        return Stream.of(
                        "SchedulerParameters",
                        "PreemptParameters",
                        "PriorityFlags",
                        "TopologyParam",
                        "AccountingStorageEnforce")
                .flatMap(key -> ParameterFields.BY_KEY.stream()
                        .filter(list -> list.getKey().equals(key)))
                .flatMap(list ->
                        list.getValue().modelled().stream().map(word -> Arguments.of(rest, list.getKey(), word)));
    }

    @ParameterizedTest(name = "{1}={2}")
    @MethodSource("modelledParameters")
    void aParameterThatIsCalledModelledChangesTheSnapshot(String rest, String key, String word) {
        Function<String, List<Object>> read = line -> {
            String conf = "SelectType=select/cons_tres\n" + rest + line
                    + "\nNodeName=a Sockets=2 CoresPerSocket=2 CoreSpecCount=1 Gres=gpu:2\n"
                    + "NodeName=a Name=gpu Count=2 Cores=0-3\nPartitionName=p Nodes=a\n";
            Snapshot snapshot = Inputs.pasted(conf).input().snapshot();
            return List.of(
                    snapshot.policy(),
                    snapshot.cluster().nodes(),
                    snapshot.cluster().partitions());
        };
        List<Object> plain = read.apply("");

        assertThat(Stream.of("", "=7", "=3000000", "=max"))
                .anyMatch(value -> !read.apply(key + "=" + word + value).equals(plain));
    }
}
