package org.slipway.model.format.slurm;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Memory;
import org.slipway.model.time.Times;

/** Stands in for the list of nodes where a capture has only jobs: those that the jobs name, each large enough for any of them. */
final class ImpliedNodes {
    private ImpliedNodes() {}

    static List<Entry> of(List<Fields> jobs) {
        Set<String> hosts = new TreeSet<>();
        Set<String> features = new TreeSet<>();
        Set<String> partitions = new TreeSet<>();
        long cores = 1;
        long memory = 1;
        long disk = 0;
        int nodes = 1;
        for (Fields job : jobs) {
            Stream.of("NodeList", "ReqNodeList", "ExcNodeList", "SchedNodeList")
                    .forEach(key -> hosts.addAll(job.read(key, HostList::expand)));
            Pattern.compile("(?<![*\\w.-])[\\w.-]+")
                    .matcher(job.text("Features"))
                    .results()
                    .forEach(name -> features.add(name.group()));
            partitions.addAll(SlurmValues.list(job.text("Partition")));
            int own = Math.max(1, least(job, "NumNodes"));
            long each =
                    Times.ceiling(Math.max(least(job, "NumCPUs"), (long) own * job.count("MinCPUsNode", 1)), own) / own;
            nodes = Math.max(nodes, own);
            cores = Math.max(cores, each);
            memory = Math.max(
                    memory,
                    Math.max(
                            job.read("MinMemoryNode", Memory::parse, 0L),
                            each * job.read("MinMemoryCPU", Memory::parse, 0L)));
            disk = Math.max(disk, job.read("MinTmpDiskNode", Memory::parse, 0L));
        }
        for (int number = 1; hosts.size() < Math.min(nodes, HostList.MOST_HOSTS); number++) {
            hosts.add("unlisted" + number);
        }
        int gpus = jobs.stream()
                .flatMap(job ->
                        Stream.of("TresPerNode", "Gres", "TresPerJob").map(key -> job.read(key, SlurmValues::gpus)))
                .reduce(0, Math::max);
        String rest = " CPUTot=" + cores + " RealMemory=" + memory + " TmpDisk=" + disk + " State=IDLE Gres=gpu:" + gpus
                + " Features=" + String.join(",", features) + " Partitions=" + String.join(",", partitions);
        return hosts.stream()
                .map(host -> new Entry(
                        jobs.get(0).entry().source(), jobs.get(0).entry().line(), "NodeName=" + host + rest))
                .toList();
    }

    private static int least(Fields job, String key) {
        return job.read(key, text -> SlurmValues.count(text.split("[-,:]", -1)[0]), 1);
    }
}
