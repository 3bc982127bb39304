package org.slipway.model.io.slurm.commands;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** The lines of a {@code slurm.conf}, which are changed in place with their comments and layout kept. */
record ConfText(List<String> lines) {
    /** Returns whether there is a place for an exported line. */
    boolean put(String line) {
        if (line.endsWith(NodeLines.MORE)) {
            return amend(List.of(
                    line.substring(0, line.length() - NodeLines.MORE.length()).split(" ", -1)));
        }
        if (line.startsWith("NodeName=") || line.startsWith("PartitionName=")) {
            return insert(line);
        }
        boolean replaced = replace(line, IntStream.range(0, lines.size()).filter(at -> !isRecord(at)));
        return replaced || unsets(line) || lines.add(line);
    }

    /** It goes after the last of its kind, or before defaults that would give it more than was rehearsed. */
    private boolean insert(String line) {
        String kind = line.substring(0, line.indexOf('='));
        List<String> own = Stream.of(line.split(" ", -1)).map(ConfText::key).toList();
        boolean inherits = inherited(kind).anyMatch(key -> own.stream().noneMatch(key::equalsIgnoreCase));
        OptionalInt place = inherits
                ? starts(kind + "=DEFAULT").findFirst()
                : IntStream.range(0, lines.size())
                        .filter(at -> Strings.CI.startsWith(code(at).strip(), kind + "="))
                        .map(this::end)
                        .max();
        lines.add(place.orElse(lines.size()), line);
        return true;
    }

    /** The first word names the record. */
    private boolean amend(List<String> words) {
        OptionalInt start = starts(words.get(0)).findFirst();
        if (start.isEmpty()) {
            return false;
        }
        // A key that is taken out of the line would come back from the defaults.
        if (words.stream()
                .anyMatch(word -> unsets(word) && inherited(key(words.get(0))).anyMatch(key(word)::equalsIgnoreCase))) {
            return false;
        }
        if (words.contains("Default=YES")) {
            replace("Default=NO", IntStream.range(0, lines.size()));
        }
        int end = end(start.getAsInt());
        for (String assignment : words.subList(1, words.size())) {
            if (!replace(assignment, IntStream.range(start.getAsInt(), end)) && !unsets(assignment)) {
                String code = code(end - 1).stripTrailing();
                lines.set(end - 1, code + " " + assignment + lines.get(end - 1).substring(code.length()));
            }
        }
        return true;
    }

    private boolean replace(String assignment, IntStream places) {
        Pattern present =
                Pattern.compile("(?i)(?<!\\S)" + spellings(key(assignment)) + "\\s*=\\s*(\"[^\"]*\"|[^\\s\\\\]*)");
        boolean any = false;
        for (int at : places.toArray()) {
            String code = code(at);
            Matcher found = present.matcher(code);
            if (found.find()) {
                lines.set(
                        at,
                        found.replaceFirst(unsets(assignment) ? "" : Matcher.quoteReplacement(assignment))
                                + lines.get(at).substring(code.length()));
                any = true;
            }
        }
        return any;
    }

    /** Slurm's file says that a key is not set by leaving it out. */
    private static boolean unsets(String assignment) {
        return assignment.matches("\\w+=|(Def|Max)MemPer\\w+=0");
    }

    /** The keys of the defaults for a kind of record. */
    private Stream<String> inherited(String kind) {
        return starts(kind + "=DEFAULT")
                .flatMap(start -> IntStream.range(start, end(start)))
                .mapToObj(this::code)
                .flatMap(code -> Stream.of(code.split("\\s+", -1)))
                .filter(word -> word.contains("="))
                .map(ConfText::key);
    }

    /** A key that has two names, or that gives way to its twin. */
    private static String spellings(String key) {
        return switch (key) {
            case "Features" -> "Features?";
            case "DefMemPerCPU", "DefMemPerNode" -> "DefMemPer(?:CPU|Node)";
            case "MaxMemPerCPU", "MaxMemPerNode" -> "MaxMemPer(?:CPU|Node)";
            default -> Pattern.quote(key);
        };
    }

    /** Whether a line is part of a node's or a partition's, whose keys are not the cluster's. */
    private boolean isRecord(int at) {
        return (at > 0 && continues(at - 1))
                ? isRecord(at - 1)
                : code(at).strip().matches("(?i)(NodeName|PartitionName|NodeSet|DownNodes)=.*");
    }

    private IntStream starts(String opening) {
        return IntStream.range(0, lines.size())
                .filter(at -> Strings.CI.startsWith(code(at).strip().replaceAll("\\s", " ") + " ", opening + " "));
    }

    private int end(int start) {
        return (start + 1 < lines.size() && continues(start)) ? end(start + 1) : start + 1;
    }

    private boolean continues(int at) {
        return code(at).stripTrailing().endsWith("\\");
    }

    private String code(int at) {
        return lines.get(at).replaceFirst("#.*", "");
    }

    private static String key(String assignment) {
        return assignment.replaceFirst("=.*", "");
    }
}
