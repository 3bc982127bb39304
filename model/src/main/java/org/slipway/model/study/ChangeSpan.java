package org.slipway.model.study;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** From the first to the last moment at which some scenarios' edits act. An edit with no time acts at the snapshot's. */
public record ChangeSpan(long from, long until) {
    /** What lasts longer is a new state of things, whose end nobody waits for. */
    private static final long LASTING = 14 * Times.DAY;

    public static ChangeSpan of(List<Scenario> scenarios) {
        long now = scenarios.get(0).base().now();
        LongSummaryStatistics times = scenarios.stream()
                .flatMap(ChangeSpan::spans)
                .flatMapToLong(
                        span -> LongStream.of(span.from, span.until - span.from > LASTING ? span.from : span.until))
                .map(time -> Math.max(now, time))
                .summaryStatistics();
        return times.getCount() == 0 ? new ChangeSpan(now, now) : new ChangeSpan(times.getMin(), times.getMax());
    }

    private static Stream<ChangeSpan> spans(Scenario scenario) {
        Set<ChangeSpan> given = booked(scenario.base());
        List<ChangeSpan> spans = new ArrayList<>();
        for (Period period : scenario.periods()) {
            Set<ChangeSpan> booked = booked(period.snapshot());
            booked.stream().filter(span -> !given.contains(span)).forEach(spans::add);
            given.stream().filter(span -> !booked.contains(span)).forEach(spans::add);
            if (!period.edits().isEmpty()) {
                spans.add(new ChangeSpan(period.from(), period.from()));
            }
        }
        return spans.stream();
    }

    private static Set<ChangeSpan> booked(Snapshot snapshot) {
        return Stream.concat(
                        snapshot.reservations().stream().map(one -> new ChangeSpan(one.start(), one.end())),
                        snapshot.outages().stream().map(one -> new ChangeSpan(one.start(), one.end())))
                .collect(Collectors.toSet());
    }

    /** Why a run cannot tell what this change does, if it cannot: there is no job left for it to meet. */
    public Optional<String> unknownIn(Run run, long horizon) {
        TimeBase clock = run.snapshot().timeBase();
        if (horizon <= until && until > run.begin() && horizon < run.end()) {
            return Optional.of("the figures end on " + clock.brief(horizon) + ", before the change is over");
        }
        if (run.tasks().jobs().stream().allMatch(job -> job.running() != null)) {
            return Optional.of("no job waits, and none arrives");
        }
        long lastArrival =
                run.tasks().jobs().stream().mapToLong(Job::submit).max().orElseThrow();
        boolean waiting = IntStream.range(0, run.tasks().count()).anyMatch(task -> run.start(task) >= from);
        return from > run.begin() && lastArrival < from && !waiting
                ? Optional.of(
                        "the change comes on " + clock.brief(from) + ", when no job waits any more and none arrives")
                : Optional.empty();
    }
}
