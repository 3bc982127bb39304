package org.slipway.model.schedulers.pbspro;

import java.util.EmptyStackException;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;
import net.objecthunter.exp4j.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;

/** A {@code job_sort_formula}. PBS runs it as Python; here it is only ever arithmetic. */
public record SortFormula(String text) {
    private static final Pattern NAME = Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*+(?!\\s*\\()");
    private static final int LONGEST = 2000;
    private static final List<Function> FUNCTIONS = List.of(ofTwo("min", Math::min), ofTwo("max", Math::max));

    public static final SortFormula NONE = new SortFormula("none");

    public SortFormula {
        text = text.isBlank() ? "none" : text.strip();
        // In Python, ^ is no power, and the sign of a remainder is not Java's.
        if (text.length() > LONGEST || !text.matches("[\\w\\h.,+*/()-]+") || text.contains("//") || !isValid(text)) {
            throw new BadInputException("'" + StringUtils.abbreviate(text, 80)
                    + "' is not arithmetic with + - * / **, brackets and functions such as min, max, pow and log");
        }
    }

    private static Function ofTwo(String name, DoubleBinaryOperator operator) {
        return new Function(name, 2) {
            @Override
            public double apply(double... values) {
                return operator.applyAsDouble(values[0], values[1]);
            }
        };
    }

    private static boolean isValid(String text) {
        try {
            return expression(text).validate(false).isValid();
        } catch (IllegalArgumentException | EmptyStackException e) {
            return false;
        }
    }

    private static Expression expression(String text) {
        return new ExpressionBuilder(text.replace("**", "^"))
                .implicitMultiplication(false)
                .functions(FUNCTIONS)
                .variables(Set.copyOf(namesIn(text)))
                .build();
    }

    private static List<String> namesIn(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).distinct().toList();
    }

    /** The variables that it uses. */
    public List<String> names() {
        return equals(NONE) ? List.of() : namesIn(text);
    }

    /** What works it out from the values of its variables. As in PBS, an error gives 0, and only a float is kept. */
    ToDoubleFunction<ToDoubleFunction<String>> compiled() {
        if (equals(NONE)) {
            return values -> 0;
        }
        Expression parsed = expression(text);
        List<String> names = names();
        return values -> {
            // An expression holds its variables, and runs on several threads share a scheduler.
            Expression own = new Expression(parsed);
            names.forEach(name -> own.setVariable(name, values.applyAsDouble(name)));
            try {
                float value = (float) own.evaluate();
                return Float.isFinite(value) ? value + 0.0 : 0;
            } catch (ArithmeticException e) {
                return 0;
            }
        };
    }

    @Override
    public String toString() {
        return text;
    }
}
