package org.slipway.model.io.slurm.conf;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;

/** Follows the {@code Include} lines of {@code slurm.conf}. */
public final class Includes {
    /** Begins the warning about them. */
    public static final String MISSING = "Included files that are missing";

    private static final Pattern INCLUDE = Pattern.compile("(?i)[>\\s]*Include\\s+(\\S+)\\s*");

    private final List<Source> given;
    private final Notes warnings;
    private final Supplier<String> clusterName;
    private final Set<String> done = new HashSet<>();

    /** The files that are being read, from the outermost. */
    private final List<Source> open = new ArrayList<>();

    Includes(List<Source> given, Notes warnings, Supplier<String> clusterName) {
        this.given = given;
        this.warnings = warnings;
        this.clusterName = clusterName;
    }

    /** Whether a file that begins so includes one of that name, in whatever folder. */
    public static boolean names(String head, String file) {
        return paths(head)
                .anyMatch(path ->
                        fileName(file).matches(Pattern.quote(fileName(path)).replace("%c", "\\E.+\\Q")));
    }

    private static Stream<String> paths(String text) {
        return text.lines()
                .map(line -> INCLUDE.matcher(line.replaceFirst("#.*", "")))
                .filter(Matcher::matches)
                .map(include -> include.group(1));
    }

    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static String identity(Source source) {
        return onDisk(source).map(Path::toString).orElse(source.name());
    }

    private static Optional<Path> onDisk(Source source) {
        return Optional.of(Source.path(source.name()).toAbsolutePath().normalize())
                .filter(Files::isRegularFile);
    }

    /** Hands over the lines of a file that has not been read, with those of the files that it includes in their places. */
    void forEachLine(Source source, Consumer<ConfLine> handler) {
        if (!done.add(identity(source) + ":" + source.linesBefore())) {
            return;
        }
        open.add(source);
        for (ConfLine line : ConfLine.read(source)) {
            Matcher include = INCLUDE.matcher(line.raw());
            if (include.matches()) {
                follow(source, line, include.group(1).replace("%c", clusterName.get()), handler);
            } else {
                line.at().run(() -> handler.accept(line));
            }
        }
        open.remove(open.size() - 1);
    }

    private void follow(Source from, ConfLine line, String path, Consumer<ConfLine> handler) {
        Optional<Source> file = line.at().check(() -> find(from, path));
        if (file.isEmpty()) {
            warnings.add(MISSING + "; put them beside " + fileName(from.name()), path);
            return;
        }
        int again = open.stream().map(Includes::identity).toList().indexOf(identity(file.get()));
        if (again >= 0) {
            String cycle = Stream.concat(open.stream().skip(again), file.stream())
                    .map(one -> fileName(one.name()))
                    .collect(Collectors.joining(" includes "));
            throw line.at().bad("the Include lines form a cycle: " + cycle);
        }
        if (open.size() > Limits.NESTING) {
            throw line.at().bad("includes are nested more than " + Limits.NESTING + " deep, which is the limit");
        }
        forEachLine(file.get(), handler);
    }

    /** In or below the folder of the file that includes it, or among those that were opened, and nowhere else. */
    private Optional<Source> find(Source from, String path) {
        return near(from, path)
                .or(() -> given.stream()
                        .filter(file -> fileName(file.name()).equals(fileName(path)))
                        .findFirst())
                .or(() -> near(from, fileName(path)));
    }

    private static Optional<Source> near(Source from, String path) {
        return onDisk(from)
                .flatMap(file -> Optional.of(file.resolveSibling(path).normalize())
                        .filter(near ->
                                near.startsWith(file.resolveSibling("").normalize()) && Files.isRegularFile(near)))
                .map(Source::of);
    }
}
