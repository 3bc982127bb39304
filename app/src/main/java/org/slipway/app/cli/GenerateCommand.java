package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.lesson.Generator;
import org.slipway.model.scenario.Input;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Writes a seeded workload for an exercise, as a Slipway file.", showDefaultValues = true)
final class GenerateCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write, or - for standard output.")
    private Path output = Path.of("-");

    @Option(names = "--nodes", paramLabel = "COUNT", description = "The size of the machine.")
    private int nodes = Generator.USUAL.nodes();

    @Option(names = "--jobs", paramLabel = "COUNT", description = "How many jobs.")
    private int jobs = Generator.USUAL.jobs();

    @Option(
            names = "--load",
            paramLabel = "PERCENT",
            description = "The work that arrives, against what the machine can do; with 0, all jobs wait at once.")
    private int load = Generator.USUAL.load();

    @Option(names = "--sizes", paramLabel = "SIZES", description = "small, mixed or wide.")
    private Generator.Sizes sizes = Generator.USUAL.sizes();

    @Option(names = "--accuracy", paramLabel = "PERCENT", description = "The mean share of its limit that a job uses.")
    private int accuracy = Generator.USUAL.accuracy();

    @Option(names = "--seed", paramLabel = "NUMBER", description = "The same seed gives the same jobs.")
    private long seed = Generator.USUAL.seed();

    @Mixin
    private final Console console = new Console();

    @Override
    public Integer call() throws IOException {
        Input input = new Generator(nodes, jobs, load, sizes, accuracy, seed).generate();
        if (output.toString().equals("-")) {
            NativeWriter.write(input, console.out());
        } else {
            NativeWriter.save(input, output);
        }
        return 0;
    }
}
