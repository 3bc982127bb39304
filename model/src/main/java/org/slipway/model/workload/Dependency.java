package org.slipway.model.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/** Jobs that must start or end first. A job succeeds unless it is cancelled, and one that is not listed has ended. */
public record Dependency(List<Condition> conditions, boolean anyOf) {
    public static final Dependency NONE = new Dependency(List.of(), false);

    private static final Pattern JOB = Pattern.compile("([^+(]+?)(?:_\\*)?(?:\\+(\\d{1,9}))?(?:\\((\\w+)\\))?");

    /** What must have become of the other job. */
    public enum Kind {
        STARTED("after"),
        ENDED("afterany"),
        SUCCEEDED("afterok"),
        FAILED("afternotok"),
        /** Each task of an array waits for the other array's task with the same index to succeed. */
        CORRESPONDING("aftercorr"),
        /** No earlier job of the same user and name is left. */
        SINGLETON("singleton"),
        /** The scheduler has found that it can no longer be met. */
        IMPOSSIBLE("afterok");

        private final String word;

        Kind(String word) {
            this.word = word;
        }
    }

    /**
     * One job to wait for.
     *
     * @param job its id, an array's, or that of one task
     * @param delay the seconds that must pass after its start
     */
    public record Condition(Kind kind, String job, long delay) {
        public Condition(Kind kind, String job) {
            this(kind, job, 0);
        }

        private String text() {
            return kind.word
                    + (job.isEmpty() ? "" : ":" + job)
                    + (delay > 0 ? "+" + delay / Times.MINUTE : "")
                    + (kind == Kind.IMPOSSIBLE ? "(failed)" : "");
        }
    }

    public Dependency {
        conditions = List.copyOf(conditions);
    }

    /** Reads Slurm's {@code afterok:5:6_2,after:7+30}, also with the states that {@code scontrol} adds. */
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
                Kind kind = "failed".equals(job.group(3)) ? Kind.IMPOSSIBLE : kind(words[0], text);
                long minutes = kind == Kind.STARTED && job.group(2) != null ? Long.parseLong(job.group(2)) : 0;
                conditions.add(new Condition(kind, job.group(1), minutes * Times.MINUTE));
            }
        }
        return conditions.isEmpty() ? NONE : new Dependency(conditions, text.contains("?"));
    }

    private static Kind kind(String word, String text) {
        return switch (word) {
            case "after", "expand" -> Kind.STARTED;
            case "afterany", "afterburstbuffer" -> Kind.ENDED;
            case "afterok" -> Kind.SUCCEEDED;
            case "aftercorr" -> Kind.CORRESPONDING;
            case "afternotok" -> Kind.FAILED;
            default -> throw bad(text);
        };
    }

    private static BadInputException bad(String text) {
        return new BadInputException("'" + text + "' is not a dependency; write afterok:17 or after:17,afterany:18");
    }

    /** As {@link #parse} reads it. */
    public String text() {
        return conditions.stream().map(Condition::text).collect(Collectors.joining(anyOf ? "?" : ","));
    }
}
