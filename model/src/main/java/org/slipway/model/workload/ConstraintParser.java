package org.slipway.model.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.slipway.model.message.BadInputException;

/** Reads a constraint from left to right into its choices. */
final class ConstraintParser {
    private static final String SIGNS = "&|,()[]*";
    private static final int LONGEST = 2000;

    private final String text;
    private int at;
    private final List<Constraint.Count> counts = new ArrayList<>();
    private boolean bracketSeen;

    ConstraintParser(String text) {
        this.text = text;
    }

    Constraint parse() {
        if (text.length() > LONGEST) {
            throw new BadInputException("a constraint may have at most " + LONGEST + " characters");
        }
        List<Predicate<List<String>>> choices = expression(false);
        if (at < text.length()) {
            throw bad("'" + text.charAt(at) + "' is out of place");
        }
        return new Constraint(text, choices, counts);
    }

    private List<Predicate<List<String>>> expression(boolean inBrackets) {
        List<Predicate<List<String>>> choices = term();
        while (at < text.length() && "&|,".indexOf(text.charAt(at)) >= 0) {
            boolean or = text.charAt(at++) == '|';
            List<Predicate<List<String>>> next = term();
            List<Predicate<List<String>>> joined = new ArrayList<>();
            if (or && inBrackets) {
                joined.addAll(choices);
                joined.addAll(next);
            } else {

                for (Predicate<List<String>> left : choices) {
                    next.forEach(right -> joined.add(or ? left.or(right) : left.and(right)));
                }
            }
            choices = joined;
        }
        return choices;
    }

    private List<Predicate<List<String>>> term() {
        List<Predicate<List<String>>> choices;
        if (take('(')) {
            choices = expression(false);
            expect(')');
        } else if (take('[')) {
            if (bracketSeen) {
                throw bad("only one pair of square brackets is allowed");
            }
            bracketSeen = true;
            choices = expression(true);
            expect(']');
        } else {
            String feature = word();
            choices = List.of(features -> features.contains(feature));
        }
        if (take('*')) {
            String count = word();
            if (!count.matches("[1-9]\\d{0,6}")) {
                throw bad("'*' needs a count of nodes");
            }
            counts.add(new Constraint.Count(
                    choices.stream().reduce(Predicate::or).orElseThrow(), Integer.parseInt(count)));
            // A counted feature is asked of some nodes only, so it rules none out.
            return List.of(features -> true);
        }
        return choices;
    }

    private String word() {
        int start = at;
        while (at < text.length() && SIGNS.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at == start) {
            throw bad("a feature is missing at character " + (at + 1));
        }
        return text.substring(start, at);
    }

    private boolean take(char sign) {
        boolean found = at < text.length() && text.charAt(at) == sign;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char sign) {
        if (!take(sign)) {
            throw bad("'" + sign + "' is missing");
        }
    }

    private BadInputException bad(String cause) {
        return new BadInputException("'" + text + "' is not a constraint: " + cause);
    }
}
