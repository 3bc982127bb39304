package org.slipway.model.format;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.format.json.NativeReader;
import org.slipway.model.format.slurm.SlurmCapture;
import org.slipway.model.format.swf.SwfReader;
import org.slipway.model.format.text.BadInputException;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Opens files, folders, {@code -} for standard input, and {@code sample:NAME}. */
public final class Inputs {
    /** What was opened, and how. */
    public enum Format {
        SLURM,
        REPORTS,
        SWF,
        NATIVE,
        SERIES
    }

    /** An input and the format that it was in. */
    public record Opened(Input input, Format format) {}

    private record Found(Source source, Format format, long bytes) {}

    /** In a folder, other files are skipped; these are what a capture is made of, so a fault in one is an error. */
    private static final Pattern CAPTURE_PART =
            Pattern.compile("(?i)(config|nodes?|partitions?|jobs?|reservations?|now)(\\.txt)?(\\.gz)?");

    private final List<Found> found = new ArrayList<>();
    private final Notes warnings = new Notes();
    private long bytesRead;

    private Inputs() {}

    public static Input open(String... locations) {
        return open(List.of(locations), "", share -> {}).input();
    }

    /**
     * Reads the locations as one input: the parts of a snapshot, or a series of whole ones.
     *
     * @param capturedAt when a scheduler's output was captured, or empty to take that from the files
     * @param progress hears the share read so far, and may throw to stop the reading
     * @throws BadInputException if they cannot be used
     */
    public static Opened open(List<String> locations, String capturedAt, DoubleConsumer progress) {
        List<String> members = Series.members(locations);
        if (!members.isEmpty()) {
            if (!capturedAt.isEmpty()) {
                throw new BadInputException("--now", "the snapshots of a series each have their own time");
            }
            List<Input> read = IntStream.range(0, members.size())
                    .mapToObj(i -> open(
                                    members.subList(i, i + 1),
                                    "",
                                    share -> progress.accept((i + share) / members.size()))
                            .input())
                    .toList();
            return new Opened(Series.join(title(locations), members, read), Format.SERIES);
        }
        Inputs inputs = new Inputs();
        locations.forEach(inputs::add);
        return inputs.read(locations, capturedAt, progress);
    }

    private void add(String location) {
        try {
            if (location.startsWith(Sample.PREFIX)) {
                found.add(new Found(
                        Sample.named(location.substring(Sample.PREFIX.length())).snapshot(), Format.NATIVE, 0));
            } else if (location.equals("-")) {
                addBytes("standard input", System.in.readAllBytes());
            } else if (Files.isDirectory(Path.of(location))) {
                addFolder(Path.of(location));
            } else if (Files.isRegularFile(Path.of(location))) {
                addFile(Path.of(location), true);
            } else {
                // A pipe can be read only once.
                addBytes(location, Files.readAllBytes(Path.of(location)));
            }
        } catch (IOException e) {
            throw BadInputException.of(location, e);
        } catch (InvalidPathException e) {
            throw new BadInputException(location, "this is not a path: " + e.getReason());
        }
    }

    private void addBytes(String name, byte[] bytes) {
        classify(Source.of(name, bytes), bytes.length, true);
    }

    private void addFile(Path file, boolean wanted) throws IOException {
        classify(new Source(file.toString(), () -> Files.newInputStream(file)), Files.size(file), wanted);
    }

