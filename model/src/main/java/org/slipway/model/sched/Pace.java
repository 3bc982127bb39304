package org.slipway.model.sched;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.cluster.Partition;
import org.slipway.model.time.Times;

/**
 * How long the passes at events are put off. All times are seconds.
 *
 * @param gap the least between two such passes
 * @param batchGap the least between two that take in arrivals and other news
 * @param endsWait whether an end is such news, and does not call a pass by itself
 * @param afterEnd for how long after an end no pass of any kind runs
 * @param locally whether passes at events go on meanwhile, in partitions that have no node of the ended job's
 */
public record Pace(long gap, long batchGap, boolean endsWait, long afterEnd, boolean locally, Timers timers) {
    public static final Pace AT_ONCE = new Pace(0, 0, false, 0, false, Timers.IDEAL);

    /**
     * The scheduler's own clock.
     *
     * @param ticking whether news is taken in only as the next second begins, before what happens in that
     * @param phase how far into their period the periodic passes begin, from 0 to 1
     * @param passMillis how long one of those takes
     */
    public record Timers(boolean ticking, double phase, long passMillis) {
        public static final Timers IDEAL = new Timers(false, 0, 0);
    }

    /**
     * Where a scheduler is in its pace.
     *
     * @param due when a pass that was put off is to run, or {@link Times#FOREVER}
     * @param paused by the name of a partition, until when an end in it holds passes up
     */
    public record Clock(long lastPass, long lastBatch, long due, Map<String, Long> paused) {
        static final Clock FRESH = new Clock(Times.NONE, Times.NONE, Times.FOREVER, Map.of());

        long pausedUntil() {
            return paused.values().stream().reduce(Times.NONE, Math::max);
        }

        Clock afterPass(long now) {
            return new Clock(now, lastBatch, Times.FOREVER, paused);
        }
    }

    Clock afterEnd(Clock clock, Partition partition, long now) {
        Map<String, Long> paused = new HashMap<>(clock.paused());
        paused.values().removeIf(until -> until <= now);
        if (afterEnd > 0) {
            paused.put(partition.name(), now + afterEnd);
        }
        Clock noted = new Clock(clock.lastPass(), clock.lastBatch(), clock.due(), Map.copyOf(paused));
        return endsWait ? afterNews(noted, now) : callAt(noted, now);
    }

    /** News that comes before a batch is taken in goes with that batch. */
    Clock afterNews(Clock clock, long now) {
        long heard = timers.ticking() ? now + 1 : now;
        long batch = clock.lastBatch() >= heard ? clock.lastBatch() : Math.max(heard, clock.lastBatch() + batchGap);
        return callAt(new Clock(clock.lastPass(), batch, clock.due(), clock.paused()), batch);
    }

    Clock callAt(Clock clock, long time) {
        long allowed = Math.max(Math.max(time, clock.lastPass() + gap), locally ? Times.NONE : clock.pausedUntil());
        long due = clock.due() < clock.pausedUntil() && !locally ? allowed : Math.min(clock.due(), allowed);
        return new Clock(clock.lastPass(), clock.lastBatch(), due, clock.paused());
    }
}
