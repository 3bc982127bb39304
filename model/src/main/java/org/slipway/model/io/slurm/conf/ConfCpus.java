package org.slipway.model.io.slurm.conf;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;

/** The processors of a node, with what its line in {@code slurm.conf} leaves out worked out as Slurm does. */
record ConfCpus(int sockets, int coresPerSocket, int threads, int cpus) {
    private static final int MOST = 0xffff;

    static ConfCpus of(ConfLine line) {
        int cores = count(line, "CoresPerSocket");
        int threads = count(line, "ThreadsPerCore");
        long ofSocket = (long) cores * threads;
        int stated = line.has("CPUs", "Procs") ? count(line, "CPUs", "Procs") : 0;
        long sockets = count(line, "Boards");
        if (line.has("SocketsPerBoard")) {
            sockets *= count(line, "SocketsPerBoard");
        } else if (line.has("Sockets")) {
            sockets = count(line, "Sockets");
        } else if (stated > 0 && stated % ofSocket == 0) {
            sockets = stated / ofSocket;
        }
        long all = Math.min(MOST + 1, sockets) * ofSocket;
        if (all > MOST) {
            throw new BadInputException("a node has at most " + MOST + " CPUs");
        }
        // CPUs may count sockets, cores or threads, and nothing else.
        boolean kept = stated == sockets || stated == sockets * cores;
        return new ConfCpus((int) sockets, cores, threads, kept ? stated : (int) all);
    }

    private static int count(ConfLine line, String... keys) {
        return line.has(keys) ? Math.max(1, Math.min(MOST + 1, SlurmValues.count(line.text(keys)))) : 1;
    }

    /** In the words of {@code scontrol show node}. */
    Map<String, String> fields(ConfLine line, boolean firstCoresKept) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "CPUTot",
                Integer.toString(cpus),
                "Sockets",
                Integer.toString(sockets),
                "CoresPerSocket",
                Integer.toString(coresPerSocket),
                "ThreadsPerCore",
                Integer.toString(threads)));
        int perCore = Math.max(1, cpus / (sockets * coresPerSocket));
        List<String> kept = specialisedCores(line, perCore, firstCoresKept).stream()
                .flatMap(core -> IntStream.range(core * perCore, (core + 1) * perCore))
                .mapToObj(Integer::toString)
                .toList();
        if (!kept.isEmpty()) {
            fields.put("CPUSpecList", String.join(",", kept));
            fields.put("CPUEfctv", Integer.toString(Math.max(1, cpus - kept.size())));
        }
        return fields;
    }

    /** One listed thread takes its whole core. A count takes one of each socket in turn, from either end. */
    private BitSet specialisedCores(ConfLine line, int cpusPerCore, boolean first) {
        BitSet cores = new BitSet();
        if (line.has("CPUSpecList")) {
            numbers(line.text("CPUSpecList")).filter(cpu -> cpu < cpus).forEach(cpu -> cores.set(cpu / cpusPerCore));
        } else if (line.has("CoreSpecCount")) {
            int asked = SlurmValues.count(line.text("CoreSpecCount"));
            for (int i = 0; i < (asked < sockets * coresPerSocket ? asked : 1); i++) {
                int core = (i % sockets) * coresPerSocket + i / sockets;
                cores.set(first ? core : sockets * coresPerSocket - 1 - core);
            }
        }
        return cores;
    }

    /** Those of the {@code Cores} of a line of {@code gres.conf}. */
    IntStream socketsOf(String cores) {
        return numbers(cores).map(core -> core / coresPerSocket).filter(socket -> socket < sockets);
    }

    private static IntStream numbers(String ranges) {
        return ranges.isEmpty()
                ? IntStream.empty()
                : HostList.expand("[" + ranges + "]").stream().mapToInt(SlurmValues::count);
    }
}
