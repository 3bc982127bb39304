package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Words;
import org.slipway.model.schedulers.Catalogue;

/** Holds every dialect's tables of fields against real files, against the readers and against the manual. */
class FieldCoverageTest {
    private static final Path MAIN = Path.of("src/main/java/org/slipway/model");

    private static List<String> unknownIn(Path input) {
        return Fixtures.opened(input.toString()).series().stream()
                .flatMap(one -> one.notModelled().stream())
                .filter(remark -> remark.contains(FieldTable.UNKNOWN))
                .map(remark -> input.getFileName() + ": " + remark)
                .toList();
    }

    private static List<Path> within(Path folder, Predicate<Path> wanted) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.filter(wanted).sorted().toList();
        }
    }

    private static void assertAllKnown(List<Path> inputs) {
        assertThat(inputs).isNotEmpty();
        assertThat(inputs.parallelStream().flatMap(input -> unknownIn(input).stream()))
                .isEmpty();
    }

    @Test
    void everyFieldOfTheProjectsCapturesIsInATable() throws IOException {
        assertAllKnown(within(Path.of("src/test/resources/captures"), any -> true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm", "production", "pbs"})
    void everyFieldOfTheSharedCapturesIsInATable(String folder) throws IOException {
        assertAllKnown(within(Fixtures.shared(folder), path -> Files.isDirectory(path) && !path.endsWith("lab")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"corpus/slurm", "corpus/pbs", "corpus/maui", "incidents/excerpts"})
    void everyFieldOfThePublishedFilesIsInATable(String folder) throws IOException {
        assertAllKnown(within(Fixtures.shared(folder), path -> !path.toString().endsWith(".md")));
    }

    @Test
    void aFieldThatIsInNoTableIsFound(@TempDir Path folder) throws IOException {
        ChangedCapture.open(folder, Map.of("Nice=0", "Nice=0 Mood=0"));

        assertThat(unknownIn(folder)).singleElement().asString().contains("job field Mood");
    }

    /** A reader has the name in its code, or finds a setting or a constant by it. The tables' own files do not count. */
    @Test
    void aFieldThatIsCalledModelledIsNamedByAReader() throws IOException {
        Set<String> words = new HashSet<>();
        try (Stream<Path> files = Files.walk(MAIN)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String code = Files.readString(file).replaceAll("(?s)/\\*\\*.*?\\*/|(?m)^ *//[^\n]*", "");
                if (!code.contains("FieldTable.of(")) {
                    words.addAll(
                            wordsOf(code, file.startsWith(MAIN.resolve("io")) || file.endsWith("Dependency.java")));
                }
            }
        }
        List<String> unread = Dialects.ALL.stream()
                .flatMap(dialect -> dialect.fieldTables().stream())
                .flatMap(table -> table.modelled().stream().filter(name -> !table.translates(name)))
                .filter(name -> Catalogue.find(name).isEmpty() && !words.containsAll(parts(name)))
                .toList();

        assertThat(unread).isEmpty();
    }

    private static List<String> wordsOf(String code, boolean reader) {
        String quoted = "(?s)\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\\n])*+\"";
        String constant = "(?m)^ +[A-Z_]+(?=[,;(]|$)";
        return Patterns.all(reader ? quoted : constant, code)
                .flatMap(found -> parts(found.group().replaceAll("\\\\+[a-z]", " ")).stream())
                .toList();
    }

    private static List<String> parts(String text) {
        return List.of(
                StringUtils.split(text.toLowerCase(Locale.ROOT).replace("_", "").replaceAll("[^a-z\\d]", " ")));
    }

    @Test
    void theManualListsWhatIsNotModelled() throws IOException {
        Path manual = Path.of("../docs/not-modelled.md");
        String text = Files.readString(manual);
        String opening = "\n## Fields and settings\n";
        String expected = text.substring(0, text.indexOf(opening))
                + opening
                + Dialects.ALL.stream().map(FieldCoverageTest::section).collect(Collectors.joining());
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(manual, expected);
        }
        assertThat(manual).as("run the tests with -Ddocs.update=true").hasContent(expected);
    }

    private static String section(Dialect dialect) {
        String rows = dialect.fieldTables().stream()
                .flatMap(table -> table.gaps().stream().map(gap -> row(table, gap)))
                .collect(Collectors.joining());
        String name = dialect.getClass().getSimpleName().replace("Dialect", "").replace("Pbs", "PBS and Torque");
        return rows.isEmpty()
                ? ""
                : "\n### " + name + "\n\n| Kind | Name | At | Instead | Marks jobs |\n| --- | --- | --- | --- | --- |\n"
                        + rows;
    }

    private static String row(FieldTable table, FieldTable.Gap gap) {
        String values = code(gap.values().words());
        String at = gap.values().listed() || values.isEmpty() ? values : "all but " + values;
        return "| " + String.join(" | ", table.title(), code(gap.names()), at, gap.assumed(), gap.marks() ? "yes" : "")
                + " |\n";
    }

    private static String code(Words words) {
        return words.list().stream()
                .map(word -> "`" + word.replace("|", "\\|") + "`")
                .collect(Collectors.joining(", "));
    }
}
