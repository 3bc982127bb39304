package org.slipway.model.io.slurm.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/** A line of one of Slurm's configuration files, as its {@code Key=value} pairs. Keys may be in either case. */
record ConfLine(Location at, Map<String, String> values, String raw) {
    private static final Pattern PAIR = Pattern.compile("(?<!\\w)(\\w++)\\s*=\\s*(\"[^\"]*\"|\\S*)");

    /** Comments are dropped, and a line that ends in a backslash is joined to the next. */
    static List<ConfLine> read(Source source) {
        List<ConfLine> lines = new ArrayList<>();
        StringBuilder joined = new StringBuilder();
        source.forEachLine((line, number) -> {
            String text = line.replace('\u00a0', ' ').replaceFirst("#.*", "").stripTrailing();
            joined.append(text.replaceFirst("\\\\$", ""));
            if (!text.endsWith("\\")) {
                Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                PAIR.matcher(joined)
                        .results()
                        .forEach(pair -> values.put(pair.group(1), pair.group(2).replace("\"", "")));
                if (values.getOrDefault("NodeName", "").contains("=")) {
                    throw new BadInputException("the quote marks of NodeName take in the rest of the line");
                }
                lines.add(new ConfLine(new Location(source.name(), number), values, joined.toString()));
                joined.setLength(0);
            }
        });
        if (!joined.isEmpty()) {
            long line = lines.isEmpty() ? 1 : lines.get(lines.size() - 1).at().line() + 1;
            throw new BadInputException(
                    source.name(), line, "the last line ends in a backslash; the file may be cut off");
        }
        return lines;
    }

    /** The value under the first of some keys that is there, or empty. */
    String text(String... keys) {
        Optional<String> key = Stream.of(keys).filter(values::containsKey).findFirst();
        return key.map(values::get).orElse("");
    }

    boolean has(String... keys) {
        return Stream.of(keys).anyMatch(values::containsKey);
    }
}