    private void addFolder(Path folder) throws IOException {
        int before = found.size();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = file.getFileName().toString();
                if (!name.startsWith(".") && !name.endsWith(".md")) {
                    addFile(file, CAPTURE_PART.matcher(name).matches());
                }
            }
        }
        if (found.size() == before) {
            throw new BadInputException(
                    folder.toString(),
                    "the folder has no output of 'scontrol show', no SWF trace and no Slipway file"
                            + warnings.list().stream()
                                    .map(warning -> "\n  " + warning)
                                    .collect(Collectors.joining()));
        }
    }

    private void classify(Source source, long bytes, boolean wanted) {
        String head = source.head();
        if (head.indexOf('\0') < 0 && NativeReader.recognises(head)) {
            found.add(new Found(source, Format.NATIVE, bytes));
        } else if (head.indexOf('\0') < 0 && Reports.isLog(head)) {
            found.add(new Found(source, Format.REPORTS, bytes));
        } else if (head.indexOf('\0') < 0 && SlurmCapture.recognises(head)) {
            found.add(new Found(source, Format.SLURM, bytes));
        } else if (head.indexOf('\0') < 0 && SwfReader.recognises(head)) {
            found.add(new Found(source, Format.SWF, bytes));
        } else if (head.indexOf('\0') < 0 && Reports.recognises(head)) {
            found.add(new Found(source, Format.REPORTS, bytes));
        } else if (wanted) {
            throw new BadInputException(source.name(), 1, whyUnreadable(head));
        } else {
            warnings.add("Skipped, because " + whyUnreadable(head), source.name());
        }
    }

    private static String whyUnreadable(String head) {
        if (head.isBlank()) {
            return "the file is empty";
        }
        if (head.indexOf('\0') >= 0 || head.chars().filter(c -> c == '\uFFFD').count() > head.length() / 10) {
            return "the file is binary, or is text that is not UTF-8";
        }
        if (head.stripLeading().startsWith("{")) {
            return "the file is JSON, but has no \"slipway\" field to mark it as Slipway's own";
        }
        return "the file is not output of 'scontrol show', of Maui or of Torque, a scheduler's log, an SWF trace or a Slipway file, or is cut off";
    }

    private Opened read(List<String> locations, String capturedAt, DoubleConsumer progress) {
        // A log may go with anything, and the output of 'date' with any scheduler's reports.
        List<Found> logs = found.stream()
                .filter(one -> one.format() == Format.REPORTS
                        && Reports.isLog(one.source().head()))
                .toList();
        List<Found> main = found.stream()
                .filter(one -> !logs.contains(one))
                .sorted(Comparator.comparing(Inputs::isClock))
                .toList();
        Format format = main.isEmpty() ? Format.REPORTS : main.get(0).format();
        for (Found other : main.subList(Math.min(1, main.size()), main.size())) {
            if ((format != Format.SLURM && format != Format.REPORTS) || (other.format() != format && !isClock(other))) {
                throw new BadInputException(
                        other.source().name(),
                        "it cannot be combined with " + main.get(0).source().name() + "; open one of them");
            }
        }
        List<Source> sources = watched(main, progress);
        String title = title(locations);
        long now = capturedAt.isEmpty() || format == Format.SWF || format == Format.NATIVE
                ? Times.NONE
                : TimeBase.CALENDAR.parse(capturedAt);
        Input input = switch (format) {
            case SLURM -> SlurmCapture.read(sources, title, now, warnings);
            case REPORTS ->
                Reports.read(
                        Stream.concat(sources.stream(), watched(logs, progress).stream())
                                .toList(),
                        title,
                        now,
                        warnings);
            case SWF -> SwfReader.read(sources.get(0), title, warnings);
            case NATIVE, SERIES -> NativeReader.read(sources.get(0), title, warnings);
        };
        return new Opened(
                format == Format.REPORTS || logs.isEmpty()
                        ? input
                        : input.withEvents(Reports.events(
                                watched(logs, progress), input.snapshot().now(), warnings)),
                format);
    }

    private static boolean isClock(Found file) {
        return file.source().head().strip().matches("[\\d:T -]{19}");
    }

    private List<Source> watched(List<Found> files, DoubleConsumer progress) {
        double total = Math.max(1, found.stream().mapToLong(Found::bytes).sum());
        return files.stream()
                .map(one -> one.source().watched(count -> {
                    bytesRead += count;
                    progress.accept(Math.min(1, bytesRead / total));
                }))
                .toList();
    }

    private static String title(List<String> locations) {
        String first = locations.get(0);
        if (first.startsWith(Sample.PREFIX) || first.equals("-")) {
            return first.equals("-") ? "standard input" : first;
        }
        Path path = Path.of(first).toAbsolutePath().normalize();
        Path named =
                locations.size() > 1 && path.getParent() != null && !Files.isDirectory(path) ? path.getParent() : path;
        return String.valueOf(requireNonNullElse(named.getFileName(), named));
    }
}
