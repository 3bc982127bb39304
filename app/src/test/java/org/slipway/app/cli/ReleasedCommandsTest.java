package org.slipway.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.api.Study;
import org.slipway.model.io.text.Shell;

/**
 * The two promises, for the command line. {@code released/commands.tsv} was recorded from the released build, and is
 * only ever added to. With the two tests that start a process, it has every released subcommand and option.
 */
class ReleasedCommandsTest {
    private static final Path RESOURCES = Path.of("../model/src/test/resources");

    /** In a command, {@code EDITS} stands for the options that every command with an input has. */
    private static final String EDITS = "--scenario baseline --preset slurm --set bf_window=2880"
            + " --do 'scontrol hold 105' --now 2026-03-02T09:00 --at +10m";

    /** In a command, {@code OUT} stands for this folder. A later command may read what an earlier one wrote. */
    @TempDir
    static Path folder;

    /**
     * One line of the file.
     *
     * @param fields for CSV, the columns and, under {@code what,value}, the rows; for JSON, {@code POINTER=KEYS} for each
     *     object
     */
    record Released(int status, String command, List<String> fields) {
        static Released of(String line) {
            String[] cells = line.split("\t");
            return new Released(
                    Integer.parseInt(cells[0]), cells[1], cells.length > 2 ? List.of(cells[2].split(" ")) : List.of());
        }

        @Override
        public String toString() {
            return command;
        }
    }

    static Stream<Released> commands() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/released/commands.tsv")).stream()
                .map(Released::of);
    }

    static Stream<String> subcommands() throws IOException {
        return Stream.concat(
                        Stream.of("", "capture"),
                        commands().map(line -> line.command().split(" ")[0]))
                .distinct();
    }

    private static List<String> words(String command) {
        return Shell.words(command.replace("EDITS", EDITS)).stream()
                .map(word -> word.startsWith("OUT/")
                        ? folder.resolve(word.substring(4)).toString()
                        : word)
                .toList();
    }

    private static Cli run(String command) {
        return Cli.run(words(command).toArray(String[]::new));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandEndsAsItDidAndItsFieldsBeginWithTheReleasedOnes(Released released) throws IOException {
        Cli result = run(released.command());

        assertThat(result.status()).as(result.err()).isEqualTo(released.status());
        if (released.status() == 0) {
            assertThat(words(released.command()))
                    .filteredOn(word -> word.startsWith(folder.toString()))
                    .allSatisfy(written -> assertThat(Path.of(written)).exists());
        }
        if (released.command().endsWith("--format csv")) {
            assertColumns(result.out().lines().toList(), released.fields());
        } else if (released.command().endsWith("--format json")) {
            assertKeys(new ObjectMapper().readTree(result.out()), released.fields());
        }
    }

    private static void assertColumns(List<String> csv, List<String> fields) {
        assertThat(csv.get(0).split(",")).startsWith(fields.get(0).split(","));
        if (fields.size() > 1) {
            assertThat(csv.stream().skip(1).map(row -> row.split(",")[0]).distinct())
                    .startsWith(fields.get(1).split(","));
        }
    }

    private static void assertKeys(JsonNode json, List<String> objects) {
        assertThat(objects).isNotEmpty();
        for (String object : objects) {
            String pointer = object.split("=")[0];
            String[] released = object.split("=")[1].split(",");
            List<String> keys =
                    json.at(pointer).propertyStream().map(Map.Entry::getKey).toList();
            if (pointer.equals("/settings")) {
                // These are in the catalogue's order, where a new setting joins those of its kind.
                assertThat(keys).as(pointer).contains(released);
            } else {
                assertThat(keys).as(pointer).startsWith(released);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("subcommands")
    void aSubcommandHasItsHelpAndItsVersion(String subcommand) {
        Map.of("-h", "Usage: slipway", "--help", "Usage: slipway", "-V", "Slipway ", "--version", "Slipway ")
                .forEach((option, beginning) -> {
                    Cli result = run(subcommand + " " + option);
                    assertThat(result.status()).as(option).isZero();
                    assertThat(result.out()).as(option).startsWith(beginning);
                });
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoSubcommandAndNoDisplayThePlanIsPrinted() throws IOException, InterruptedException {
        assertThat(inItsOwnProcess("sample:backfill EDITS"))
                .startsWith(run("plan sample:backfill EDITS").out());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void captureSavesWhatTheSchedulerPrints() throws IOException, InterruptedException {
        Path printed = RESOURCES.resolve("capture").toAbsolutePath();
        mock("scontrol", "for last; do :; done; exec /bin/cat '" + printed + "'/$last.txt");
        mock("date", "exec /bin/cat '" + printed + "'/now.txt");
        mock("sh", "exec /bin/sh -s");
        mock("ssh", "echo \"$@\" >'" + folder.resolve("ssh-arguments") + "'; exec /bin/sh -s");

        inItsOwnProcess("capture -o OUT/here");
        inItsOwnProcess("capture --output OUT/there --ssh localhost --timeout 1m --every 1s --count 1");

        assertThat(folder.resolve("ssh-arguments")).content().contains("localhost");
        String plan = Cli.run("plan", printed.toString()).out();
        assertThat(Stream.of("here", "there")
                        .map(name -> run("plan OUT/" + name).out()))
                .containsExactly(plan, plan);
    }

    private static void mock(String program, String script) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(program);
        assertThat(Files.writeString(file, "#!/bin/sh\n" + script).toFile().setExecutable(true))
                .isTrue();
    }

    /** It has no display, and its path has the mocks alone, so it reaches no real scheduler or host. */
    private static String inItsOwnProcess(String command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "org.slipway.app.Main"));
        words.addAll(words(command));
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(words).redirectError(err.toFile());
        builder.environment().remove("DISPLAY");
        builder.environment().put("PATH", folder.resolve("bin").toString());
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(err)).isZero();
        return out;
    }

    /** {@code NativeFileTest} holds that saving keeps every field, and {@code DigestTest} their plans and runs. */
    @ParameterizedTest
    @ValueSource(strings = {"version-1.json", "version-2.json", "version-2-torus.json"})
    void aFileOfEachVersionComesThroughTheCommandLineWhole(String name) {
        Path saved = folder.resolve("saved-" + name);
        Study.open(RESOURCES.resolve(name).toString()).save(saved);

        Cli converted = Cli.run("convert", RESOURCES.resolve(name).toString(), "-o", "-");

        assertThat(converted.status()).as(converted.err()).isZero();
        assertThat(saved).hasContent(converted.out());
    }
}
