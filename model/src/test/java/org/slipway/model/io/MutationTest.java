package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.Summary;

/** Damages each reader's input at random. The model's tests run in a heap of 512 MB. {@code -Dmutations=N} tries more. */
class MutationTest {
    private static final List<String> INSERTS = List.of(
            "",
            "0",
            "-1",
            "99999999999999999999",
            "2147483647",
            "1999999",
            "[",
            "]",
            "[1-",
            "=",
            "|",
            ",",
            ";",
            ":",
            "\"",
            "\n",
            " ",
            "{",
            "}",
            "<",
            "%",
            "*",
            "null",
            "\u00e9",
            "UNLIMITED",
            "9999-99-99",
            "1e308");
    private static final Pattern TOKEN = Pattern.compile("\\d+|[A-Za-z_]+|\\S");

    static Stream<Named<String>> inputs() throws IOException {
        List<Named<String>> inputs = new ArrayList<>();
        StringBuilder capture = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources"))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*(properties|gz)|.*series.*"))
                    .sorted()
                    .toList()) {
                inputs.add(Named.of(file.toString(), Files.readString(file)));
                capture.append(file.getParent().endsWith("capture") ? Files.readString(file) : "");
            }
        }
        inputs.add(Named.of("a whole capture", capture.toString()));
        return inputs.stream();
    }

    private static String mutated(String text, Random random) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        if (tokens.isEmpty()) {
            return text;
        }
        MatchResult one = tokens.get(random.nextInt(tokens.size()));
        MatchResult other = tokens.get(random.nextInt(tokens.size()));
        String before = text.substring(0, one.start());
        return switch (random.nextInt(8)) {
            case 0 -> before + one.group();
            case 1 -> before + text.substring(other.start());
            case 2 -> before + other.group() + text.substring(one.end());
            case 3 -> before + one.group().repeat(3000) + text.substring(one.end());
            default -> before + INSERTS.get(random.nextInt(INSERTS.size())) + text.substring(one.end());
        };
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void damageGivesAResultOrALocatedError(String clean) {
        assertThat(Inputs.pasted(clean).input().snapshot().cluster().size()).isPositive();
        Random random = new Random(clean.length());
        assertThat(IntStream.range(0, Integer.getInteger("mutations", 100))
                        .mapToObj(i ->
                                random.nextBoolean() ? mutated(clean, random) : mutated(mutated(clean, random), random))
                        .flatMap(text -> fault(text).stream())
                        .distinct())
                .isEmpty();
    }

    private static Optional<String> fault(String text) {
        try {
            Summary.of(Inputs.pasted(text).input());
            return Optional.empty();
        }
        // Only what is missing from the file as a whole has no line.
        catch (BadInputException e) {
            return Optional.of(e.getMessage())
                    .filter(
                            message -> !message.matches(
                                    "(?s)pasted text:\\d+: .*|pasted text: (nothing in it|its jobs need|it defines no block|the trace has a header but no jobs).*"));
        } catch (RuntimeException | VirtualMachineError e) {
            return Optional.of(e + " at "
                    + Stream.of(e.getStackTrace())
                            .filter(frame -> frame.getClassName().contains("slipway"))
                            .limit(3)
                            .toList());
        }
    }
}
