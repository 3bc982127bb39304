package org.slipway.model.lesson;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;

/** Works out a lesson's quantities and conditions, and fills them into its texts. {@code was} is how the step began. */
record Expressions(Situation was, Situation is) {
    private static final Pattern CONDITION = Pattern.compile("(.+?)\\s*(<=|>=|!=|<|>|=)\\s*(.+)");
    private static final Pattern BLANK = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.-])[\\w.:%-]*\\d(?:[\\w.:%-]*[\\w%])?");
    private static final Pattern COMMAND = Pattern.compile("`([^`]*)`");

    private Optional<Value> quantity(String text) {
        return text.strip().startsWith("was ")
                ? was.measure(text.strip().substring("was ".length()))
                : is.measure(text);
    }

    /** A condition gives yes or no. */
    Value value(String text) {
        return CONDITION.matcher(text).matches()
                ? Value.choice(List.of(failure(text).isEmpty() ? "Yes" : "No"), Stream.of("Yes", "No"))
                : quantity(text).orElseThrow(() -> Situation.unknown(text));
    }

    /** How things stand, if the condition does not hold. */
    Optional<String> failure(String condition) {
        Matcher parts = CONDITION.matcher(condition);
        if (!parts.matches()) {
            throw new BadInputException("'" + condition + "' is not a condition such as 'start 4 <= 11:00'");
        }
        Value left = quantity(parts.group(1)).orElseThrow(() -> Situation.unknown(parts.group(1)));
        Value right = quantity(parts.group(3))
                .orElseGet(() -> left.read(parts.group(3), is.scenario().base()));
        if (left.kind() != right.kind()
                || (left.kind() == Value.Kind.NAME && !parts.group(2).matches("!?="))) {
            throw new BadInputException("the two sides of '" + condition + "' cannot be compared in that way");
        }
        int order = left.against(right);
        boolean holds = parts.group(2).equals("!=")
                ? order != 0
                : parts.group(2).contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        String wanted = switch (parts.group(2)) {
            case "=" -> "";
            case "!=" -> "other than ";
            case "<" -> left.kind() == Value.Kind.TIME ? "before " : "less than ";
            case ">" -> left.kind() == Value.Kind.TIME ? "after " : "more than ";
            case "<=" -> left.kind() == Value.Kind.TIME ? "no later than " : "at most ";
            default -> left.kind() == Value.Kind.TIME ? "no earlier than " : "at least ";
        };
        String subject = parts.group(1)
                .replaceFirst("^(?!setting |was )(\\w+) ", "$1 of job ")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
        String failure = "the " + subject + " is " + left.text() + ", and should be " + wanted + right.text();
        return holds ? Optional.empty() : Optional.of(failure);
    }

    String fill(String text) {
        return BLANK.matcher(text)
                .replaceAll(
                        blank -> Matcher.quoteReplacement(value(blank.group(1)).text()));
    }

    /** The numbers in a text that are not filled in by the engine, and are neither a job, a node nor part of a command that applies. */
    List<String> unchecked(String text) {
        Snapshot snapshot = was.scenario().edited();
        String prose = COMMAND.matcher(BLANK.matcher(text).replaceAll("0"))
                .replaceAll(command -> applies(command.group(1)) ? "" : Matcher.quoteReplacement(command.group(1)));
        Predicate<String> known = word ->
                snapshot.cluster().find(word) >= 0 || snapshot.jobs().stream().anyMatch(job -> job.answersTo(word));
        Stream<String> numbers = NUMBER.matcher(prose).results().map(MatchResult::group);
        return numbers.filter(word -> !word.equals("0") && !known.test(word)).toList();
    }

    private boolean applies(String command) {
        try {
            was.scenario().withAll(Commands.parse(command, was.scenario()));
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
