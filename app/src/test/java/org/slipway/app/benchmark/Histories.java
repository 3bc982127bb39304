package org.slipway.app.benchmark;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import org.slipway.model.io.Inputs;
import org.slipway.model.time.TimeBase;

/** How reading an accounting file scales with its jobs. */
final class Histories {
    private Histories() {}

    static void load(Path file) throws IOException {
        Cost small = cost(file, 100_000, 2, 3);
        Cost large = cost(file, 1_000_000, 0, 3);
        Report.atMost("Loading a sacct history of a million jobs, against 100,000", large.wall() / small.wall(), 12);
        Report.note("%s; %s", large, small);
        Report.note("The million keep %.0f MB", Cost.heapOf(() -> Inputs.open(file.toString())));
    }

    private static Cost cost(Path file, int jobs, int untimed, int timed) throws IOException {
        write(file, jobs);
        return Cost.warm(untimed, timed, () -> Inputs.open(file.toString()));
    }

    static void write(Path file, int jobs) throws IOException {
        Random random = new Random(1);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println(
                    "JobID|JobName|User|Account|Partition|Submit|Start|End|Timelimit|NNodes|NCPUS|AllocTRES|State|NodeList");
            for (int id = 1; id <= jobs; id++) {
                long submit = TimeBase.DEFAULT_NOW + 30L * id;
                long start = submit + random.nextInt(7200);
                int nodes = 1 + random.nextInt(8);
                int first = random.nextInt(990);
                int user = random.nextInt(500);
                out.printf(
                        Locale.ROOT,
                        "%d|job%d|user%d|account%d|batch|%s|%s|%s|04:00:00|%d|%d|cpu=%d,mem=%dG,node=%d|COMPLETED|n[%03d-%03d]%n",
                        id,
                        random.nextInt(5000),
                        user,
                        user / 10,
                        TimeBase.CALENDAR.format(submit),
                        TimeBase.CALENDAR.format(start),
                        TimeBase.CALENDAR.format(start + 1 + random.nextInt(14_400)),
                        nodes,
                        32 * nodes,
                        32 * nodes,
                        64 * nodes,
                        nodes,
                        first,
                        first + nodes - 1);
            }
        }
    }
}
