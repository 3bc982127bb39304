package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.open;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.places;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.starts;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.submit;
import static org.slipway.model.schedulers.slurm.ConfiguredSite.verified;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.scenario.Scenario;

/** How Slurm gives out GPUs and other generic resources. The expected values follow gres.conf(5) and sbatch(1). */
class DeviceRulesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "fpga:2; --gres=fpga:3, 3x --gres=fpga:1, -n 1 -t 30; never 0 0 60 0",
                "bandwidth:4G; 2x --gres=bandwidth:3G, --gres=bandwidth:1G -t 30; 0 60 0",
                "fpga:big:1,fpga:small:2; 2x --gres=fpga:big:1, --gres=fpga:2 -t 30; 0 60 0",
                "gpu:a100:1,gpu:v100:2; 2x --gres=gpu:a100:1, --gres=gpu:v100:2 -t 30; 0 60 0",
                "gpu:a100:1,gpu:v100:2; --gres=gpu:a100:2, --gres=gpu:3, --gres=gpu:v100:1; never 0 60",
                "gpu:a100:1,gpu:v100:2; --gres=gpu:a100:1,gpu:v100:1, --gres=gpu:a100:1, --gres=gpu:v100:1 -t 30; 0 60 0",
                // A job's shards are of one GPU, and a GPU is given whole or in parts, never both.
                "gpu:2,shard:8; --gres=shard:5, 3x --gres=shard:3; never 0 0 60",
                "gpu:2,shard:8; --gres=gpu:2, --gres=shard:1; 0 60",
                "gpu:2,shard:8; --gres=shard:1, --gres=gpu:2; 0 60",
                "gpu:2,shard:8; --gres=gpu:1, 2x --gres=shard:2, --gres=shard:1; 0 0 0 60",
                "gpu:1,mps:100; 2x --gres=mps:50, --gres=mps:10; 0 0 60",
                "gpu:1,mps:100; --gres=mps:10, --gres=gpu:1; 0 60",
                "gpu:4; --gres=gpu:2 --cpus-per-gpu=3, -n 3, -n 2 -t 30; 0 60 0",
                "gpu:4; --gres=gpu:2 --mem-per-gpu=3000, --mem=2001, --mem=2000 -t 30; 0 60 0",
                "gpu:4; -n 3 --gpus-per-task=1, --gres=gpu:2, --gres=gpu:1 -t 30; 0 60 0",
                "gpu:4 / DefCpuPerGPU=4; 3x --gres=gpu:1; 0 0 60",
                "gpu:4 / DefCpuPerGPU=4; 3x --gres=gpu:1 -c 1; 0 0 0",
                "gpu:4 / DefMemPerGPU=4000; 3x --gres=gpu:1; 0 0 60",
                "gpu:4 / DefMemPerGPU=4000; 3x --gres=gpu:1 --mem=100; 0 0 0"
            })
    void aNodeOfEightCores(String gres, String jobs, String expected) {
        Scenario site = open("NodeName=n1 CPUs=8 Gres=" + gres).scenario();
        assertThat(starts(verified(submit(site, jobs)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "--gpus=6; 0 n[1-2]",
                "--gpus=9; never",
                "-w n1 --gres=gpu:3, --gpus=5; 0 n1, 0 n[1-2]",
                "-w n1 --gres=gpu:3, -N 2 --gpus=4; 0 n1, 0 n[1-2]",
                "-w n1 --gres=gpu:3, -N 2 --gpus-per-node=2; 0 n1, 60 n[1-2]",
                "-N 1 --gpus=5; never",
                "--gpus=4 --cpus-per-gpu=4; 0 n[1-2]"
            })
    void gpusInAllAreSpreadAsTheyAreFree(String jobs, String expected) {
        Scenario site = open("NodeName=n[1-2] CPUs=8 Gres=gpu:4").scenario();
        assertThat(places(verified(submit(site, jobs)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "CR_Core_Memory; --gres=gpu:1 -c 6; 0",
                "CR_Core_Memory; --gres=gpu:1 -c 6 --gres-flags=enforce-binding; never",
                "CR_Core_Memory; --gres=gpu:1 -c 4 --gres-flags=enforce-binding; 0",
                "CR_Core_Memory; --gres=gpu:1 -c 4, --gres=gpu:1 -c 1 --gres-flags=enforce-binding; 0 60",
                "CR_Core_Memory,ENFORCE_BINDING_GRES; --gres=gpu:1 -c 6, -c 6; never 0"
            })
    void bothGpusAreOnTheSecondSocket(String unit, String jobs, String expected) {
        Scenario site = open("SelectTypeParameters=" + unit + " / NodeName=n1 Sockets=2 CoresPerSocket=4 Gres=gpu:2"
                        + " / NodeName=n1 Name=gpu File=/dev/nvidia[0-1] Cores=4-7")
                .scenario();
        assertThat(site.base().cluster().node(0).layout().gpus())
                .extracting(NodeLayout.Gpu::socket)
                .containsExactly(1, 1);
        assertThat(starts(verified(submit(site, jobs)))).isEqualTo(expected);
    }
}
