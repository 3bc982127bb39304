package org.slipway.model.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.message.BadInputException;

/** Jobs that must start or end first. Every job is taken to succeed, and one that is not listed to have ended. */
public record Dependency(List<Condition> conditions, boolean anyOf) {
    public static final Dependency NONE = new Dependency(List.of(), false);

    private static final Pattern JOB = Pattern.compile("([^+(]+?)(?:_\\*)?(?:\\+\\d+)?(?:\\((\\w+)\\))?");

    /** What must have become of the other job. */
    public enum Kind {
        STARTED("after"),
        ENDED("afterany"),
        /** Never met by a listed job, since none fails in a run. */
        FAILED("afternotok"),
        /** No earlier job of the same user and name is left. */
        SINGLETON("singleton"),
        /** The scheduler has found that it can no longer be met. */
        IMPOSSIBLE("afterok");

        private final String word;

        Kind(String word) {
            this.word = word;
        }
    }

    public record Condition(Kind kind, String job) {}

    public Dependency {
        conditions = List.copyOf(conditions);
    }

    /** Reads Slurm's {@code afterok:5:6,after:7}, also with the states that {@code scontrol} adds. */
    public static Dependency parse(String text) {
        List<Condition> conditions = new ArrayList<>();
        for (String part : text.isBlank() ? new String[0] : text.split("[,?]", -1)) {
            String[] words = part.strip().split(":", -1);
            if (words[0].startsWith("singleton")) {
                conditions.add(new Condition(Kind.SINGLETON, ""));
                continue;
            }
            if (words.length < 2) {
                throw bad(text);
            }
            for (int i = 1; i < words.length; i++) {
                Matcher job = JOB.matcher(words[i]);
                if (!job.matches()) {
                    throw bad(text);
                }
                conditions.add(new Condition(
                        "failed".equals(job.group(2)) ? Kind.IMPOSSIBLE : kind(words[0], text), job.group(1)));
            }
        }
        return conditions.isEmpty() ? NONE : new Dependency(conditions, text.contains("?"));
    }

    private static Kind kind(String word, String text) {
        return switch (word) {
            case "after" -> Kind.STARTED;
            case "afterok", "afterany", "aftercorr", "afterburstbuffer" -> Kind.ENDED;
            case "afternotok" -> Kind.FAILED;
            default -> throw bad(text);
        };
    }

    private static BadInputException bad(String text) {
        return new BadInputException("'" + text + "' is not a dependency; write afterok:17 or after:17,afterany:18");
    }

    /** As {@link #parse} reads it. */
    public String text() {
        return conditions.stream()
                .map(c -> c.kind().word
                        + (c.job().isEmpty() ? "" : ":" + c.job())
                        + (c.kind() == Kind.IMPOSSIBLE ? "(failed)" : ""))
                .collect(Collectors.joining(anyOf ? "?" : ","));
    }
}
