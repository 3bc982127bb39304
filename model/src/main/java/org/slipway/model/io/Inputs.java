package org.slipway.model.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.slurm.tables.Sections;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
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

    record Found(Source source, FileKind kind, long bytes) {
        Format format() {
            return switch (kind) {
                case SAVED -> Format.NATIVE;
                case TRACE -> Format.SWF;
                case LISTING -> Format.SLURM;
                case LOG, DOCUMENT, ACCOUNTING, REPORT -> Format.REPORTS;
            };
        }
    }

    private final List<Found> found;
    private final Notes warnings = new Notes();
    private final ColumnChoice columns;
    private long bytesRead;

    private Inputs(List<Bundle> bundles, ColumnChoice columns) {
        this.columns = columns;
        found = Recognition.of(bundles, columns, warnings);
    }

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
        return open(locations, capturedAt, ColumnChoice.NONE, progress);
    }

    /** The same, told what the columns of a table of jobs hold. */
    public static Opened open(
            List<String> locations, String capturedAt, ColumnChoice columns, DoubleConsumer progress) {
        return open(title(locations), locations.stream().map(Bundle::at).toList(), capturedAt, columns, progress);
    }

    /** The header of the first table of jobs among the locations, whether or not its columns are known. */
    public static Optional<JobColumns> header(List<String> locations) {
        return locations.stream()
                .flatMap(location -> Bundle.at(location).parts().stream())
                .flatMap(part -> Recognition.header(part.source().head(), ColumnChoice.NONE).stream())
                .findFirst();
    }

    /** Reads text as if it were a file. */
    public static Opened pasted(String text) {
        return pasted(text, ColumnChoice.NONE);
    }

    public static Opened pasted(String text, ColumnChoice columns) {
        byte[] bytes = text.getBytes(UTF_8);
        return open(
                Sections.PASTED,
                List.of(Bundle.of(Source.of(Sections.PASTED, bytes), bytes.length)),
                "",
                columns,
                share -> {});
    }

    private static Opened open(
            String title, List<Bundle> bundles, String capturedAt, ColumnChoice columns, DoubleConsumer progress) {
        List<Bundle> members = Series.members(bundles);
        if (!members.isEmpty()) {
            if (!capturedAt.isEmpty()) {
                throw new BadInputException("--now", "the snapshots of a series each have their own time");
            }
            return series(title, members, Series.companions(bundles, members), columns, progress);
        }
        Inputs inputs = new Inputs(bundles, columns);
        // What is wrong with the files together has no one line.
        String whole = inputs.found.size() == 1 ? inputs.found.get(0).source().name() : title;
        return BadInputException.in(whole, () -> inputs.read(title, capturedAt, progress));
    }

    /** A history or a log beside a series goes with its latest snapshot. */
    private static Opened series(
            String title,
            List<Bundle> members,
            List<Bundle> companions,
            ColumnChoice columns,
            DoubleConsumer progress) {
        List<String> names = members.stream().map(Bundle::name).toList();
        int steps = members.size() + (companions.isEmpty() ? 0 : 1);
        List<Input> read = new ArrayList<>();
        DoubleConsumer part = share -> progress.accept((read.size() + share) / steps);
        for (Bundle member : members) {
            read.add(open(title(List.of(member.name())), List.of(member), "", ColumnChoice.NONE, part)
                    .input());
        }
        if (!companions.isEmpty()) {
            int latest = IntStream.range(0, read.size())
                    .boxed()
                    .max(Comparator.comparingLong(i -> read.get(i).snapshot().now()))
                    .orElseThrow();
            List<Bundle> together = Stream.concat(Stream.of(members.get(latest)), companions.stream())
                    .toList();
            read.set(
                    latest,
                    open(read.get(latest).title(), together, "", columns, part).input());
        }
        return new Opened(Series.join(title, names, read), Format.SERIES);
    }

    /** A policy's file beside the reports of its scheduler is one of them. Beside any other input, it is tried on that. */
    private Opened read(String title, String capturedAt, DoubleConsumer progress) {
        List<Found> policies = found.stream()
                .filter(one -> one.kind() == FileKind.REPORT
                        && Dialects.isPolicy(one.source().head()))
                .toList();
        if (policies.isEmpty() || found.stream().allMatch(one -> one.format() == Format.REPORTS || isClock(one))) {
            return readTogether(title, capturedAt, progress);
        }
        found.removeAll(policies);
        Opened opened = readTogether(title, capturedAt, progress);

        return new Opened(Dialects.underPolicy(opened.input(), watched(policies, progress)), opened.format());
    }

    private Opened readTogether(String title, String capturedAt, DoubleConsumer progress) {
        // A log may go with anything, and the output of 'date' with any scheduler's reports.
        List<Found> logs =
                found.stream().filter(one -> one.kind() == FileKind.LOG).toList();
        List<Found> main = found.stream()
                .filter(one -> one.kind() != FileKind.LOG)
                .sorted(Comparator.comparing(Inputs::isClock))
                .toList();
        Found first = main.isEmpty() ? logs.get(0) : main.get(0);
        Format format = first.format();
        boolean alone = format == Format.SWF || format == Format.NATIVE;
        for (Found other : main.subList(Math.min(1, main.size()), main.size())) {
            if (alone || (other.format() != format && !isClock(other))) {
                String cause = "it cannot be combined with " + first.source().name() + "; open one of them";
                throw new BadInputException(other.source().name(), cause);
            }
        }
        long now = capturedAt.isEmpty() || alone ? Times.NONE : TimeBase.CALENDAR.parse(capturedAt);
        List<Source> sources = new ArrayList<>(watched(main, progress));
        sources.addAll(format == Format.REPORTS ? watched(logs, progress) : List.of());
        Input input = Dialects.read(first.kind(), sources, title, now, columns, warnings);
        if (format != Format.REPORTS && !logs.isEmpty()) {
            input = input.withEvents(
                    Dialects.events(watched(logs, progress), input.snapshot().now()));
        }
        return new Opened(input, format);
    }

    private static boolean isClock(Found file) {
        return file.source().head().strip().matches("[\\d:T -]{19}([+-][\\d:]{4,5})?");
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
        Path path = Source.path(first).toAbsolutePath().normalize();
        Path named =
                locations.size() > 1 && path.getParent() != null && !Files.isDirectory(path) ? path.getParent() : path;
        return String.valueOf(requireNonNullElse(named.getFileName(), named));
    }
}
