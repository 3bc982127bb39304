package org.slipway.model.sched.limits;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** What running and promised jobs use of the limits over time. It follows counts of jobs, and amounts. */
public final class LimitPlan {
    private final List<LimitSource> sources;
    /** By time, what each tally rises or falls by. */
    private final Map<LimitSource.Tally, NavigableMap<Long, Long>> changes = new HashMap<>();

    private record Claim(LimitSource.Tally tally, long amount, long most) {}

    public LimitPlan(List<LimitSource> sources) {
        this.sources = sources;
    }

    public void hold(Job job, Partition partition, Booking booking) {
        claims(job, partition, booking).stream()
                .collect(Collectors.toMap(Claim::tally, Claim::amount, Math::max))
                .forEach((tally, amount) -> {
                    NavigableMap<Long, Long> own = changes.computeIfAbsent(tally, any -> new TreeMap<>());
                    own.merge(booking.start(), amount, Long::sum);
                    own.merge(booking.end(), -amount, Long::sum);
                });
    }

    /** The first start, from that of a booking on, at which a job keeps within every limit to its end; or {@link Times#FOREVER}. */
    public long firstAllowed(Job job, Partition partition, Booking wanted) {
        List<Claim> claims = claims(job, partition, wanted);
        long start = wanted.start();
        for (long tried = Times.NONE; start != tried && start != Times.FOREVER; ) {
            tried = start;
            for (Claim claim : claims) {
                start = Math.max(start, firstAllowed(claim, tried, wanted.end() - wanted.start()));
            }
        }
        return start;
    }

    private long firstAllowed(Claim claim, long from, long length) {
        long room = claim.most() - claim.amount();
        if (room < 0) {
            return Times.FOREVER;
        }
        long start = from;
        long used = 0;
        for (Map.Entry<Long, Long> change : changes.getOrDefault(claim.tally(), Collections.emptyNavigableMap())
                .entrySet()) {
            if (used > room) {
                start = Math.max(start, change.getKey());
            } else if (change.getKey() >= start + length) {
                break;
            }
            used += change.getValue();
        }
        return start;
    }

    private List<Claim> claims(Job job, Partition partition, Booking booking) {
        List<Claim> claims = new ArrayList<>();
        for (LimitSource source : sources) {
            for (LimitSource.Rule rule : source.rules(job.owner(), partition)) {
                Limit.Measure measure = rule.limit().measure();
                long amount = switch (measure.form()) {
                    case JOBS -> 1;
                    case AMOUNT -> source.held(measure.tres(), job, partition, booking);
                    default -> 0;
                };
                if (amount > 0) {
                    long most = rule.binds() ? rule.limit().most() : Long.MAX_VALUE;
                    claims.add(new Claim(new LimitSource.Tally(rule.pool(), measure), amount, most));
                }
            }
        }
        return claims;
    }
}
