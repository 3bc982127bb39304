package org.slipway.model.io.evidence;

import java.time.DateTimeException;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Cuts a log into entries at its time stamps, wherever its lines are broken. */
public final class LogEntries {
    private final Pattern stamp;
    private final BiConsumer<String, String> handler;
    private final StringBuilder open = new StringBuilder();
    private String openStamp = "";

    private LogEntries(Pattern stamp, BiConsumer<String, String> handler) {
        this.stamp = stamp;
        this.handler = handler;
    }

    /** Hands over the first group of each stamp, and the text up to the next with single spaces. */
    public static void read(Source source, Pattern stamp, BiConsumer<String, String> handler) {
        LogEntries entries = new LogEntries(stamp, handler);
        int[] last = {1};
        source.forEachLine((line, number) -> {
            last[0] = number;
            entries.add(Report.unquoted(line));
        });
        BadInputException.at(source.name(), last[0], () -> entries.begin(""));
    }

    private void add(String line) {
        int from = 0;
        for (Matcher next = stamp.matcher(line); next.find(); from = next.end()) {
            open.append(line, from, next.start());
            begin(next.group(1));
        }
        open.append(line, from, line.length()).append(' ');
    }

    private String begin(String nextStamp) {
        try {
            if (!openStamp.isEmpty()) {
                handler.accept(openStamp, open.toString().strip().replaceAll("\\s+", " "));
            }
        } catch (DateTimeException e) {
            throw new BadInputException(e.getMessage(), e);
        }
        open.setLength(0);
        openStamp = nextStamp;
        return nextStamp;
    }
}
