package org.slipway.model.policy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.workload.Owner;

/**
 * What Maui knows of one user, group, account, QOS or class.
 *
 * @param name or {@link #DEFAULT}, for those of its kind that do not say otherwise
 * @param target its fair share of the machine, if it has one
 * @param usage its share of recent use at the snapshot's time, in per cent
 */
public record Credential(
        Kind kind, String name, long priority, @Nullable Target target, double usage, List<Throttle> throttles) {
    public static final String DEFAULT = "DEFAULT";

    /** A class is a partition. */
    public enum Kind {
        USER,
        GROUP,
        ACCOUNT,
        QOS,
        CLASS;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String of(Owner owner, String partition) {
            return switch (this) {
                case USER -> owner.user();
                case GROUP -> owner.group();
                case ACCOUNT -> owner.account();
                case QOS -> owner.qos();
                case CLASS -> partition;
            };
        }
    }

    /** A share in per cent. With a {@code sign} of 1 it only raises priorities, and with -1 it only lowers them. */
    public record Target(double percent, int sign) {
        /** Reads {@code 25}, {@code 25+} or {@code 25-}. */
        public static Target parse(String text) {
            if (!text.matches("\\d{1,3}(\\.\\d+)?%?[+-]?")) {
                throw new BadInputException("'" + text + "' is not a fair-share target, such as 25, 25+ or 25-");
            }
            return new Target(
                    Double.parseDouble(text.replaceAll("[%+-]", "")),
                    text.endsWith("+") ? 1 : text.endsWith("-") ? -1 : 0);
        }

        public double above(double usage) {
            return sign * (percent - usage) < 0 ? 0 : percent - usage;
        }

        @Override
        public String toString() {
            return BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString()
                    + (sign > 0 ? "+" : sign < 0 ? "-" : "");
        }
    }

    public Credential {
        throttles = List.copyOf(throttles);
    }

    public Credential renamed(String to) {
        return new Credential(kind, to, priority, target, usage, throttles);
    }

    /** Whether both are entries of the same holder. */
    public boolean sameAs(Credential other) {
        return kind == other.kind && name.equals(other.name);
    }

    public Credential withUsage(double percent) {
        return new Credential(kind, name, priority, target, percent, throttles);
    }

    /** As the configuration has them. */
    public String attributes() {
        return "PRIORITY=" + priority + (target == null ? "" : " FSTARGET=" + target)
                + throttles.stream()
                        .map(one -> " " + one.kind() + "=" + one.text())
                        .collect(Collectors.joining());
    }
}
