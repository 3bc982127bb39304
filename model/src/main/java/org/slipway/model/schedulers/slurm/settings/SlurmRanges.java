package org.slipway.model.schedulers.slurm.settings;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.policy.Bounds;
import org.slipway.model.policy.Entries;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.time.Times;

/**
 * What a release of Slurm takes. Beyond these bounds it either refuses to start, or logs an error and goes back to its
 * default. They are the same from 22.05 to 26.05; releases differ in which settings they have.
 */
public record SlurmRanges(SlurmVersion version) implements Ranges {
    private static final long MOST_TESTS = 1_000_000;
    /** The two values above it stand for "not set" and "unlimited". */
    private static final long MOST_16_BITS = 65_533;

    private static final long MOST_32_BITS = 0xFFFF_FFFDL;
    private static final long MONTH = 30 * Times.DAY;
    private static final long DECADE_IN_MINUTES = 10 * Times.YEAR / Times.MINUTE;
    private static final String LEFT_OUT = "";
    private static final Bounds WEIGHT = Bounds.of(0, MOST_32_BITS);
    private static final Bounds TESTS = Bounds.of(1, MOST_TESTS).or(0, LEFT_OUT);
    private static final Bounds JOBS = Bounds.of(1, Entries.MOST_JOBS).or(0, LEFT_OUT);

    private static final Map<Setting<?>, Bounds> BOUNDS = Map.ofEntries(
            entry(Settings.WINDOW, Bounds.inMinutes(1, MONTH / Times.MINUTE)),
            entry(Settings.RESOLUTION, Bounds.of(1, Times.HOUR)),
            entry(Settings.JOBS_TESTED, Bounds.of(1, MOST_TESTS).or(Settings.UNLIMITED, Long.toString(MOST_TESTS))),
            entry(Settings.ARRAY_PROMISES, Bounds.of(0, 1000)),
            entry(Settings.OVERRUN, Bounds.inMinutes(0, MOST_16_BITS).or(Times.YEAR, "UNLIMITED")),
            entry(SlurmSettings.INTERVAL, Bounds.of(1, 3 * Times.HOUR)),
            entry(
                    SlurmSettings.MAIN_DEPTH,
                    Bounds.of(1, Entries.MOST_JOBS).or(Settings.UNLIMITED, Long.toString(Entries.MOST_JOBS))),
            entry(SlurmSettings.TABLE_SIZE, Bounds.of(2, 2 * MOST_TESTS).or(0, LEFT_OUT)),
            entry(SlurmSettings.MAIN_INTERVAL, Bounds.of(1, Times.DAY).or(0, "-1")),
            entry(SlurmSettings.TESTS_PER_USER, TESTS),
            entry(SlurmSettings.TESTS_PER_PARTITION, TESTS),
            entry(SlurmSettings.TESTS_PER_USER_PARTITION, TESTS),
            entry(SlurmSettings.TESTS_PER_ASSOCIATION, TESTS),
            entry(SlurmSettings.STARTS, Bounds.of(1, 10_000).or(0, LEFT_OUT)),
            entry(SlurmSettings.PROMISES_PER_PARTITION, Bounds.of(1, 100_000).or(0, LEFT_OUT)),
            entry(SlurmSettings.LEAST_PRIORITY, Bounds.of(1, 0xFFFF_FFFFL).or(0, LEFT_OUT)),
            entry(SlurmSettings.LEAST_AGE, Bounds.of(1, MONTH).or(0, LEFT_OUT)),
            entry(SlurmSettings.BATCH_STEP, Bounds.of(1, Times.DAY).or(0, LEFT_OUT)),
            entry(SlurmSettings.PASS_TIME, Bounds.of(1, Times.HOUR).or(0, LEFT_OUT)),
            entry(PassSettings.MAIN_PER_PARTITION, JOBS),
            entry(PassSettings.MAIN_STARTS, JOBS),
            // It is written in microseconds, which must fit a signed 32-bit number.
            entry(PassSettings.MAIN_GAP, Bounds.of(0, Integer.MAX_VALUE / 1_000_000)),
            entry(PassSettings.BATCH_DELAY, Bounds.of(0, Times.DAY)),
            entry(PassSettings.COMPLETE_WAIT, Bounds.of(0, MOST_16_BITS)),
            entry(PreemptSettings.EXEMPT_PRIORITY, Bounds.of(0, MOST_32_BITS).or(Settings.UNLIMITED, LEFT_OUT)),
            entry(PreemptSettings.REORDERS, Bounds.of(0, 1000)),
            entry(WorkloadSettings.DEFAULT_MEMORY, Bounds.of(0, 1 << 24)),
            entry(MultifactorSettings.AGE_WEIGHT, WEIGHT),
            entry(MultifactorSettings.SIZE_WEIGHT, WEIGHT),
            entry(MultifactorSettings.PARTITION_WEIGHT, WEIGHT),
            entry(MultifactorSettings.SHARE_WEIGHT, WEIGHT),
            entry(MultifactorSettings.QOS_WEIGHT, WEIGHT),
            entry(MultifactorSettings.ASSOCIATION_WEIGHT, WEIGHT),
            entry(MultifactorSettings.MAX_AGE, Bounds.inMinutes(1, DECADE_IN_MINUTES)),
            entry(MultifactorSettings.HALF_LIFE, Bounds.inMinutes(0, DECADE_IN_MINUTES)),
            entry(MultifactorSettings.PERIOD, Bounds.inMinutes(1, Times.DAY / Times.MINUTE)),
            entry(MultifactorSettings.DAMPENING, Bounds.of(1, MOST_16_BITS)));

    private static final Map<Setting<?>, SlurmVersion> SINCE = Map.of(
            PreemptSettings.EXEMPT_PRIORITY, SlurmVersion.V23_02,
            PreemptSettings.RECLAIM_LICENCES, SlurmVersion.V23_02,
            SlurmSettings.MAGNETIC_PROMISES, SlurmVersion.V24_11);

    /** Before 23.11, a reconfiguration keeps the old values of these. From then on it starts new processes. */
    private static final Set<String> KEPT_BY_RECONFIGURE =
            Set.of("SchedulerType", "SelectTypeParameters", "PriorityType", "NodeName");

    private static final String RECONFIGURE_RESTARTS = "23.11";

    @Override
    public String scheduler() {
        return "Slurm";
    }

    @Override
    public Optional<Bounds> bounds(Setting<?> setting) {
        return Optional.ofNullable(BOUNDS.get(setting));
    }

    @Override
    public Optional<String> objection(Setting.Value<?> value) {
        SlurmVersion since = SINCE.getOrDefault(value.setting(), version);
        if (version.compareTo(since) < 0
                && !value.value().equals(value.setting().fallback())) {
            return Optional.of("Slurm has that only from " + since);
        }
        if (value.value() instanceof PriorityFlags flags
                && flags.has(PriorityFlags.Flag.MAX_TRES_GRES)
                && version.compareTo(SlurmVersion.V25_05) < 0) {
            return Optional.of("Slurm has MAX_TRES_GRES only from " + SlurmVersion.V25_05);
        }
        return Optional.empty();
    }

    /**
     * Whether a change of a key of {@code slurm.conf} takes a restart.
     *
     * @param release the site's own, such as 23.11.4, which is finer than the table of rules; or empty
     */
    public boolean needsRestart(String key, String release) {
        String known = release.matches("\\d\\d\\.\\d\\d.*") ? release : version.toString();
        return KEPT_BY_RECONFIGURE.contains(key)
                && (release.matches("\\d\\..*") || known.compareTo(RECONFIGURE_RESTARTS) < 0);
    }
}
