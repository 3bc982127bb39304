package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Verifier;
import org.slipway.model.time.Times;

/** Sites for tests, written as a {@code slurm.conf} and a few {@code sbatch} lines. */
final class ConfiguredSite {
    private static final String USUAL = """
            SelectType=select/cons_tres
            SelectTypeParameters=CR_Core_Memory
            DefMemPerCPU=1
            NodeName=DEFAULT RealMemory=8000
            """;

    private ConfiguredSite() {}

    /** Lines are parted by {@code " / "}. Unless they have a partition, one has every node. */
    static Input open(String lines) {
        String partition = lines.contains("PartitionName=") ? "" : "\nPartitionName=main Nodes=ALL Default=YES";
        return Inputs.pasted(USUAL + lines.replace(" / ", "\n") + partition + "\n")
                .input();
    }

    /** Jobs are parted by commas and a space, last an hour unless they say otherwise, and may be repeated as in {@code 3x -n 1}. */
    static Scenario submit(Scenario site, String jobs) {
        Scenario result = site;
        for (String job : jobs.split(", ", -1)) {
            int copies = job.matches("\\dx .*") ? job.charAt(0) - '0' : 1;
            String command = "sbatch " + (job.contains("-t ") ? "" : "-t 60 ") + job.replaceFirst("^\\dx ", "");
            for (int copy = 0; copy < copies; copy++) {
                result = result.withAll(Commands.parse(command, result));
            }
        }
        return result;
    }

    /** The minute at which each job starts, or {@code never}. */
    static String starts(Run run) {
        return each(run, " ", task -> minute(run, task));
    }

    /** The same, each with its nodes. */
    static String places(Run run) {
        return each(run, ", ", task -> (minute(run, task) + " " + nodes(run, task)).strip());
    }

    private static String each(Run run, String between, IntFunction<String> word) {
        return IntStream.range(0, run.tasks().count()).mapToObj(word).collect(Collectors.joining(between));
    }

    private static String minute(Run run, int task) {
        return run.start(task) == Times.NONE ? "never" : Long.toString((run.start(task) - run.begin()) / Times.MINUTE);
    }

    private static String nodes(Run run, int task) {
        return run.start(task) == Times.NONE
                ? ""
                : run.snapshot().cluster().hostList(run.allocation(task).nodes());
    }

    /** Runs it, once the slow twin has agreed. */
    static Run verified(Scenario scenario) {
        Verifier verifier = new Verifier(scenario);
        while (!verifier.done(scenario.base().now() + Times.DAY)) {
            verifier.step();
        }
        assertThat(verifier.difference()).isEmpty();
        return Fixtures.run(scenario);
    }
}
