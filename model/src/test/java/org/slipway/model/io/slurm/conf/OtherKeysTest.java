package org.slipway.model.io.slurm.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;

class OtherKeysTest {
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
        assertThat(reported(line)).singleElement().asString().startsWith(line + " (");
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
        assertThat(reported("OracleType=oracle/delphi"))
                .containsExactly("Settings that Slipway does not know: OracleType");
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05-whole-nodes-1", "24.11-whole-nodes-1"})
    void everyKeyThatSlurmPrintsByDefaultIsKnown(String capture) {
        assertThat(Inputs.open("src/test/resources/captures/" + capture + ".tar.gz")
                        .notModelled())
                .isEmpty();
    }
}
