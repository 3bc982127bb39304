package org.slipway.model.io.slurm.commands;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.slipway.model.io.text.Shell;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;

/** The {@code #SBATCH} lines of the script that a typed {@code sbatch} names. */
public final class SbatchScript {
    private static final String DIRECTIVE = "#SBATCH";
    /** Slurm's default for {@code max_script_size}. */
    private static final int MOST_BYTES = 4 << 20;

    private static final Set<String> MEMORY = Set.of("mem", "mem-per-cpu", "mem-per-gpu");

    private record Directives(List<Option> options, List<String> leftOut) {}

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
                .flatMap(script -> directives(script).options().stream())
                .filter(option -> !(hasMemory && MEMORY.contains(option.getLongOpt())))
                .filter(option ->
                        !Sbatch.isPassedOn(option) || option.getLongOpt().endsWith("requeue"))
                .map(Sbatch::spelt);
        return Stream.of(Stream.of("sbatch"), scripted, own.stream())
                .flatMap(words -> words)
                .toList();
    }

    /** What could not be taken from the script that a submission names. */
    public static List<String> warnings(Edit edit) {
        Stream<String> words = edit instanceof QueueEdit.Submit submit ? submit.payload().stream() : Stream.of();
        return words.filter(word -> !word.startsWith("-"))
                .findFirst()
                .map(script -> exists(script)
                        ? directives(script).leftOut()
                        : List.of(script + " is not here, so its #SBATCH lines play no part"))
                .orElse(List.of());
    }

    private static boolean exists(String script) {
        return new File(script).isFile();
    }

    /** Up to the first line that is neither blank nor a comment. */
    private static Directives directives(String script) {
        List<String> lines = Source.of(Path.of(script))
                .head(MOST_BYTES)
                .lines()
                .takeWhile(line -> line.isBlank() || line.strip().startsWith("#"))
                .toList();
        Directives found = new Directives(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            String place = script + ":" + (i + 1);
            List<List<String>> given =
                    line.startsWith(DIRECTIVE) ? BadInputException.in(place, () -> byOption(line)) : List.of();
            for (List<String> words : given) {
                modelled(words)
                        .ifPresentOrElse(
                                found.options()::addAll,
                                () -> found.leftOut()
                                        .add(place + ": " + String.join(" ", words)
                                                + " is not modelled, and is left out"));
            }
        }
        return found;
    }

    /** Each option of a line, with its value. */
    private static List<List<String>> byOption(String line) {
        String text = line.substring(DIRECTIVE.length()).replaceFirst("\\s#[^'\"]*$|\\s#\\s.*", "");
        List<List<String>> options = new ArrayList<>();
        for (String word : text.isBlank() ? List.<String>of() : Shell.words(text)) {
            if (options.isEmpty() || word.matches("-\\D.*")) {
                options.add(new ArrayList<>());
            }
            options.get(options.size() - 1).add(word);
        }
        return options;
    }

    private static Optional<List<Option>> modelled(List<String> words) {
        try {
            return Optional.of(Sbatch.options(words))
                    .filter(line -> line.getArgList().isEmpty())
                    .map(line -> List.of(line.getOptions()));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }
}
