package org.slipway.model.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Tells what kind each file of an input is, and passes over or refuses those that are of none. */
final class Recognition {
    /** Listings that some releases and options print as nothing at all when there is nothing to list. */
    private static final Pattern MAY_BE_EMPTY = Pattern.compile(
            "(?i)(.*[/\\\\])?[^/\\\\]*(?:(jobs?|queue|qstat)|reserv|rstat|showres|licen[sc]es|topology|sprio|sacct|qos|sshare|assoc_mgr|gres|dedicated)[^/\\\\]*");

    private final ColumnChoice columns;
    private final Notes warnings;
    private final List<Inputs.Found> found = new ArrayList<>();
    private final List<Bundle.Part> unknown = new ArrayList<>();

    private Recognition(ColumnChoice columns, Notes warnings) {
        this.columns = columns;
        this.warnings = warnings;
    }

    /** At least one. */
    static List<Inputs.Found> of(List<Bundle> bundles, ColumnChoice columns, Notes warnings) {
        Recognition recognition = new Recognition(columns, warnings);
        List<Bundle> barren = new ArrayList<>();
        for (Bundle bundle : bundles) {
            if (!recognition.add(bundle) && !bundle.isFile()) {
                barren.add(bundle);
            }
        }
        recognition.addIncluded();
        recognition.unknown.forEach(recognition::passOver);
        if (!barren.isEmpty()) {
            String skipped = warnings.list().stream().map(one -> "\n  " + one).collect(Collectors.joining());
            throw new BadInputException(
                    barren.get(0).name(),
                    "the folder has no output or configuration of a scheduler, no table of jobs and no Slipway file"
                            + skipped);
        }
        recognition.checkChoice();
        return recognition.found;
    }

    /** The folders within count only if it has nothing itself. Returns whether it has anything. */
    private boolean add(Bundle bundle) {
        int before = found.size();
        bundle.parts().forEach(this::classify);
        if (found.size() == before) {
            bundle.folders().forEach(folder -> folder.parts().forEach(this::classify));
        }
        return found.size() > before;
    }

    private void classify(Bundle.Part part) {
        String head = part.source().head();
        columns.table(head)
                .map(chosen -> FileKind.LISTING)
                .or(() -> Dialects.kindOf(head))
                .ifPresentOrElse(
                        kind -> found.add(new Inputs.Found(part.source(), kind, part.bytes())),
                        () -> unknown.add(part));
    }

    /** A file that a configuration includes need not look like one, and comes after it. */
    private void addIncluded() {
        for (int i = 0; i < found.size() && !unknown.isEmpty(); i++) {
            Inputs.Found including = found.get(i);
            String head =
                    including.kind() == FileKind.LISTING ? including.source().head() : "";
            List<Bundle.Part> included = unknown.stream()
                    .filter(part -> Dialects.ALL.stream()
                            .anyMatch(dialect ->
                                    dialect.includes(head, part.source().name())))
                    .toList();
            included.forEach(part -> found.add(new Inputs.Found(part.source(), including.kind(), part.bytes())));
            unknown.removeAll(included);
        }
    }

    private void passOver(Bundle.Part part) {
        Source source = part.source();
        String head = source.head();
        Matcher listing = MAY_BE_EMPTY.matcher(source.name());
        if (head.isBlank() && !found.isEmpty() && listing.matches()) {
            if (listing.group(2) != null) {
                warnings.add("The queue is taken to be empty, as is the file", source.name());
            }
        } else if (part.wanted()) {
            header(head, columns).ifPresent(header -> header.require(source));
            throw new BadInputException(source.name(), 1, whyUnreadable(head));
        } else {
            Optional<String> lack = header(head, columns)
                    .flatMap(JobColumns::lack)
                    .map(clause -> clause + ", and --columns does not say");
            warnings.add("Skipped, because " + lack.orElseGet(() -> whyUnreadable(head)), source.name());
        }
    }

    static Optional<JobColumns> header(String head, ColumnChoice columns) {
        Optional<Table> table =
                Dialects.kindOf(head).isEmpty() ? JobColumns.anyTable(head) : SlurmTable.spreadsheet(head);
        return table.map(found -> new JobColumns(found, head, columns));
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
        if (Patterns.found("(?m)^\\{\\s*\"", head)) {
            return "the file has other text before its JSON";
        }
        return "the file is not the output, configuration or log of Slurm, PBS or Maui, a table of jobs with columns such as cores and limit, an SWF trace or a Slipway file, or is cut off";
    }
}
