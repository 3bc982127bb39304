package org.slipway.model.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.maui.MauiDialect;
import org.slipway.model.io.pbs.PbsDialect;
import org.slipway.model.io.slurm.SlurmDialect;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.trace.SwfReader;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;

/** The list of dialects, and the way from files to an input: recognise each, have its dialect read it, and assemble. */
final class Dialects {
    /** Of those that could run a queue, the first is taken for files and the last for a policy. */
    static final List<Dialect> ALL = List.of(new SlurmDialect(), new PbsDialect(), new MauiDialect());

    private static final Pattern DATE = Report.loose("^\\s*" + Dates.STAMP + " [A-Z]{2,5} \\d{4}\\s*$");

    private static final Pattern CLOCK = Pattern.compile("(?m)^[>\\h]*\\d{4}-\\d\\d-\\d\\dT\\S+\\h*$");

    private final Map<Dialect, Reader> readers = new LinkedHashMap<>();

    private Dialects(Evidence evidence) {
        ALL.forEach(dialect -> readers.put(dialect, dialect.reader(evidence)));
    }

    static Optional<FileKind> kindOf(String head) {
        // Nothing else begins with a trace's comment, and ruling out every listing first takes a while.
        if (head.startsWith(";") && head.indexOf('\0') < 0 && SwfReader.recognises(head)) {
            return Optional.of(FileKind.TRACE);
        }
        return Stream.of(FileKind.values())
                .filter(kind -> head.indexOf('\0') < 0 && is(kind, head))
                .findFirst();
    }

    private static boolean is(FileKind kind, String head) {
        if (kind == FileKind.REPORT) {
            // Anything may have come by mail.
            String text = Report.unquoted(head);
            return DATE.matcher(text).find()
                    || Stream.of(kind, FileKind.LOG, FileKind.ACCOUNTING)
                            .anyMatch(one -> owner(one, text).isPresent());
        }
        return switch (kind) {
            case SAVED -> NativeReader.recognises(head);
            case TRACE -> SwfReader.recognises(head);
            case LISTING -> {
                // The output of 'date' is a listing by itself, but not at the head of another's report.
                boolean withoutClock =
                        owner(kind, CLOCK.matcher(head).replaceAll("")).isPresent();
                yield withoutClock
                        || (owner(kind, head).isPresent()
                                && owner(FileKind.REPORT, head).isEmpty());
            }
            default -> owner(kind, head).isPresent();
        };
    }

    private static Optional<Dialect> owner(FileKind kind, String head) {
        return ALL.stream().filter(dialect -> dialect.recognises(kind, head)).findFirst();
    }

    private static Optional<Dialect> owner(FileKind kind, Source file) {
        return owner(kind, kind == FileKind.ACCOUNTING ? Report.unquoted(file.head()) : file.head());
    }

    /** Reads files that go with a first of the given kind. {@code now} is the moment of capture, or {@link Times#NONE}. */
    static Input read(FileKind kind, List<Source> files, String title, long now, ColumnChoice columns, Notes warnings) {
        Evidence evidence = new Evidence(title, List.of(), now, warnings);
        evidence.columns = columns;
        return switch (kind) {
            case SAVED -> NativeReader.read(files.get(0), title, warnings);
            case TRACE -> SwfReader.read(files.get(0), evidence);
            case LISTING -> {
                // No dialect knows a table whose columns had to be chosen.
                Reader reader = owner(kind, files.get(0)).orElse(ALL.get(0)).reader(evidence);
                files.forEach(file -> reader.read(kind, file));
                yield reader.assemble().orElseThrow();
            }
            default -> mixed(files, title, now, warnings);
        };
    }

    static boolean isPolicy(String head) {
        String text = Report.unquoted(head);
        return ALL.stream().allMatch(dialect -> dialect.isPolicy(text) || !dialect.recognises(FileKind.REPORT, text))
                && ALL.stream().anyMatch(dialect -> dialect.isPolicy(text));
    }

    /** An input that is whole by itself, with the policy of some files in place of its own. */
    static Input underPolicy(Input input, List<Source> files) {
        Evidence evidence =
                new Evidence(input.title(), List.of(), input.snapshot().now(), new Notes());
        Dialects dialects = new Dialects(evidence);
        files.stream()
                .map(Report::of)
                .forEach(report -> dialects.readers.values().forEach(reader -> reader.search(report)));
        files.forEach(
                file -> evidence.warnings.add("The policy and the credentials are replaced by those of", file.name()));
        Snapshot configured = dialects.readers.values().stream()
                .flatMap(reader -> reader.configure(input.snapshot()).stream())
                .findFirst()
                .orElse(input.snapshot());
        return evidence.addedTo(input, configured);
    }

    /** What some logs say has happened, for a snapshot that comes from other files. */
    static List<Event> events(List<Source> logs, long now) {
        Evidence evidence = new Evidence("", List.of(), now, new Notes());
        new Dialects(evidence).read(FileKind.LOG, logs);
        return evidence.events;
    }

    private static Input mixed(List<Source> files, String title, long now, Notes warnings) {
        List<Source> logs = ofKind(FileKind.LOG, files);
        List<Source> documents = ofKind(FileKind.DOCUMENT, files);
        List<Source> accounting = ofKind(FileKind.ACCOUNTING, files);
        List<Report> reports = files.stream()
                .filter(file -> !logs.contains(file) && !documents.contains(file) && !accounting.contains(file))
                .map(Report::of)
                .toList();
        List<String> dated = new ArrayList<>(reports.stream().map(Report::text).toList());
        Stream.concat(logs.stream(), documents.stream()).forEach(file -> dated.add(Report.unquoted(file.head())));
        Evidence evidence = new Evidence(title, dated, now, warnings);
        Dialects dialects = new Dialects(evidence);
        dialects.readers.values().forEach(reader -> dated.forEach(reader::preview));
        for (Report report : reports) {
            evidence.readClock(report);
            dialects.readers.values().forEach(reader -> reader.search(report));
        }
        dialects.read(FileKind.DOCUMENT, documents);
        dialects.readers.values().forEach(reader -> reader.reconcile(reports));
        dialects.read(FileKind.LOG, logs);
        dialects.read(FileKind.ACCOUNTING, accounting);
        if (logs.size() == files.size()) {
            evidence.loneLogs = logs.size();
            warnings.add("A log shows too little of the queue for its plan to mean much; see its slips and findings");
        }
        Stream<Input> claims = dialects.readers.values().stream().flatMap(reader -> reader.assemble().stream());
        return claims.findFirst().orElseThrow();
    }

    private static List<Source> ofKind(FileKind kind, List<Source> files) {
        return files.stream().filter(file -> owner(kind, file).isPresent()).toList();
    }

    private void read(FileKind kind, List<Source> files) {
        files.forEach(file -> owner(kind, file).map(readers::get).orElseThrow().read(kind, file));
    }
}
