package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;

/** The {@code Key=value} words of a command. Each is taken once, so that any left over can be refused. */
final class Assignments {
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<String> plain = new ArrayList<>();

    Assignments(List<String> words) {
        for (String word : words) {
            String[] parts = word.split("=", 2);
            if (parts.length == 2) {
                values.put(parts[0], parts[1]);
            } else {
                plain.add(word);
            }
        }
    }

    /** The words that assign nothing. */
    List<String> plain() {
        return plain;
    }

    boolean has(String... keys) {
        return Stream.of(keys).anyMatch(values::containsKey);
    }

    /** The value under the first of a key's spellings that is given. */
    Optional<String> optional(String... keys) {
        return Stream.of(keys).filter(values::containsKey).findFirst().map(values::remove);
    }

    String take(String... keys) {
        return optional(keys).orElseThrow(() -> new BadInputException(keys[0] + "= is missing"));
    }

    /** Those that are left, and one more. */
    List<String> wordsAnd(String more) {
        return Stream.concat(
                        values.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue()), Stream.of(more))
                .toList();
    }

    void ignore(String... keys) {
        Stream.of(keys).forEach(values::remove);
    }

    /** The edits, if there are any and every assignment went into them. */
    List<Edit> only(List<Edit> edits, String known) {
        if (!values.isEmpty() || edits.isEmpty()) {
            String left = String.join(", ", values.keySet()) + " cannot be changed";
            throw new BadInputException((values.isEmpty() ? "nothing is changed" : left) + "; " + known);
        }
        return edits;
    }
}
