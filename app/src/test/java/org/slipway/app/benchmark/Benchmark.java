package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code benchmark/run} starts. It is not a test, because speed is never asserted. */
@Command(
        name = "benchmark/run",
        sortOptions = false,
        description = "Prints each speed target beside what this machine gives. A peer is a bash command.")
public final class Benchmark implements Callable<Integer> {
    enum Part {
        RERUN,
        RESUME,
        ADVISE,
        READING,
        GROWTH,
        REPLAN,
        SIMULATE,
        SLIPS,
        JOBS,
        NODES,
        FRAME,
        BLOCKS,
        MACHINE,
        LARGEST,
        THREADS,
        FORECAST,
        HISTORY,
        START,
        SLIDER,
        SOAK
    }

    @Option(names = "--capture", paramLabel = "DIR", description = "A capture of Slurm to plan again.")
    private Path capture;

    @Option(
            names = "--slurm",
            paramLabel = "COMMAND",
            description = "Prints, last, the seconds of a backfill cycle of Slurm on such a queue.")
    private String slurm;

    @Option(names = "--trace", paramLabel = "FILE", description = "An SWF trace to simulate.")
    private Path trace;

    @Option(names = "--easy", paramLabel = "COMMAND", description = "Simulates that trace under EASY backfill.")
    private String easy;

    @Option(names = "--conservative", paramLabel = "COMMAND", description = "The same, under conservative backfill.")
    private String conservative;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Stops a peer after so long. By default, ${DEFAULT-VALUE}.")
    private int timeout = 1800;

    @Option(
            names = "--minutes",
            paramLabel = "COUNT",
            description = "How long the soak lasts. By default, ${DEFAULT-VALUE}.")
    private int minutes = 30;

    @Option(
            names = "--only",
            paramLabel = "PART",
            split = ",",
            description =
                    "Some of rerun, resume, advise, reading, growth, replan, simulate, slips, jobs, nodes, frame, blocks, machine, largest, threads, forecast and history. With a display to itself, also start, slider and soak, which are run only when named.")
    private List<Part> parts = Stream.of(Part.values())
            .filter(part -> part.compareTo(Part.START) < 0)
            .toList();

    @Option(
            names = "--against",
            paramLabel = "DIR",
            description = "A checkout of an earlier build, for the targets of rerun, advise and reading.")
    private Path earlier;

    @Option(
            names = "--regressions",
            description =
                    "With --against, prints new/old for each time of the parts that both builds have, and runs no peer.")
    private boolean regressions;

    @Option(
            names = "--rounds",
            paramLabel = "COUNT",
            description = "How often each build runs each part for --regressions. By default, ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println("benchmark: " + failure);
                    return 2;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Report.note(
                "Java %s, %d processors, a heap of %.0f MB",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                Runtime.getRuntime().maxMemory() / Cost.MB);
        if (regressions) {
            compare();
            return 0;
        }
        Peers peers = new Peers(timeout);
        Release release = new Release(earlier);
        Path input = Files.createTempFile("slipway-benchmark", ".txt");
        input.toFile().deleteOnExit();
        for (Part part : parts) {
            switch (part) {
                case RERUN -> release.rerun(capture);
                case RESUME -> {
                    LateEdit.measure("sample:campus");
                    if (capture != null) {
                        LateEdit.measure(capture.toString());
                    }
                }
                case ADVISE -> release.advise();
                case READING -> release.reading(input);
                case GROWTH -> Growth.measure(input);
                case REPLAN -> peers.replan(capture, slurm);
                case SIMULATE -> {
                    peers.simulate(trace, "easy", easy, 15);
                    peers.simulate(trace, "conservative", conservative, 30);
                }
                case SLIPS -> {
                    peers.slips(trace, "easy");
                    peers.slips(trace, "conservative");
                }
                case JOBS -> Scaling.jobs(input);
                case NODES -> Scaling.nodes(input);
                case FRAME -> Frames.jobsInView(input);
                case BLOCKS -> Tori.pass();
                case MACHINE -> Frames.machine(input);
                case LARGEST -> Frames.largest(input);
                case HISTORY -> Histories.load(input);
                case START -> Start.measure(checkout());
                case SLIDER -> Dragging.measure();
                case SOAK -> Soak.run(minutes);
                case THREADS -> Studies.threads();
                case FORECAST -> Studies.forecast(trace);
            }
        }
        return 0;
    }

    private void compare() throws IOException, InterruptedException {
        if (earlier == null || rounds < 1) {
            throw new IllegalArgumentException("--regressions needs --against, and --rounds of at least 1");
        }
        Against against = new Against(earlier, checkout(), rounds);
        for (Part part : parts) {
            List<String> arguments =
                    new ArrayList<>(List.of("--only", part.name().toLowerCase(Locale.ROOT)));
            if (capture != null) {
                arguments.add("--capture=" + capture);
            }
            if (trace != null) {
                arguments.add("--trace=" + trace);
            }
            // The first parts are ratios already, and the others that are left out measure no time.
            if (part.compareTo(Part.REPLAN) >= 0 && part != Part.FORECAST && part.compareTo(Part.START) <= 0) {
                against.compare(arguments, part != Part.THREADS && part != Part.START);
            }
        }
    }

    private static Path checkout() {
        return Path.of(System.getProperty("slipway.launcher")).getParent();
    }
}
