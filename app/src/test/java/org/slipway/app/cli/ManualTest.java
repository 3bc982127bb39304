package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.text.Shell;
import picocli.CommandLine;

/** What the manual shows must work. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Path INPUTS = ROOT.resolve("model/src/test/resources/inputs");
    private static final Map<String, String> STAND_INS = Map.of(
            "my-cluster",
            "sample:backfill",
            "history.txt",
            INPUTS.resolve("sacct.txt").toString(),
            "slurm.conf",
            INPUTS.resolve("slurm.conf").toString(),
            "trace.swf",
            INPUTS.resolve("trace.swf").toString(),
            "maui.cfg",
            INPUTS.resolve("maui.cfg").toString());

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("lab/README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static List<String> found(String pattern, Path page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> blocks(String language, Path page) throws IOException {
        return found("(?s)```" + language + "\\n(.*?)```", page);
    }

    @Test
    void everyCommandRuns() throws IOException {
        int commands = 0;
        for (Path page : pages()) {
            for (String line : String.join("", blocks("sh", page))
                    .replace("\\\n", "")
                    .lines()
                    .toList()) {
                if (line.matches("(\\./)?slipway [a-z].*") && !line.contains("my-lesson")) {
                    run(Shell.words(line.replaceFirst(" +#.*", "")));
                    commands++;
                }
            }
        }
        assertThat(commands).isGreaterThan(15);
    }

    private void run(List<String> words) {
        String[] args = words.stream()
                .skip(1)
                .map(word -> STAND_INS.getOrDefault(
                        word,
                        word.matches("study|[\\w.-]+\\.(html|json|png|svg|sh)")
                                ? folder.resolve(word).toString()
                                : word))
                .toArray(String[]::new);
        if (args[0].equals("capture")) {
            // It would reach for a host, so only its options are checked.
            assertThat(new CommandLine(new CaptureCommand())
                            .parseArgs(Arrays.copyOfRange(args, 1, args.length))
                            .hasMatchedOption("-o"))
                    .isTrue();
        } else {
            Cli result = Cli.run(args);
            assertThat(result.status()).as(words + " " + result.err()).isIn(0, args[0].equals("doctor") ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"own-file.md, json, 3", "formats.md, csv, 2"})
    void theExampleFilesOpen(String page, String language, int jobs) throws IOException {
        assertThat(Inputs.pasted(blocks(language, ROOT.resolve("docs/" + page)).get(0))
                        .input()
                        .snapshot()
                        .jobs())
                .hasSize(jobs);
    }

    @Test
    void theLibrarysExampleCompilesAndRuns() throws IOException, InterruptedException {
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                blocks("java", ROOT.resolve("docs/command-line.md")).get(0));
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("104 -", "105 2026-03-02T");
        assertThat(java.waitFor()).isZero();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (String link : found("]\\((?!http)([^)]+)\\)", page)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).as(link).exists();
            if (parts.length > 1) {
                assertThat(found("(?m)^#+ (.*)", target))
                        .as(link)
                        .map(title -> title.toLowerCase(Locale.ROOT)
                                .replaceAll("[^a-z0-9 -]", "")
                                .replace(' ', '-'))
                        .contains(parts[1]);
            }
        }
    }
}
