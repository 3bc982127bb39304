package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Opens the jobs of real captures with some of the other files, and with and without the details of {@code -d}. */
class CaptureSubsetsTest {
    private static final List<String> OTHERS = List.of("config.txt", "nodes.txt", "partitions.txt");

    /** A job on whole nodes has all their memory, which only the listing of nodes states. */
    private static Map<String, List<Long>> sizes(Input input) {
        Map<String, List<Long>> sizes = new TreeMap<>();
        for (Job job : input.snapshot().jobs()) {
            Request asked = job.request();
            Job.Running running = job.running();
            if (running == null) {
                sizes.put(job.id(), List.of((long) asked.cores(), (long) asked.minNodes(), (long)
                        asked.need().perNode().gpus()));
            } else {
                Allocation held = running.allocation();
                long memory = asked.need().exclusive() ? 0 : held.total(Resource.MEMORY);
                sizes.put(
                        job.id(),
                        List.of(
                                held.total(Resource.CORES),
                                (long) held.nodes().size(),
                                held.total(Resource.GPUS),
                                memory));
            }
        }
        return sizes;
    }

    private static Input open(Map<String, String> files, List<String> names) {
        return Inputs.pasted(names.stream().map(files::get).collect(Collectors.joining("\n")))
                .input();
    }

    @ParameterizedTest
    @ValueSource(strings = {"devices-2", "sharing-2", "sockets-2", "suspension-1", "threads-1"})
    void everySubsetGivesEachJobItsSize(String capture) {
        Map<String, String> files = new HashMap<>();
        for (Bundle.Part part : Bundle.at("src/test/resources/captures/24.11-" + capture + ".tar.gz")
                .parts()) {
            files.put(
                    part.source().name().replaceFirst(".*/", ""), part.source().head(1 << 20));
        }
        files.put("plain", files.get("jobs.txt").replaceAll("(?m)^ +(Nodes=\\S+ CPU_IDs|JOB_GRES=).*\n", ""));
        Map<String, List<Long>> whole =
                sizes(open(files, List.of("now.txt", "config.txt", "nodes.txt", "partitions.txt", "jobs.txt")));

        for (int subset = 0; subset < 2 << OTHERS.size(); subset++) {
            List<String> names = new ArrayList<>(List.of("now.txt"));
            BitSet.valueOf(new long[] {subset >> 1}).stream()
                    .mapToObj(OTHERS::get)
                    .forEach(names::add);
            names.add(subset % 2 == 0 ? "jobs.txt" : "plain");
            assertThat(sizes(open(files, names)))
                    .as("%s", names)
                    .isNotEmpty()
                    .containsAllEntriesOf(whole)
                    .hasSameSizeAs(whole);
        }
    }
}
