package org.slipway.model.explain.slips;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** The history of the promises in a scheduler's log. A log names a cause only where it shows a node being put off. */
public final class LogSlips {
    /** Maui counts from the start of its pass, which is a little before the time on the line. */
    private static final long SAME_PASS = 10;

    private LogSlips() {}

    public static PromiseHistory of(Input input) {
        List<Event> events = input.observations().events();
        List<Job> jobs = new ArrayList<>();
        List<Slip> slips = new ArrayList<>();
        Map<Integer, List<Promised>> staircases = new HashMap<>();
        Map<String, Job> listed = new HashMap<>();
        input.snapshot().jobs().forEach(job -> listed.put(job.id(), job));
        Map<String, Integer> numbers = new HashMap<>();
        events.stream().filter(event -> event.kind() == Event.Kind.PROMISED).forEach(promise -> {
            int number = numbers.computeIfAbsent(promise.job(), id -> {
                jobs.add(listed.getOrDefault(id, unlisted(promise)));
                return jobs.size() - 1;
            });
            List<Promised> stairs = staircases.computeIfAbsent(number, key -> new ArrayList<>());
            long before = stairs.isEmpty()
                    ? Times.NONE
                    : stairs.get(stairs.size() - 1).start();
            long start = promise.value();
            Slip slip = null;
            if (before != Times.NONE && start > before) {
                Blame blame = delayBehind(promise, events)
                        .map(delay -> SlipCauseClassifier.misread(delay.nodes(), delay.value()))
                        .orElseGet(() -> Blame.unsettled("the log does not say what took the slot"));
                slip = new Slip(number, promise.at(), before, start, blame, "");
                slips.add(slip);
            }
            if (start != before) {
                stairs.add(new Promised(
                        promise.at(), start, start + jobs.get(number).limit(), NodeSet.EMPTY, slip));
            }
        });
        long now = input.snapshot().now();
        long until = events.stream().mapToLong(Event::at).reduce(now, Math::max);
        return new PromiseHistory(jobs, events.isEmpty() ? now : events.get(0).at(), until, slips, staircases);
    }

    /** The node that was put off, in the same pass, until just the promised time. */
    public static Optional<Event> delayBehind(Event promise, List<Event> events) {
        return events.stream()
                .filter(event -> event.kind() == Event.Kind.NODE_DELAYED
                        && event.job().equals(promise.job())
                        && Math.abs(event.at() - promise.at()) <= SAME_PASS
                        && Math.abs(event.at() + event.value() - promise.value()) <= SAME_PASS)
                .findFirst();
    }

    /** Of a job that has gone, only the id is known. */
    private static Job unlisted(Event promise) {
        return Job.of(promise.job(), "", Owner.UNKNOWN, promise.at(), Request.cores(1), 1, Times.NONE);
    }
}
