package org.slipway.app.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

/** The targets that compare Slipway with another program. */
final class Peers {
    private static final int TIMES_SLURM = 3000;
    private static final int TIMES_SIMULATE = 5;
    /** A simulator is stopped this far past the target. */
    private static final double MARGIN = 1.25;

    private static final int TIMED_OUT = 124;
    private static final int OUT_OF_CPU = 128 + 24;
    /** Takes the seconds of CPU and of wall time that it may have, then a command. Prints the times on a last line. */
    private static final String TIMED = """
            ulimit -c 0; ulimit -S -t "$1"; TIMEFORMAT=$'\\n%3U %3S %3R'
            { time timeout --foreground "$2" "${@:3}" 2>&3; } 3>&2 2>&1
            """;

    private record Finished(int status, Cost cost, String lastLine) {
        boolean stopped() {
            return status == TIMED_OUT || status == OUT_OF_CPU;
        }
    }

    private final int timeout;

    Peers(int timeout) {
        this.timeout = timeout;
    }

    void replan(Path capture, String slurm) throws IOException, InterruptedException {
        String work = "A warm re-plan, against Slurm's backfill cycle";
        if (capture == null) {
            Report.skipped(work, "--capture and --slurm");
            return;
        }
        Input input = Inputs.open(capture.toString());
        Supplier<Plan> planning = () ->
                new Simulator(input.scenario()).run().planAt(input.snapshot().now());
        Cost own = Cost.warm(20, 11, planning::get);
        Plan plan = planning.get();
        long same = plan.waiting().stream()
                .filter(entry -> entry.start()
                        == input.observations()
                                .estimates()
                                .getOrDefault(
                                        input.snapshot().jobs().get(entry.job()).id(), Times.NONE))
                .count();
        if (slurm == null) {
            Report.skipped(work, "--slurm");
        } else {
            Finished peer = run("unlimited", "bash", "-c", slurm);
            if (peer.status() != 0 || !peer.lastLine().matches("\\d+(\\.\\d*)?")) {
                Report.failed(work, "the peer gave no seconds, and ended with status " + peer.status());
            } else if (same < plan.waiting().size()) {
                Report.failed(work, "the plan is not the capture's");
            } else {
                double cycle = Double.parseDouble(peer.lastLine());
                // Slurm times its cycle by the clock, so this one ratio is of wall times.
                Report.faster(work, cycle / own.wall(), TIMES_SLURM);
                Report.note("Slurm: %.1f s wall", cycle);
            }
        }
        Report.note(
                "Slipway: %s; %,d of %,d starts are the capture's",
                own, same, plan.waiting().size());
    }

    void simulate(Path trace, String preset, String simulator, int target) throws IOException, InterruptedException {
        String work = "simulate under " + preset + ", whole process";
        if (trace == null) {
            Report.skipped(work, "--trace and --" + preset);
            return;
        }
        Finished own = run(
                "unlimited", System.getProperty("slipway.launcher"), "simulate", trace.toString(), "--preset", preset);
        if (own.status() != 0) {
            Report.failed(work, "Slipway ended with status " + own.status());
            return;
        }
        if (simulator == null) {
            Report.skipped(work, "--" + preset);
        } else {
            long enough = (long) Math.ceil(MARGIN * target * own.cost().cpu());
            Finished peer = run(Long.toString(enough), "bash", "-c", simulator);
            double ratio = peer.cost().cpu() / own.cost().cpu();
            if (peer.stopped()) {
                Report.fasterAtLeast(work, ratio, target);
            } else if (peer.status() == 0) {
                Report.faster(work, ratio, target);
            } else {
                Report.failed(work, "the peer ended with status " + peer.status());
            }
            Report.note("Peer: %s%s", peer.stopped() ? "stopped at " : "", peer.cost());
        }
        Report.note("Slipway: %s", own.cost());
    }

    /** The peer of {@code slips} is {@code simulate}. Both have a heap of 1 GB. */
    void slips(Path trace, String preset) throws IOException, InterruptedException {
        String work = "slips against simulate under " + preset + ", whole process in 1 GB";
        if (trace == null) {
            Report.skipped(work, "--trace");
            return;
        }
        List<Cost> costs = new ArrayList<>();
        for (String command : List.of("simulate", "slips")) {
            Finished own = run(
                    "unlimited",
                    "env",
                    "JAVA_TOOL_OPTIONS=-Xmx1g",
                    System.getProperty("slipway.launcher"),
                    command,
                    trace.toString(),
                    "--preset",
                    preset);
            if (own.status() != 0) {
                Report.failed(work, command + " ended with status " + own.status());
                return;
            }
            costs.add(own.cost());
        }
        Report.atMost(work, costs.get(1).cpu() / costs.get(0).cpu(), TIMES_SIMULATE);
        Report.note("simulate: %s; slips: %s", costs.get(0), costs.get(1));
    }

    private Finished run(String cpuSeconds, String... command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("bash", "-c", TIMED, "bash", cpuSeconds, "" + timeout));
        words.addAll(List.of(command));
        Process process = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        List<String> lines = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        // Bash writes the times with the locale's decimal mark.
        String[] times = lines.get(lines.size() - 1).replace(',', '.').split(" ");
        return new Finished(
                process.waitFor(),
                new Cost(Double.parseDouble(times[0]) + Double.parseDouble(times[1]), Double.parseDouble(times[2])),
                lines.size() < 2 ? "" : lines.get(lines.size() - 2).strip());
    }
}
