package org.slipway.model.policy;

import java.util.Locale;
import java.util.Map;
import org.slipway.model.cluster.Tres;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Durations;

/** The most of something that jobs may hold; for the forms that say so, the least. */
public record Limit(Scope scope, Measure measure, long most) {
    /** Whose jobs count together. */
    public enum Scope {
        /** All running jobs of the QOS, or of the association and those below it. */
        GROUP,
        USER,
        ACCOUNT,
        JOB
    }

    /** How something is counted. */
    public enum Form {
        JOBS,
        /** Waiting jobs that gain priority by age. */
        ACCRUING,
        /** Waiting and running jobs, as a new one is submitted. */
        SUBMITTED,
        /** A job's time limit. */
        SECONDS,
        /** The least priority at which nodes are kept for a job. */
        PRIORITY,
        /** A budget of the minutes that jobs have run. */
        WALL_MINUTES,
        AMOUNT,
        PER_NODE,
        /** The least that a job may ask for. */
        LEAST,
        /** The amount times the minutes that are left of the time limit. */
        MINUTES_LEFT,
        /** A budget of the amount times the minutes that jobs have run. */
        MINUTES;

        public boolean ofResource() {
            return compareTo(AMOUNT) >= 0;
        }

        public boolean isBudget() {
            return this == WALL_MINUTES || this == MINUTES;
        }
    }

    /** What is counted. Memory is in megabytes. A form that is of no resource has cores in its place. */
    public record Measure(Form form, Tres tres) {
        public static final Measure JOBS = of(Form.JOBS);
        public static final Measure SECONDS = of(Form.SECONDS);
        public static final Measure CORES = of(Form.AMOUNT);
        public static final Measure NODES = new Measure(Form.AMOUNT, Tres.NODES);
        public static final Measure GPUS = new Measure(Form.AMOUNT, Tres.GPUS);
        public static final Measure MEMORY = new Measure(Form.AMOUNT, Tres.MEMORY);
        public static final Measure CORE_MINUTES_LEFT = of(Form.MINUTES_LEFT);

        private static final Domain.Choice<Form> FORMS = new Domain.Choice<>(Form.class);
        private static final Map<String, Measure> PLAIN = Map.of(
                "cores", CORES, "nodes", NODES, "gpus", GPUS, "memory", MEMORY, "core-minutes-left", CORE_MINUTES_LEFT);

        public static Measure of(Form form) {
            return new Measure(form, Tres.CORES);
        }

        /** Reads a {@link #key}. */
        public static Measure parse(String key) {
            String[] parts = key.split(" of ", 2);
            Measure plain = PLAIN.get(key.strip().toLowerCase(Locale.ROOT));
            return plain != null
                    ? plain
                    : new Measure(FORMS.parse(parts[0]), parts.length > 1 ? Tres.named(parts[1]) : Tres.CORES);
        }

        /** Such as {@code jobs}, {@code cores} or {@code minutes of gres/gpu}. */
        public String key() {
            return PLAIN.entrySet().stream()
                    .filter(one -> one.getValue().equals(this))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElseGet(() -> FORMS.format(form) + (form.ofResource() ? " of " + tres : ""));
        }

        /** So much of it, for people. */
        public String describe(long amount) {
            return switch (form) {
                case JOBS -> Phrases.count(amount, "job");
                case ACCRUING -> Phrases.count(amount, "ageing job");
                case SUBMITTED -> Phrases.count(amount, "submitted job");
                case SECONDS -> Durations.brief(amount);
                case PRIORITY -> "priority " + amount;
                case WALL_MINUTES -> Phrases.count(amount, "minute");
                case AMOUNT, LEAST -> tres.describe(amount);
                case PER_NODE -> tres.describe(amount) + " a node";
                case MINUTES_LEFT, MINUTES -> Phrases.count(amount, tres.unit() + "-minute");
            };
        }
    }

    /** Whether another limits the same thing. */
    public boolean sameAs(Limit other) {
        return scope == other.scope && measure.equals(other.measure);
    }
}
