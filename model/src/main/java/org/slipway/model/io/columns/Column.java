package org.slipway.model.io.columns;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.table.Table;

/** What a column of a table of jobs can hold, with the names that it usually goes by. */
public enum Column {
    ID("id|job|jobid|jobnumber|jobno|number|no"),
    NAME("name|jobname"),
    USER("user|username|userid|owner|uid"),
    ACCOUNT("account|project|projectname|projectid"),
    PARTITION("partition|queue|queuename"),
    SUBMIT("(?:submit|submitted|submission|arrival|queued)(?:time|timestamp|date|at)?|arrive"),
    WAIT("wait|waittime|waitingtime|queuewait"),
    START("(?:start|started|starting)(?:time|timestamp|date|at)?"),
    END("(?:end|ended|finish|finished)(?:time|timestamp|date|at)?"),
    LIMIT("limit|timelimit|walltime|wallclocklimit|(?:requested|req)(?:wall)?time|walltimereq(?:uested)?|estimate"),
    RUN("run|runtime|duration|elapsed|elapsedtime|executiontime|length|time"),
    NODES(counted("node")),
    CORES(counted("(?:core|cpu|proc|processor)") + "|size"),
    MEMORY("memory|mem"),
    GPUS(counted("gpu") + "|gpu"),
    PRIORITY("priority");

    private static final String TIME_UNIT = "ms|s|secs?|seconds|m|mins?|minutes|h|hrs?|hours|d|days";
    private static final String MEMORY_UNIT = "[kmgt]i?b";

    private final String names;

    Column(String names) {
        this.names = names;
    }

    private static String counted(String thing) {
        return "(?:n|num|numberof|req|requested)?" + thing + "s|" + thing + "s?(?:num|count|req|requested)|num" + thing;
    }

    /** As {@code --columns} spells it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isText() {
        return compareTo(SUBMIT) < 0;
    }

    /** Those to choose from; none for text and counts. */
    public List<String> units() {
        return switch (this) {
            case SUBMIT, WAIT, START, END, LIMIT, RUN -> List.of("ms", "s", "min", "h", "d");
            case MEMORY -> List.of("kb", "mb", "gb", "tb");
            case CORES -> List.of("milli");
            default -> List.of();
        };
    }

    /** Whether a header, as {@link Table#key} spells it, is one of its names, with or without a unit. */
    boolean isCalled(String header) {
        return usualNames().matcher(header).matches();
    }

    /** The unit that ends a header such as {@code Limit (h)} or {@code runtime_sec}, or empty. */
    String unitIn(String header) {
        Matcher usual = usualNames().matcher(Table.key(header));
        Matcher last =
                Pattern.compile("(?i).*[^a-z](" + unitPattern() + ")\\W*").matcher(header);
        String word = usual.matches() ? usual.group(1) : last.matches() ? last.group(1) : null;
        return word == null ? "" : unit(word).orElse("");
    }

    /** One of {@link #units}, from any way of writing it. */
    public Optional<String> unit(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (units().contains(lower)) {
            return Optional.of(lower);
        }
        return units().stream()
                .filter(unit -> lower.matches(unitPattern()) && !unit.equals("ms") && unit.charAt(0) == lower.charAt(0))
                .findFirst();
    }

    private Pattern usualNames() {
        return requireNonNull(Known.BY_COLUMN.get(this));
    }

    private String unitPattern() {
        return this == MEMORY ? MEMORY_UNIT : units().contains("s") ? TIME_UNIT : "(?!)";
    }

    private static final class Known {
        static final Map<Column, Pattern> BY_COLUMN = Stream.of(Column.values())
                .collect(Collectors.toUnmodifiableMap(
                        column -> column,
                        column -> Pattern.compile(
                                "(?:" + column.names + ")(?:(?:in)?(" + column.unitPattern() + "))??")));
    }
}
