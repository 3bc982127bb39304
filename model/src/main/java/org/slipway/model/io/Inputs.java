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
import java.util.stream.Collectors;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.table.Table;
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

    private record Found(Source source, FileKind kind, long bytes) {
        Format format() {
            return switch (kind) {
                case SAVED -> Format.NATIVE;
                case TRACE -> Format.SWF;
                case LISTING -> Format.SLURM;
                case LOG, DOCUMENT, ACCOUNTING, REPORT -> Format.REPORTS;
            };
        }
    }

    private final List<Found> found = new ArrayList<>();
    private final Notes warnings = new Notes();
    private final ColumnChoice columns;
    private long bytesRead;

    private Inputs(ColumnChoice columns) {
        this.columns = columns;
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
                .flatMap(part -> header(part.source().head(), ColumnChoice.NONE).stream())
                .findFirst();
    }

    private static Optional<JobColumns> header(String head, ColumnChoice columns) {
        Optional<Table> table =
                Dialects.kindOf(head).isEmpty() ? JobColumns.anyTable(head) : SlurmTable.spreadsheet(head);
        return table.map(found -> new JobColumns(found, head, columns));
    }

    /** Reads text as if it were a file. */
    public static Opened pasted(String text) {
        return pasted(text, ColumnChoice.NONE);
    }

    public static Opened pasted(String text, ColumnChoice columns) {
        byte[] bytes = text.getBytes(UTF_8);
        return open(
                "pasted text",
                List.of(Bundle.of(Source.of("pasted text", bytes), bytes.length)),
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
            List<String> names = members.stream().map(Bundle::name).toList();
            List<Input> read = new ArrayList<>();
            for (Bundle member : members) {
                DoubleConsumer part = share -> progress.accept((read.size() + share) / members.size());
                read.add(open(title(List.of(member.name())), List.of(member), "", columns, part)
                        .input());
            }
            return new Opened(Series.join(title, names, read), Format.SERIES);
        }
        Inputs inputs = new Inputs(columns);
        bundles.forEach(inputs::add);
        inputs.checkChoice();
        // What is wrong with the files together has no one line.
        String whole = inputs.found.size() == 1 ? inputs.found.get(0).source().name() : title;
        return BadInputException.in(whole, () -> inputs.read(title, capturedAt, progress));
    }

    /** The folders within count only if it has nothing itself. */
    private void add(Bundle bundle) {
        int before = found.size();
        bundle.parts().forEach(this::classify);
        if (found.size() == before) {
            bundle.folders().forEach(folder -> folder.parts().forEach(this::classify));
        }
        if (found.size() == before) {
            String skipped = warnings.list().stream().map(one -> "\n  " + one).collect(Collectors.joining());
            throw new BadInputException(
                    bundle.name(),
                    "the folder has no output or configuration of a scheduler, no table of jobs and no Slipway file"
                            + skipped);
        }
    }

    private void classify(Bundle.Part part) {
        Source source = part.source();
        String head = source.head();
        Optional<FileKind> kind =
                columns.table(head).map(chosen -> FileKind.LISTING).or(() -> Dialects.kindOf(head));
        if (kind.isPresent()) {
            found.add(new Found(source, kind.get(), part.bytes()));
        } else if (part.wanted()) {
            header(head, columns).ifPresent(header -> header.require(source));
            throw new BadInputException(source.name(), 1, whyUnreadable(head));
        } else {
            warnings.add("Skipped, because " + whyUnreadable(head), source.name());
        }
    }

    /** A choice of columns that fits no file would otherwise be passed over. */
    private void checkChoice() {
        if (columns.isEmpty()
                || found.stream()
                        .anyMatch(one -> columns.table(one.source().head()).isPresent())) {
            return;
        }
        found.forEach(one -> header(one.source().head(), columns).ifPresent(header -> header.require(one.source())));
        throw new BadInputException("--columns", "none of the files is a table with those columns");
    }

    private static String whyUnreadable(String head) {
        if (head.isBlank()) {
            return "the file is empty";
        }
        if (head.indexOf('\0') >= 0 || head.chars().filter(c -> c == '\uFFFD').count() > head.length() / 10) {
            return "the file is binary, is an archive within a folder or an archive, or is text that is not UTF-8";
        }
        if (head.stripLeading().startsWith("{")) {
            return "the file is JSON, but lists no jobs or nodes of Slurm or PBS, and has no \"slipway\" field to mark it as Slipway's own";
        }
        return "the file is not the output, configuration or log of Slurm, PBS or Maui, a table of jobs with columns such as cores and limit, an SWF trace or a Slipway file, or is cut off";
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
