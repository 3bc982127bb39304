package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded queue on 64 nodes under Slurm with fair share, of which one dimension at a time is made larger. */
record GrowingQueue(int jobs, int chain, int users, int reservations) {
    /** A waiting job that every such queue has. */
    static final String JOB = "20";

    private static final int NODES = 64;
    private static final int RUNNING = 16;
    private static final String DOCUMENT = """
            {"slipway": 2, "now": "2026-03-02T08:00:00",
             "policy": {"preset": "slurm", "fair-share-weight": 10000, "age-weight": 1000},
             "nodes": [{"names": "n[1-64]", "cores": 32, "memory": "128G"}],
             "accounting": [%s], "reservations": [%s], "jobs": [%s]}
            """;

    void write(Path file) throws IOException {
        Random random = new Random(1);
        String shares = list(
                users,
                user -> "{'account': 'all', 'user': 'u%s', 'shares': 1, 'usage': %s}"
                        .formatted(user, random.nextInt(1_000_000)));
        String held = list(reservations, one -> {
            int start = 360 + one * 1440 / reservations;
            return "{'name': 'r%s', 'nodes': 'n%s', 'start': '+%sm', 'end': '+%sm'}"
                    .formatted(one, one % NODES + 1, start, start + 30);
        });
        String records = list(
                RUNNING + jobs + chain,
                job -> "{'id': %s, 'user': 'u%s', 'account': 'all', %s}"
                        .formatted(job + 1, job * 7 % users, request(job, random)));
        Files.writeString(
                file,
                DOCUMENT.formatted("{'account': 'all', 'shares': 1}, " + shares, held, records)
                        .replace('\'', '"'));
    }

    private String request(int job, Random random) {
        if (job < RUNNING) {
            return "'limit': '%sm', 'running': {'since': '-1h', 'on': 'n[%s-%s]'}"
                    .formatted(70 + random.nextInt(230), 4 * job + 1, 4 * job + 4);
        }
        if (job >= RUNNING + jobs) {
            return "'nodes': 1, 'limit': '20m', 'runTime': '10m', 'dependency': 'afterok:%s'".formatted(job);
        }
        int limit = 30 << random.nextInt(4);
        return "'nodes': %s, 'limit': '%sm', 'runTime': '%sm', 'submit': '-%ss'"
                .formatted(
                        1 << Math.max(0, random.nextInt(6) - 2),
                        limit,
                        1 + random.nextInt(limit),
                        RUNNING + jobs - job);
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(",\n"));
    }
}
