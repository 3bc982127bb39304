package org.slipway.model.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;

/** A sweep that runs as a Slurm job array: the study, the batch script, and a file from each task. */
public record SweepFolder(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String STUDY = "study.slipway.json";
    private static final String GRID = "sweep.json";
    private static final String SCRIPT = "sweep.sbatch";
    public static final int USUAL_TASKS = 100;

    /** The axes are as {@code --vary} takes them. */
    record Grid(List<String> axes, int shards) {}

    /** The checksum is of the study and the grid that it was run for. */
    record Shard(long checksum, List<Sweep.Point> points) {}

    /** Each task will call {@code program}, which is Slipway as the compute nodes know it. */
    public void prepare(Input input, Sweep sweep, int shards, String program) {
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
        write(GRID, new Grid(sweep.axes().stream().map(Sweep.Axis::text).toList(), shards));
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

    public static String instructions(Path folder, String program) {
        return "# On the cluster:\n" + Shell.line("cd", folder.toString()) + " && sbatch " + SCRIPT
                + "\n# When it has ended, in that folder:\n" + Shell.line(program, "sweep", ".", "--merge");
    }

    public Input input() {
        return Inputs.open(folder.resolve(STUDY).toString());
    }

    public Sweep sweep() {
        List<Sweep.Axis> axes =
                read(GRID, Grid.class).axes().stream().map(Sweep.Axis::parse).toList();
        return new Sweep(input().scenario(), axes);
    }

    public void run(int shard, Trials trials) {
        int shards = read(GRID, Grid.class).shards();
        if (shard < 0 || shard >= shards) {
            throw new BadInputException("the shards are 0 to " + (shards - 1));
        }
        write(name(shard), new Shard(checksum(), sweep().run(shard, shards, trials)));
    }

    /** Every point, in order. A shard that was run for an earlier study in the folder counts as missing. */
    public List<Sweep.Point> merge() {
        long checksum = checksum();
        List<Sweep.Point> points = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int shard : IntStream.range(0, read(GRID, Grid.class).shards()).toArray()) {
            Optional.of(name(shard))
                    .filter(name -> Files.exists(folder.resolve(name)))
                    .map(name -> read(name, Shard.class))
                    .filter(found -> found.checksum() == checksum)
                    .ifPresentOrElse(
                            found -> points.addAll(found.points()), () -> missing.add(Integer.toString(shard)));
        }
        if (!missing.isEmpty()) {
            String shards = Phrases.count(missing.size(), "shard") + (missing.size() == 1 ? " is" : " are");
            String command = "sbatch --array=" + String.join(",", missing) + " " + SCRIPT;
            throw new BadInputException(folder.toString(), shards + " missing; in that folder, run '" + command + "'");
        }
        points.sort(Comparator.comparingInt(Sweep.Point::number));
        return points;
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

    private <T> T read(String name, Class<T> type) {
        try {
            return JSON.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(Files.readAllBytes(folder.resolve(name)));
        } catch (IOException e) {
            throw BadInputException.of(folder.resolve(name).toString(), e);
        }
    }
}
