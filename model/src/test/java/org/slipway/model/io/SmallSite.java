package org.slipway.model.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.Marks;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.Run;

/** Slurm's listings of two nodes of four cores, for tests that change one thing in them. */
final class SmallSite {
    static final String NOW = "2026-05-04T09:00:00\n";

    static final String CONFIG = """
            Configuration data as of 2026-05-04T09:00:00
            ClusterName = otter
            SelectType = select/cons_tres
            SelectTypeParameters = CR_CORE_MEMORY
            SLURM_VERSION = 24.11.1
            """;

    static final String NODES = """
            NodeName=a CPUAlloc=0 CPUTot=4 RealMemory=8000 AllocMem=0 State=IDLE Partitions=left
            NodeName=b CPUAlloc=0 CPUTot=4 RealMemory=8000 AllocMem=0 State=IDLE Partitions=right
            """;

    static final String PARTITIONS = """
            PartitionName=left Default=YES Nodes=a State=UP TotalCPUs=4
            PartitionName=right Nodes=b State=UP TotalCPUs=4
            """;

    static final String MACHINE = NOW + CONFIG + NODES + PARTITIONS;

    private SmallSite() {}

    /** A waiting job of four cores, whose own fields come before the usual ones. Lower ids are ahead. */
    static String job(int id, String fields) {
        return "JobId=" + id + " JobName=j\n   Nice=0 " + fields + "\n   UserId=ann(1) Priority=" + (100 - id)
                + " JobState=PENDING Reason=None TimeLimit=01:00:00 SubmitTime=2026-05-04T08:00:00 Partition=left NumNodes=1-1 NumCPUs=4\n";
    }

    static Input open(String text) {
        return Inputs.pasted(text).input();
    }

    /** Saves each text under the name before it, and opens the folder. */
    static Input open(Path folder, String... namesAndTexts) throws IOException {
        Files.createDirectories(folder);
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Files.writeString(folder.resolve(namesAndTexts[i]), namesAndTexts[i + 1]);
        }
        return Inputs.open(folder.toString());
    }

    static String mark(Input input, String job) {
        Run run = Fixtures.run(input.scenario());
        return Marks.of(input, run, run.planAt(run.begin())).of(job);
    }
}
