package org.slipway.model.schedulers.maui;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/** Maui's {@code PRIORITYF}: a weighted sum, such as {@code PRIORITY + 3 * JOBCOUNT}. */
public record NodeFormula(Map<Term, Double> weights) {
    /** Configured processors, memory and disk, the node's priority, and three that count only for a start now. */
    public enum Term {
        CPROCS,
        CMEM,
        CDISK,
        PRIORITY,
        APROCS,
        AMEM,
        JOBCOUNT
    }

    private static final Pattern PART =
            Pattern.compile("\\G([+-]?)(?:(\\d*\\.?\\d+)\\*)?([A-Z]+)(?:\\*(\\d*\\.?\\d+))?(?=[+-]|$)");

    public static NodeFormula parse(String text) {
        String compact = text.replaceAll("[\\s'\"]", "").replace("+-", "-").toUpperCase(Locale.ROOT);
        Map<Term, Double> weights = new EnumMap<>(Term.class);
        Matcher part = PART.matcher(compact);
        int end = 0;
        while (part.find()
                && Stream.of(Term.values()).anyMatch(term -> term.name().equals(part.group(3)))) {
            weights.merge(
                    Term.valueOf(part.group(3)),
                    Double.parseDouble(part.group(1)
                            + Objects.requireNonNullElse(
                                    part.group(2), Objects.requireNonNullElse(part.group(4), "1"))),
                    Double::sum);
            end = part.end();
        }
        if (end == 0 || end < compact.length()) {
            throw new BadInputException("'" + text + "' is not a weighted sum of " + Arrays.toString(Term.values()));
        }
        return new NodeFormula(weights);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        weights.forEach((term, weight) -> {
            String factor =
                    BigDecimal.valueOf(Math.abs(weight)).stripTrailingZeros().toPlainString();
            text.append(weight < 0 ? " - " : " + ")
                    .append(factor.equals("1") ? "" : factor + " * ")
                    .append(term);
        });
        return text.toString().replaceFirst("^ (\\+ )?", "");
    }
}
