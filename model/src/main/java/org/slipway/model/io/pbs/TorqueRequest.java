package org.slipway.model.io.pbs;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Notes;

/** Reads a job's {@code Resource_List}. */
record TorqueRequest(JobFacts job, Notes notModelled) {
    void read(Attributes listed) {
        listed.optional("Resource_List.mem").ifPresent(size -> job.memoryMb = Attributes.megabytes(size));
        listed.optional("Resource_List.pmem").ifPresent(size -> job.memoryPerCoreMb = Attributes.megabytes(size));
        listed.optional("Resource_List.procs", "Resource_List.ncpus")
                .ifPresent(count -> job.cores = Attributes.count(count));
        job.exclusive = listed.word("Resource_List.place").contains("excl")
                || listed.word("Resource_List.naccesspolicy").equalsIgnoreCase("singlejob");
        String key = listed.text("Resource_List.nodes").isEmpty() ? "Resource_List.select" : "Resource_List.nodes";
        String chunks = listed.joined(key).replaceFirst("#.*", "");
        if (!chunks.isEmpty()) {
            job.cores = 0;
            job.nodes = 0;
            Set<Integer> sizes =
                    Stream.of(chunks.split("\\+", -1)).map(this::chunk).collect(Collectors.toSet());
            job.coresPerNode = sizes.size() == 1 ? sizes.iterator().next() : 0;
            if (sizes.size() > 1) {
                notModelled.addForJob("A request for unlike nodes (only its processors count)", job.id);
            }
        }
    }

    /** Reads {@code 12:ppn=16:fast}, {@code node7:ppn=4} or {@code 4:ncpus=16}, and returns the processors on each node. */
    private int chunk(String text) {
        String[] parts = text.split(":", -1);
        int nodes = parts[0].matches("\\d+") ? Attributes.count(parts[0]) : 1;
        int cores = 1;
        for (int i = parts[0].matches("\\d+") ? 1 : 0; i < parts.length; i++) {
            String[] pair = parts[i].split("=", 2);
            if (pair.length == 1) {
                (i == 0 ? job.required : job.features).add(pair[0]);
            } else if (pair[0].matches("ppn|ncpus")) {
                cores = Attributes.count(pair[1]);
            } else if (pair[0].matches("n?gpus")) {
                job.gpus = Attributes.count(pair[1]);
            } else if (!pair[0].matches(job.memoryMb > 0 ? "mpiprocs|ompthreads|mem" : "mpiprocs|ompthreads")) {
                notModelled.addForJob("The resource " + pair[0] + " of a node", job.id);
            }
        }
        job.nodes += nodes;
        job.cores = (int) Math.min(Integer.MAX_VALUE, job.cores + (long) nodes * cores);
        return cores;
    }
}
