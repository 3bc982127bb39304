package org.slipway.model.io.text;

import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.message.BadInputException;

/**
 * A file as it may have come by mail. Quote marks are dropped, and patterns match across any white space, so neither
 * wrapped lines nor lost line breaks matter.
 */
public record Report(String name, String text) {
    private static final Pattern QUOTE = Pattern.compile("^(?: ?>)+ ?");

    private static final Pattern PROMPT =
            Pattern.compile("[#$]\\s+(?=(?:check|show|qstat|pbsnodes|m?diag|date)\\w*\\s)");

    public static Report of(Source source) {
        StringBuilder text = new StringBuilder();
        source.forEachLine((line, number) -> {
            text.append(unquoted(line)).append('\n');
            Limits.check(text.length(), Limits.HELD_BYTES, "characters in the report");
        });
        return new Report(source.name(), text.toString());
    }

    /** Of one line, or of each of several. */
    public static String unquoted(String lines) {
        return lines.replace('\u00a0', ' ')
                .lines()
                .map(line -> QUOTE.matcher(line).replaceFirst(""))
                .collect(Collectors.joining("\n"));
    }

    /** In the pattern, a space stands for any run of white space. */
    public static Pattern loose(String pattern) {
        return Pattern.compile(pattern.replace(" ", "\\s+"));
    }

    public BadInputException bad(int offset, String cause) {
        return new BadInputException(
                name, 1 + text.chars().limit(offset).filter(c -> c == '\n').count(), cause);
    }

    /** Runs a step whose refusal of a value is about the text at an offset. */
    public void at(int offset, Runnable step) {
        try {
            step.run();
        } catch (BadInputException | IllegalArgumentException | DateTimeException e) {
            throw BadInputException.reworded(e, cause -> bad(offset, cause));
        }
    }

    public void forEach(Pattern pattern, Consumer<MatchResult> handler) {
        pattern.matcher(text).results().forEach(match -> at(match.start(), () -> handler.accept(match)));
    }

    /** Hands over each record with its text, which runs from the end of its opening to the next opening or prompt. */
    public void forEachRecord(Pattern opening, BiConsumer<MatchResult, String> handler) {
        List<MatchResult> openings = opening.matcher(text).results().toList();
        for (int i = 0; i < openings.size(); i++) {
            MatchResult match = openings.get(i);
            int end = i + 1 < openings.size() ? openings.get(i + 1).start() : text.length();
            at(match.start(), () -> handler.accept(match, PROMPT.split(text.substring(match.end(), end), 2)[0]));
        }
    }

    /** The first group of the first match of a loose pattern. */
    public static Optional<String> find(String text, String pattern) {
        return Patterns.first(pattern.replace(" ", "\\s+"), text);
    }
}
