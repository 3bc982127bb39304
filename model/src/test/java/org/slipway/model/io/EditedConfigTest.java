package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

class EditedConfigTest {
    private static final String CONF = """
ClusterName=lab
            SlurmdTimeout=120
SelectType=select/cons_tres
SchedulerParameters=bf_window=2880
NodeName=n[1-4] CPUs=8
PartitionName=main Nodes=n[1-4] Default=YES
""";

    private static final String EDITED = CONF.replace("2880", "4320")
                    .replace("NodeName=n[1-4] CPUs=8", "NodeName=n[1-3] CPUs=8\nNodeName=n4 CPUs=8 Weight=5")
                    .replace("YES", "YES DefaultTime=30")
            + "NodeName=g1 CPUs=16\nPartitionName=gpu Nodes=g1 MaxTime=120\n";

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
    void eachDifferenceIsAnEdit() throws IOException {
        EditedConfig config = edited(EDITED);
        assertThat(config.edits())
                .extracting(edit -> edit.describe(TimeBase.CALENDAR))
                .containsExactlyInAnyOrder(
                        "Backfill window: 3d",
                        "Add g1 (16 cores, 1 MB)",
                        "Make n4: 8 cores, 1 MB, weight 5",
                        "Partition main, default limit: 30m",
                        "Create partition gpu on g1",
                        "Partition gpu, longest limit: 2h");
        assertThat(config.leftOut()).isEmpty();
    }

    @Test
    void whatHasNoEffectIsNamed() throws IOException {
        EditedConfig config = edited(CONF.replace("Timeout=120", "Timeout=300")
                        .replace("2880", "2880,max_script_size=9")
                        .replace("YES", "YES OverSubscribe=FORCE:2")
                + "JobSubmitPlugins=lua\n");
        assertThat(config.edits()).isEmpty();
        assertThat(config.leftOut()).hasSize(4);
        assertThat(String.join("\n", config.leftOut()))
                .contains(
                        "SlurmdTimeout=300",
                        "max_script_size=9",
                        "OverSubscribe in partition main",
                        "JobSubmitPlugins=lua");
    }

    @Test
    void nothingIsRemovedForWantOfAnIncludedFile() throws IOException {
        String fewer = CONF.replace("n[1-4]", "n[1-3]");
        assertThat(edited(fewer).edits()).contains(new NodeEdit.Remove("n4"));
        assertThat(edited(fewer + "Include absent.conf\n").edits()).doesNotContain(new NodeEdit.Remove("n4"));
    }

    @Test
    void aFileBesideACaptureIsWarnedOfAndLeavesTheBaselineAlone() throws IOException {
        Path listing = Files.writeString(folder.resolve("capture.txt"), """
    Configuration data as of 2026-05-04T09:00:00
    SchedulerParameters = bf_window=2880
    SelectType = select/cons_tres
    SLURM_VERSION = 24.11.5
    NodeName=n1 CPUAlloc=0 CPUTot=8 RealMemory=1 State=IDLE Partitions=main,hidden
    PartitionName=main Nodes=n1 State=UP
    """);
        Path conf = Files.writeString(
                folder.resolve("slurm.conf"),
                "SelectType=select/cons_tres\nSchedulerParameters=bf_window=60\nNodeName=n1 CPUs=8\nPartitionName=main Nodes=n1\nPartitionName=hidden Nodes=n1\nPartitionName=new Nodes=n1\n");
        Input input = Inputs.open(listing.toString(), conf.toString());
        assertThat(input.snapshot().cluster().partitions())
                .extracting(Partition::name)
                .containsExactly("main", "hidden");
        assertThat(input.snapshot().policy().get(Settings.WINDOW)).isEqualTo(2 * Times.DAY);
        assertThat(input.warnings())
                .anySatisfy(warning ->
                        assertThat(warning).contains("--conf", "Backfill window: 1h", "Create partition new"));
    }

    @Test
    void mauisParametersAndCredentialsBecomeEdits() throws IOException {
        String cfg = "BACKFILLPOLICY FIRSTFIT\nRESERVATIONDEPTH 1 # one\nUSERCFG[ada] MAXJOB=2\n";
        Path nodes = Files.writeString(folder.resolve("site.conf"), CONF);
        Path file = Files.writeString(folder.resolve("maui.cfg"), cfg);
        Input site = Inputs.open(nodes.toString(), file.toString());
        assertThat(EditedConfig.of(site, file).edits()).isEmpty();
        Path other = Files.writeString(
                folder.resolve("maui-new.cfg"), cfg.replace("DEPTH 1", "DEPTH 4") + "USERCFG[ben] PRIORITY=7\n");
        Scenario scenario = site.scenario().withAll(EditedConfig.of(site, other).edits());
        assertThat(ConfigPatch.of(scenario, site.observations(), file).diff())
                .filteredOn(line -> line.matches("\\+\\w.*"))
                .containsExactly("+RESERVATIONDEPTH 4 # one", "+USERCFG[ben] PRIORITY=7");
    }

    @Test
    void whatIsNoLongerSetLeavesTheFile() throws IOException {
        String text = CONF.replace("CPUs=8", "CPUs=8 Features=a")
                .replace("YES", "YES DefaultTime=30 TRESBillingWeights=CPU=2 DefMemPerCPU=5")
                .stripTrailing();
        Input site = Inputs.pasted(text).input();
        Path file = Files.writeString(folder.resolve("slurm-now.conf"), text);
        Scenario scenario = site.scenario()
                .withAll(EditedConfig.of(site, Files.writeString(folder.resolve("slurm.conf"), CONF))
                        .edits());
        List<String> diff = ConfigPatch.of(scenario, site.observations(), file).diff();
        assertThat(diff)
                .map(String::strip)
                .contains("+NodeName=n[1-4] CPUs=8", "+PartitionName=main Nodes=n[1-4] Default=YES");
        assertThat(diff).anyMatch(line -> line.startsWith("-") && line.endsWith("\\ No newline at end of file"));
    }

    @Test
    void thePatchedFileGivesTheSameScenario() throws IOException, PatchFailedException {
        String text = CONF.replace("NodeName=n[1-4] CPUs=8", "NodeName=n[1-3] CPUs=8\nNodeName=n4 \\\n  CPUs=8 # old")
                + "DefMemPerCPU=100\n";
        Input site = Inputs.pasted(text).input();
        Path file = Files.writeString(folder.resolve("slurm-now.conf"), text);
        Scenario scenario = site.scenario()
                .withAll(EditedConfig.of(
                                site, Files.writeString(folder.resolve("slurm.conf"), EDITED + "DefMemPerCPU=200\n"))
                        .edits());
        ConfigPatch patch = ConfigPatch.of(scenario, site.observations(), file);
        List<String> patched = UnifiedDiffUtils.parseUnifiedDiff(patch.diff())
                .applyTo(text.lines().toList());
        assertThat(patch.unplaced()).isEmpty();
        assertThat(patched).anyMatch(line -> line.endsWith("# old"));
        assertThat(EditedConfig.of(site, Files.write(file, patched)).edits()).isEqualTo(scenario.edits());
    }
}
