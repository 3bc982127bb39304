package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.time.Times;

class EditedConfigTest {
    private static final String CONF = """
ClusterName=lab
SelectType=select/cons_tres
SchedulerParameters=bf_window=2880
NodeName=n[1-4] CPUs=8
PartitionName=main Nodes=n[1-4] Default=YES
""";

    @TempDir
    Path folder;

    private EditedConfig edited(String text) throws IOException {
        Input site = Inputs.pasted(CONF).input();
        return EditedConfig.of(site, Files.writeString(folder.resolve("slurm.conf"), text));
    }

    @Test
    void theSameFileChangesNothing() throws IOException {
        assertThat(edited(CONF)).isEqualTo(new EditedConfig(List.of(), List.of()));
    }

    @Test
    void settingsBecomeEditsAndTheMachineIsSaidToBeLeftOut() throws IOException {
        EditedConfig config = edited(
                CONF.replace("2880", "4320,bf_max_job_test=50") + "NodeName=g1 CPUs=8\nPartitionName=gpu Nodes=g1\n");
        assertThat(config.edits())
                .containsExactlyInAnyOrder(
                        new PolicyEdit.Change(Settings.WINDOW.is(3 * Times.DAY)),
                        new PolicyEdit.Change(Settings.JOBS_TESTED.is(50L)));
        assertThat(config.leftOut()).containsExactly("New nodes: g1", "The new partition gpu");
    }
}
