package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfOptionTest {
    private static final String CONF =
            "SchedulerParameters=bf_window=2880\nNodeName=n[1-2] CPUs=8\t# tab\nPartitionName=main Nodes=n[1-2]\n";

    @TempDir
    Path folder;

    @Test
    void anEditedFileMovesStartsAndComesBackAsAPatch() throws IOException {
        String site = Files.writeString(folder.resolve("slurm.conf"), CONF).toString();
        String edited = Files.writeString(
                        folder.resolve("new.conf"),
                        CONF.replace("Nodes=n[1-2]", "Nodes=n[1-2] MaxTime=30 RootOnly=YES"))
                .toString();
        Cli plan = Cli.run("plan", site, "--conf", edited, "--do", "sbatch -N 1 -t 60", "--format", "csv");
        assertThat(plan.err())
                .contains("edit: Partition main, longest limit: 30m", "no effect in the model: RootOnly=YES");
        assertThat(plan.out().lines().skip(1)).singleElement().asString().matches("\\d+,,.*");
        assertThat(Cli.run("export", site, "--conf", edited, "--patch").out())
                .contains(" NodeName=n[1-2] CPUs=8\t# tab\n", "+PartitionName=main Nodes=n[1-2] MaxTime=00:30:00\n");
    }

    @Test
    void whatCannotBeUsedIsRefused() throws IOException {
        String other = Files.writeString(folder.resolve("notes.txt"), "hello\n").toString();
        assertThat(Cli.run("plan", "sample:backfill", "--conf", other).err())
                .contains("notes.txt", "neither a slurm.conf nor a maui.cfg");
        assertThat(Cli.run("export", "sample:backfill", "--patch").err()).contains("--against");
    }
}
