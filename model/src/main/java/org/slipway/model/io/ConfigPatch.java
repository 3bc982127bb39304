package org.slipway.model.io;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;

/**
 * What a scenario changes at once in the site's configuration file.
 *
 * @param diff in the unified format, for {@code patch}; empty if nothing changes
 * @param unplaced the lines that the file has no plain place for, as when an included one holds their partition
 */
public record ConfigPatch(List<String> diff, List<String> unplaced) {
    private static final int CONTEXT = 3;

    /** The file among some that were opened, or in a folder among them. */
    public static Optional<Path> fileAmong(List<String> locations) {
        return locations.stream()
                .filter(location -> !location.startsWith(Sample.PREFIX))
                .map(Source::path)
                .flatMap(path ->
                        Stream.of(path, path.resolve("slurm.conf"), path.resolve("maui.cfg"), path.resolve("moab.cfg")))
                .filter(EditedConfig::isOne)
                .findFirst();
    }

    public static ConfigPatch of(Scenario scenario, Observations seen, Path file) {
        Snapshot site = scenario.base();
        ConfigFile format = new StepExport(new Reconfiguration(site, seen, site, site)).file();
        Changes changes = Changes.of(scenario, seen);
        String whole = read(file);
        // Carriage returns stay, since patch compares lines with them.
        List<String> before = List.of(Strings.CS.removeEnd(whole, "\n").split("\n", -1));
        List<String> after = new ArrayList<>(before);
        List<String> unplaced = new ArrayList<>();
        Stream<String> lasting = changes.commands().stream().flatMap(command -> format.lasting(command).stream());
        for (String line :
                Stream.concat(changes.configuration().stream(), lasting).toList()) {
            if (!format.put(line, after)) {
                unplaced.add(line);
            }
        }
        String name = String.valueOf(file.getFileName());
        return new ConfigPatch(diff(name, before, after, whole.endsWith("\n")), unplaced);
    }

    /** A last line with no break is another line to {@code patch}, which has a remark for that. */
    private static List<String> diff(String name, List<String> before, List<String> after, boolean endsLine) {
        if (before.equals(after)) {
            return List.of();
        }
        List<String> old = new ArrayList<>(before);
        if (!endsLine) {
            old.set(old.size() - 1, old.get(old.size() - 1) + "\n\\ No newline at end of file");
        }
        return UnifiedDiffUtils.generateUnifiedDiff(name, name, old, DiffUtils.diff(old, after), CONTEXT);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new BadInputException(
                    file.toString(),
                    Files.isRegularFile(file) ? "it cannot be read as UTF-8 text" : "there is no such file");
        }
    }
}
