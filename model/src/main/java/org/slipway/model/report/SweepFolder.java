package org.slipway.model.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;

/** A sweep that runs as a Slurm job array: the study, the batch script, and a file from each task. */
public record SweepFolder(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));
    private static final String STUDY = "study.slipway.json";
    private static final String GRID = "sweep.json";
    private static final String SCRIPT = "sweep.sbatch";
    public static final int USUAL_TASKS = 100;

    /** The axes are as {@code --vary} takes them. */
    record Grid(List<String> axes, int shards, AssumedFuture.Kind future) {}

    /** The checksum is of the study and the grid that it was run for. */
    record Shard(long checksum, List<Sweep.Point> points) {}

    /** Each task will call {@code program}, which is Slipway as the compute nodes know it. */
    public void prepare(Input input, Sweep sweep, AssumedFuture.Kind future, int shards, String program) {
        if (shards < 1 || shards > sweep.size()) {
            throw new BadInputException(
                    "the sweep has " + sweep.size() + " points, so it takes from 1 to that many tasks");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw BadInputException.of(folder.toString(), e);
        }
        NativeWriter.save(input.withScenario(sweep.scenario()), folder.resolve(STUDY));
        write(GRID, new Grid(sweep.axes().stream().map(Sweep.Axis::text).toList(), shards, future));
        String script = """
                #!/bin/sh
                # Submit this from its own folder. To run some shards again, give sbatch --array with their numbers.
                #SBATCH --job-name=slipway-sweep
                #SBATCH --array=0-{last}
                #SBATCH --time=1:00:00
                #SBATCH --output=shard-%a.log
                exec {program} sweep . --shard "$SLURM_ARRAY_TASK_ID" --threads "${SLURM_CPUS_PER_TASK:-1}"
                """;
        String filled =
                script.replace("{last}", Integer.toString(shards - 1)).replace("{program}", Shell.line(program));
        AtomicFile.write(folder.resolve(SCRIPT), out -> out.write(filled.getBytes(StandardCharsets.UTF_8)));
    }

    public static String instructions(Path folder, String program, String... merging) {
        return "# On the cluster:\n" + Shell.line("cd", folder.toString()) + " && sbatch " + SCRIPT
                + "\n# When it has ended, in that folder:\n" + Shell.line(program) + " " + Shell.line(merging);
    }

    public Input input() {
        return Inputs.open(folder.resolve(STUDY).toString());
    }

    public Sweep sweep() {
        List<Sweep.Axis> axes = grid().axes().stream().map(Sweep.Axis::parse).toList();
        return new Sweep(input().scenario(), axes);
    }

    public AssumedFuture future() {
        return sweep().future(grid().future(), input().observations().past());
    }

    public void run(int shard, Trials trials) {
        int shards = grid().shards();
        if (shard < 0 || shard >= shards) {
            throw new BadInputException("the shards are 0 to " + (shards - 1));
        }
        write(name(shard), new Shard(checksum(), sweep().run(shard, shards, future(), trials)));
    }

    /** Every point, in order. */
    public List<Sweep.Point> merge() {
        long checksum = checksum();
        int shards = grid().shards();
        Sweep sweep = sweep();
        List<Sweep.Point> points = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        Notes causes = new Notes();
        for (int shard = 0; shard < shards; shard++) {
            try {
                points.addAll(pointsOf(shard, checksum, sweep.numbers(shard, shards)));
            } catch (BadInputException e) {
                missing.add(Integer.toString(shard));
                causes.add(String.valueOf(e.getMessage()), name(shard));
            }
        }
        if (!missing.isEmpty()) {
            String count = Phrases.count(missing.size(), "shard") + (missing.size() == 1 ? " is" : " are");
            String command = "sbatch --array=" + String.join(",", missing) + " " + SCRIPT;
            throw new BadInputException(
                    folder.toString(),
                    count + " missing; in that folder, run '" + command + "'\n  " + String.join("\n  ", causes.list()));
        }
        points.sort(Comparator.comparingInt(Sweep.Point::number));
        return points;
    }

    /** Refuses a file that does not hold exactly that task's points of this study. */
    private List<Sweep.Point> pointsOf(int shard, long checksum, List<Integer> numbers) {
        Path file = folder.resolve(name(shard));
        if (!Files.exists(file)) {
            throw new BadInputException("Not written");
        }
        Shard found = parse(file, Shard.class).orElseThrow(() -> new BadInputException("Cut off or damaged"));
        if (found.checksum() != checksum) {
            throw new BadInputException("Run for an earlier study in this folder");
        }
        if (!found.points().stream().map(Sweep.Point::number).toList().equals(numbers)) {
            throw new BadInputException("Holding the points of another task");
        }
        return found.points();
    }

    private static String name(int shard) {
        return "shard-" + shard + ".json";
    }

    private long checksum() {
        CRC32 sum = new CRC32();
        try {
            sum.update(Files.readAllBytes(folder.resolve(STUDY)));
            sum.update(Files.readAllBytes(folder.resolve(GRID)));
        } catch (IOException e) {
            throw BadInputException.of(folder.resolve(GRID).toString(), e);
        }
        return sum.getValue();
    }

    private void write(String name, Object value) {
        AtomicFile.write(folder.resolve(name), out -> out.write(JSON.writeValueAsBytes(value)));
    }

    private Grid grid() {
        Path file = folder.resolve(GRID);
        return parse(file, Grid.class)
                .filter(grid -> grid.shards() > 0)
                .orElseThrow(() -> new BadInputException(
                        file.toString(), "the file is cut off or damaged; write the folder again with --array"));
    }

    /** Empty if the file is not a whole record of that type. */
    private static <T> Optional<T> parse(Path file, Class<T> type) {
        try {
            JsonNode tree = JSON.readTree(Files.readAllBytes(file));
            // A study from 0.1.0 assumed no new jobs, and its points were held to no guards.
            if (type == Grid.class && tree instanceof ObjectNode grid) {
                grid.putIfAbsent("future", grid.textNode(AssumedFuture.Kind.KNOWN.name()));
            }
            for (JsonNode point : tree.path("points")) {
                if (point instanceof ObjectNode fields) {
                    Stream.of("faults", "costs").forEach(key -> fields.putIfAbsent(key, fields.arrayNode()));
                }
            }
            return tree.isObject() ? Optional.of(JSON.treeToValue(tree, type)) : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw BadInputException.of(file.toString(), e);
        }
    }
}
