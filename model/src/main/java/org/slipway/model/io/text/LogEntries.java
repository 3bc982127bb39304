package org.slipway.model.io.text;

import java.time.DateTimeException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/** Cuts a log into entries at its time stamps, wherever its lines are broken, and tries each rule on each entry. */
public final class LogEntries {
    private final Pattern stamp;
    private final Consumer<String> clock;
    private final Map<Pattern, Consumer<MatchResult>> rules = new LinkedHashMap<>();
    private final StringBuilder open = new StringBuilder();
    private String openStamp = "";
    private String entry = "";
    private int lastLine = 1;

    /** The clock hears the first group of an entry's stamp before any rule is tried. */
    public LogEntries(String stamp, Consumer<String> clock) {
        this.stamp = Pattern.compile(stamp);
        this.clock = clock;
    }

    public void on(String pattern, Consumer<MatchResult> rule) {
        rules.put(Pattern.compile(pattern), rule);
    }

    /** The text that the rules are being tried on, with single spaces. */
    public String entry() {
        return entry;
    }

    public void read(Source source) {
        source.forEachLine((raw, number) -> {
            lastLine = number;
            String line = Report.unquoted(raw);
            int from = 0;
            for (Matcher next = stamp.matcher(line); next.find(); from = next.end()) {
                open.append(line, from, next.start());
                begin(next.group(1));
            }
            open.append(line, from, line.length()).append(' ');
        });
        new Location(source.name(), lastLine).run(() -> begin(""));
    }

    private void begin(String nextStamp) {
        try {
            if (!openStamp.isEmpty()) {
                entry = open.toString().strip().replaceAll("\\s+", " ");
                clock.accept(openStamp);
                rules.forEach((pattern, rule) ->
                        pattern.matcher(entry).results().limit(1).forEach(rule));
            }
        } catch (DateTimeException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
        open.setLength(0);
        openStamp = nextStamp;
    }
}
