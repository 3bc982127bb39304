package org.slipway.model.io.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/** Splits commands as a shell would, and writes ones that are safe to paste into one. */
public final class Shell {
    private static final Pattern PIECE =
            Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\\\(.)|([^\\s'\"\\\\]+)|(\\s+)|.", Pattern.DOTALL);

    private Shell() {}

    /** Quotes and backslashes are followed; nothing is expanded. */
    public static List<String> words(String command) {
        List<String> words = new ArrayList<>(List.of(""));
        for (Matcher piece = PIECE.matcher(command.replace("\\\n", " ").strip()); piece.find(); ) {
            if (piece.group(5) != null) {
                words.add("");
                continue;
            }
            Stream<String> parts =
                    IntStream.rangeClosed(1, 4).mapToObj(piece::group).filter(Objects::nonNull);
            String text = parts.findFirst().orElseThrow(() -> new BadInputException("a quote is not closed"));
            words.set(words.size() - 1, words.get(words.size() - 1) + text);
        }
        return words;
    }

    /** For a printer that has a command for some edits only. */
    public static Optional<String> command(String... words) {
        return Optional.of(line(words));
    }

    /** A job's id comes from a file, and must stay one word. */
    public static String line(String... words) {
        return Stream.of(words)
                .map(word -> word.matches("[\\w=:.,/%@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
