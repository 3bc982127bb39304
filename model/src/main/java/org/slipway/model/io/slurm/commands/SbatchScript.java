package org.slipway.model.io.slurm.commands;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;

/** The {@code #SBATCH} lines of the script that a typed {@code sbatch} names. */
public final class SbatchScript {
    private static final String DIRECTIVE = "#SBATCH";
    /** Slurm's default for {@code max_script_size}. */
    private static final int MOST_BYTES = 4 << 20;

    private static final Set<String> MEMORY = Set.of("mem", "mem-per-cpu", "mem-per-gpu");

    private SbatchScript() {}

    /** A command with its script's options before its own, which override them. */
    public static List<String> expanded(List<String> command) {
        if (!command.get(0).equals("sbatch")) {
            return command;
        }
        List<String> own = command.subList(1, command.size());
        CommandLine typed = Sbatch.options(own);
        // Any of the ways to ask for memory overrides the others.
        boolean hasMemory = MEMORY.stream().anyMatch(typed::hasOption);
        Stream<String> scripted = typed.getArgList().stream()
                .limit(1)
                .filter(SbatchScript::exists)
                .flatMap(script -> directives(script).stream())
                .filter(option -> !(hasMemory && MEMORY.contains(option.getLongOpt())))
                .filter(option ->
                        !Sbatch.isPassedOn(option) || option.getLongOpt().endsWith("requeue"))
                .map(Sbatch::spelt);
        return Stream.of(Stream.of("sbatch"), scripted, own.stream())
                .flatMap(words -> words)
                .toList();
    }

    /** The script of a submission, if it names one that is not here to be read. */
    public static Optional<String> missing(Edit edit) {
        return edit instanceof QueueEdit.Submit submit
                ? submit.payload().stream()
                        .filter(word -> !word.startsWith("-"))
                        .findFirst()
                        .filter(script -> !exists(script))
                : Optional.empty();
    }

    private static boolean exists(String script) {
        return new File(script).isFile();
    }

    /** Up to the first line that is neither blank nor a comment. */
    private static List<Option> directives(String script) {
        List<String> lines = read(script)
                .lines()
                .takeWhile(line -> line.isBlank() || line.strip().startsWith("#"))
                .toList();
        List<Option> options = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.startsWith(DIRECTIVE)) {
                options.addAll(BadInputException.in(script + ":" + (i + 1), () -> options(line)));
            }
        }
        return options;
    }

    private static List<Option> options(String line) {
        String text = line.substring(DIRECTIVE.length()).replaceFirst("\\s#[^'\"]*$|\\s#\\s.*", "");
        CommandLine given = Sbatch.options(text.isBlank() ? List.of() : Shell.words(text));
        if (!given.getArgList().isEmpty()) {
            throw new BadInputException("'" + given.getArgList().get(0) + "' is not an option that is modelled");
        }
        return List.of(given.getOptions());
    }

    private static String read(String script) {
        try (InputStream in = Files.newInputStream(Path.of(script))) {
            return new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new BadInputException(script + " cannot be read", e);
        }
    }
}
