package org.slipway.model.sched.availability;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.time.Times;

/** How many of each licence are free over time, given the running jobs and the promises of one pass. */
public final class LicencePlan {
    private final Map<String, Steps> free = new HashMap<>();
    private final long now;
    private final long resolution;

    public LicencePlan(SearchContext context, long now) {
        this.now = now;
        resolution = context.resolution();
        context.hardware().cluster().licences().forEach((name, total) -> free.put(name, new Steps(total)));
    }

    public void hold(Map<String, Integer> licences, Booking booking) {
        licences.forEach((name, count) -> {
            Steps steps = free.get(name);
            if (steps != null) {
                steps.add(
                        now,
                        Times.floor(booking.start(), resolution),
                        Times.ceiling(booking.end(), resolution),
                        -count);
            }
        });
    }

    /** The first start from a time on at which the licences stay free for so long, or {@link Times#FOREVER}. */
    public long firstFree(Map<String, Integer> licences, long from, long limit) {
        for (Map.Entry<String, Integer> licence : licences.entrySet()) {
            Steps steps = free.get(licence.getKey());
            int shortage = steps == null ? -1 : steps.nextWithout(steps.stepAt(from), licence.getValue(), from + limit);
            if (steps != null && shortage >= 0) {
                long later = steps.time(steps.nextWith(shortage, licence.getValue()));
                return later == Times.FOREVER ? later : firstFree(licences, later, limit);
            }
        }
        return from;
    }
}
