package org.slipway.model.schedulers.maui;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Setbacks;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;

/** {@code MAXIJOB} and {@code MAXIPROC}: jobs are let in by order of submission, until one of their credentials has as many waiting as it may. */
record IdleJobLimits(Accounting accounting) implements Setbacks.Intake {
    @Override
    public Map<Integer, LimitViolation> surplus(Stream<QueueEntry> waiting) {
        Map<Integer, LimitViolation> surplus = new HashMap<>();
        Map<List<Object>, Long> admitted = new HashMap<>();
        waiting.sorted(Comparator.<QueueEntry>comparingLong(entry -> entry.record.submit())
                        .thenComparingInt(entry -> entry.job))
                .forEach(entry -> admit(entry, admitted).ifPresent(violation -> surplus.put(entry.job, violation)));
        return surplus;
    }

    private Optional<LimitViolation> admit(QueueEntry entry, Map<List<Object>, Long> admitted) {
        Map<List<Object>, Long> needs = new HashMap<>();
        for (Accounting.Binding binding : accounting.throttles(entry.record.owner(), entry.partition.name())) {
            if (binding.throttle().kind().idle()) {
                Limit limit = binding.throttle().limit(false);
                List<Object> key = List.of(binding.holder(), limit.measure());
                long used = admitted.getOrDefault(key, 0L);
                long needed = limit.measure().form() == Limit.Form.JOBS
                        ? 1
                        : entry.record.request().cores();
                if (used + needed > limit.most()) {
                    return Optional.of(new LimitViolation(
                            Reason.THROTTLED, limit, "the waiting jobs of " + binding.holder(), used, needed));
                }
                needs.put(key, needed);
            }
        }
        needs.forEach((key, needed) -> admitted.merge(key, needed, Long::sum));
        return Optional.empty();
    }
}
