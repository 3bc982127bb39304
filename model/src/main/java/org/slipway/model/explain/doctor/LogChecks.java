package org.slipway.model.explain.doctor;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.explain.slips.LogSlips;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Findings that rest on the scheduler's logs and reports of what has happened. */
record LogChecks(Snapshot snapshot, List<Event> events) {
    /** Entries this close are of one pass. */
    private static final long SAME_PASS = 5;

    /** A log counts in whole seconds, so a test of one may have taken next to no time. */
    private static final long SLOW = 2;

    private Stream<Event> of(Event.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind);
    }

    private Stream<Event> failedStarts() {
        // A discarded block is also logged as a start that failed.
        Set<List<Object>> seen = new HashSet<>();
        return Stream.concat(of(Event.Kind.DISCARDED), of(Event.Kind.REFUSED))
                .filter(event -> seen.add(List.of(event.at(), event.job())))
                .sorted(Comparator.comparingLong(Event::at));
    }

    private static Collection<List<Event>> by(Function<Event, String> key, Stream<Event> some) {
        return some.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private String time(Event event) {
        return snapshot.timeBase().full(event.at());
    }

    private Optional<Job> waiting(String id) {
        return snapshot.jobs().stream()
                .filter(job -> job.answersTo(id) && job.running() == null)
                .findFirst();
    }

    private List<Edit> hold(String id) {
        return waiting(id).stream().<Edit>map(job -> new JobEdit.Hold(id, true)).toList();
    }

    private Finding finding(Kind kind, String evidence, List<Event> behind, String advice, List<Edit> remedy) {
        Set<String> ids = behind.stream().map(Event::job).collect(Collectors.toSet());
        List<Integer> jobs = IntStream.range(0, snapshot.jobs().size())
                .filter(job -> ids.contains(snapshot.jobs().get(job).id()))
                .boxed()
                .toList();
        Stream<String> hosts = behind.stream().flatMap(event -> HostList.expand(event.nodes()).stream());
        return new Finding(kind, evidence, jobs, snapshot.cluster().known(hosts), advice, remedy);
    }

    Optional<Finding> disagreements() {
        List<Event> refused =
                of(Event.Kind.REFUSED).filter(event -> !event.nodes().isEmpty()).toList();
        return refused.stream().findFirst().map(first -> {
            String evidence = "At " + time(first) + " the scheduler believed that " + first.nodes()
                    + " had room for job " + first.job() + ", and the resource manager refused: " + first.text() + "."
                    + (refused.size() > 1 ? " " + Phrases.count(refused.size()) + " starts were refused in all." : "");
            return finding(Kind.NODE_DISAGREEMENT, evidence, refused, Advice.RELOAD, List.of());
        });
    }

    /** The same job failing again, or else another on the same nodes. */
    Optional<Finding> repeatedRefusals() {
        Stream<Event> placed = failedStarts().filter(event -> !event.nodes().isEmpty());
        return Stream.concat(by(Event::job, failedStarts()).stream(), by(Event::nodes, placed).stream())
                .filter(failures -> failures.size() > 1)
                .max(Comparator.comparingInt(List::size))
                .map(this::repeatedRefusals);
    }

    private Finding repeatedRefusals(List<Event> failures) {
        Event first = failures.get(0);
        List<String> jobs = failures.stream().map(Event::job).distinct().toList();
        String evidence = Phrases.count(failures.size()) + " starts of job" + (jobs.size() > 1 ? "s " : " ")
                + Phrases.list(jobs) + " failed between " + time(first) + " and "
                + time(failures.get(failures.size() - 1)) + ". " + first.describe(snapshot.timeBase()) + ".";
        boolean blocks = failures.stream().anyMatch(event -> event.kind() == Event.Kind.DISCARDED);
        List<String> left = jobs.stream().filter(id -> waiting(id).isPresent()).toList();
        boolean steerable = !blocks && MauiSettings.orders(snapshot.policy());
        List<Edit> remedy = steerable ? Advice.elsewhere(snapshot, left) : hold(first.job());
        return finding(Kind.REPEATED_FAILED_START, evidence, failures, blocks ? Advice.HOLD : Advice.ELSEWHERE, remedy);
    }

    /** A pass over one job is healthy if only one waits, so a start must have failed in it. */
    Optional<Finding> shortPass() {
        return of(Event.Kind.PASS_ENDED)
                .filter(end -> end.value() == 1)
                .flatMap(end -> failedStarts()
                        .filter(failure -> failure.at() <= end.at() && failure.at() >= end.at() - SAME_PASS)
                        .limit(1)
                        .map(failure -> {
                            String evidence = "At " + time(end) + " the start of job " + failure.job()
                                    + " failed, and backfill ended there without testing another job.";
                            return finding(
                                    Kind.SHORT_PASS, evidence, List.of(failure), Advice.HOLD, hold(failure.job()));
                        }))
                .findFirst();
    }

    Optional<Finding> recedingPromise() {
        return by(Event::job, of(Event.Kind.PROMISED)).stream()
                .flatMap(promises -> receding(promises).stream())
                .findFirst();
    }

    /** Either the log shows the node that is put off, or three promises in a row are equally far away. */
    private Optional<Finding> receding(List<Event> promises) {
        for (int i = 1; i < promises.size(); i++) {
            Event promise = promises.get(i);
            Event before = promises.get(i - 1);
            Optional<Event> delayed = LogSlips.delayBehind(promise, events);
            boolean steady = i > 1 && sameLead(promises.get(i - 2), before) && sameLead(before, promise);
            if (promise.value() > before.value() && (steady || delayed.isPresent())) {
                long lead = delayed.map(Event::value).orElse(promise.value() - promise.at());
                String evidence = "At " + time(promise) + " the start of job " + promise.job() + " moved by "
                        + Durations.exact(promise.value() - before.value()) + ", to " + Durations.brief(lead)
                        + " from then. "
                        + delayed.map(event -> event.describe(snapshot.timeBase()))
                                .orElse("It was as far away in the two passes before")
                        + ".";
                List<Event> behind = List.of(delayed.orElse(promise));
                return Optional.of(finding(Kind.RECEDING_PROMISE, evidence, behind, Advice.NODE_STATE, List.of()));
            }
        }
        return Optional.empty();
    }

    private static boolean sameLead(Event one, Event later) {
        return later.at() - one.at() > 2 * SAME_PASS
                && later.value() - later.at() > Times.MINUTE
                && Math.abs((later.value() - later.at()) - (one.value() - one.at())) <= SAME_PASS;
    }

    Optional<Finding> slowTests() {
        return by(Event::job, of(Event.Kind.TESTED).filter(test -> test.value() >= SLOW)).stream()
                .max(Comparator.comparingLong(
                        tests -> tests.stream().mapToLong(Event::value).sum()))
                .map(tests -> {
                    Event first = tests.get(0);
                    Stream<String> took = tests.stream().map(test -> Durations.exact(test.value()));
                    String evidence = "Backfill's tests of job " + first.job() + " took " + Phrases.list(took.toList())
                            + ", from " + time(first) + " on.";
                    List<Edit> counted =
                            waiting(first.job()).map(Advice::counted).orElse(List.of());
                    return finding(Kind.SLOW_TESTS, evidence, tests, Advice.COUNT, counted);
                });
    }

    Optional<Finding> contradictions() {
        List<Event> all = of(Event.Kind.CONTRADICTION).toList();
        String evidence = all.stream().limit(3).map(event -> event.text() + ".").collect(Collectors.joining(" "))
                + (all.size() > 3 ? " There are " + Phrases.count(all.size() - 3) + " more." : "");
        return all.stream()
                .findAny()
                .map(any -> finding(Kind.CONTRADICTION, evidence, all, Advice.RECAPTURE, List.of()));
    }
}
