package org.slipway.model.policy;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Setting.Group;

/** What the parts of the catalogue make their entries with. */
public final class Entries {
    public static final long MOST_JOBS = 10_000_000;
    public static final Range WEIGHT =
            count(0, 0xFFFF_FFFFL, "0 100 200 500 1000 2000 5000 10000 20000 50000 100000 1000000");

    private Entries() {}

    /** A setting that is still to be given its range. */
    public interface Numeric {
        Setting<Long> over(Range range);
    }

    public static <T> Setting<T> setting(String key, String label, Group group, Domain<T> domain, T fallback) {
        return new Setting<>(key, label, group, domain, fallback, "", List.of(), policy -> true, false);
    }

    public static Setting<Boolean> flag(String key, String label, Group group, boolean fallback) {
        return setting(key, label, group, new Domain.Flag(), fallback);
    }

    public static <E extends Enum<E>> Setting<E> choice(String key, String label, Group group, E fallback) {
        return setting(key, label, group, new Domain.Choice<>(fallback.getDeclaringClass()), fallback);
    }

    public static Numeric number(String key, String label, Group group, long fallback) {
        return range -> setting(key, label, group, range, fallback);
    }

    public static Range count(long min, long max, String stops) {
        return new Range(Unit.COUNT, min, max, stops, Map.of());
    }

    public static Range seconds(long min, long max, String stops) {
        return new Range(Unit.SECONDS, min, max, stops, Map.of());
    }

    public static Range percent(long min, long max, String stops) {
        return new Range(Unit.PERCENT, min, max, stops, Map.of());
    }
}
