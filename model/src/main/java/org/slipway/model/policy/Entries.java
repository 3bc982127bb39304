package org.slipway.model.policy;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Setting.Group;

/** What the parts of the catalogue make their entries with. */
public final class Entries {
    public static final long MOST_JOBS = 10_000_000;
    public static final Range WEIGHT = range(
            Unit.COUNT,
            0,
            0xFFFF_FFFFL,
            Map.of(),
            0,
            100,
            200,
            500,
            1000,
            2000,
            5000,
            10_000,
            20_000,
            50_000,
            100_000,
            1_000_000);

    private Entries() {}

    public static <T> Setting<T> setting(
            String key, String label, Group group, Domain<T> domain, T fallback, String help) {
        return new Setting<>(key, label, group, domain, fallback, help, List.of(), policy -> true, false);
    }

    public static Range range(Unit unit, long min, long max, Map<String, Long> words, long... stops) {
        return new Range(unit, min, max, LongStream.of(stops).boxed().toList(), words);
    }
}
