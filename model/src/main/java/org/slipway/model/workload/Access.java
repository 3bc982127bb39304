package org.slipway.model.workload;

import java.util.Locale;
import org.slipway.model.message.BadInputException;

/**
 * An entry of the access list of one of Maui's standing reservations.
 *
 * @param value a name or, for a time limit, the most seconds
 * @param mandatory whether a job must match an entry of this kind, whatever else it matches
 */
public record Access(Kind kind, String value, boolean mandatory) {
    /** What is compared. */
    public enum Kind {
        USER,
        GROUP,
        ACCOUNT,
        CLASS,
        QOS,
        TIMELIMIT
    }

    /** Reads {@code user:ada} or {@code timelimit:3600*}. */
    public static Access parse(String text) {
        if (!text.matches("(?i)(user|group|account|class|qos):[^*]+\\*?|timelimit:\\d{1,12}\\*?")) {
            throw new BadInputException("'" + text
                    + "' is not an entry of an access list, such as user:ada, class:short or timelimit:3600");
        }
        String[] parts = text.replace("*", "").split(":", 2);
        return new Access(Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], text.endsWith("*"));
    }

    boolean matches(Job job, String partition) {
        return switch (kind) {
            case USER -> value.equals(job.owner().user());
            case GROUP -> value.equals(job.owner().group());
            case ACCOUNT -> value.equals(job.owner().account());
            case CLASS -> value.equals(partition);
            case QOS -> value.equals(job.owner().qos());
            case TIMELIMIT -> job.limit() <= Long.parseLong(value);
        };
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + ":" + value + (mandatory ? "*" : "");
    }
}
