package org.slipway.model.io.slurm.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;

class UnscaledFactorsTest {
    @TempDir
    Path folder;

    private Input capture(String version, String points) throws IOException {
        Files.writeString(folder.resolve("config.txt"), """
                Configuration data as of 2026-05-04T09:00:00
                PriorityFlags = MAX_TRES,NO_NORMAL_ALL
                PriorityType = priority/multifactor
                PriorityWeightAssoc = 10
                PriorityWeightPartition = 100
                PriorityWeightQOS = 1000
                PriorityWeightTRES = CPU=5,Node=70
                SLURM_VERSION = %s
                NodeName=heron1 CPUAlloc=0 CPUTot=4 RealMemory=1000 State=IDLE
                No jobs in the system
                """.formatted(version));
        Files.writeString(
                folder.resolve("sprio.txt"),
                "JOBID PARTITION PRIORITY ASSOC PARTITION QOS TRES\n7 main 5000 " + points + "\n");
        return Inputs.open(folder.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            24.11.5 | 10 400 250 cpu=5,node=70 | MAX_TRES,NO_NORMAL_PART
            24.11.5 | 30 100 2000 cpu=1,node=9 | MAX_TRES,NO_NORMAL_ASSOC,NO_NORMAL_QOS
            22.05.8 | 0 0 0 cpu=20,no          | MAX_TRES,NO_NORMAL_TRES
            26.05.1 | 10 400 250 cpu=5,node=70 | MAX_TRES,NO_NORMAL_ALL
            """)
    void theFactorsThatExceedTheirWeightsAreTheUnscaledOnes(String version, String points, String flags)
            throws IOException {
        assertThat(capture(version, points).snapshot().policy().get(MultifactorSettings.FLAGS))
                .hasToString(flags);
    }

    @Test
    void whereNoneDoesThatIsSaid() throws IOException {
        assertThat(capture("24.11.5", "10 100 1000 cpu=5").notModelled())
                .anyMatch(remark -> remark.startsWith("Which factors NO_NORMAL_ALL stands for"));
    }
}
