package org.slipway.model.explain.doctor;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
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

    private Stream<Event> of(Event.Kind... kinds) {
        return events.stream().filter(event -> List.of(kinds).contains(event.kind()));
    }

    private Stream<Event> failedStarts() {
        // A discarded block is also logged as a start that failed.
        Set<List<Object>> seen = new HashSet<>();
        return Stream.concat(of(Event.Kind.DISCARDED), of(Event.Kind.REFUSED))
                .filter(event -> seen.add(List.of(event.at(), event.job())))
                .sorted(Comparator.comparingLong(Event::at));
    }

    private static Collection<List<Event>> byJob(Stream<Event> some) {
        return some.collect(Collectors.groupingBy(Event::job, LinkedHashMap::new, Collectors.toList()))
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

    private Finding finding(Finding.Kind kind, String evidence, List<Event> behind, String advice, List<Edit> remedy) {
        Set<String> ids = behind.stream().map(Event::job).collect(Collectors.toSet());
        return new Finding(
                kind,
                evidence,
                IntStream.range(0, snapshot.jobs().size())
                        .filter(job -> ids.contains(snapshot.jobs().get(job).id()))
                        .boxed()
                        .toList(),
                NodeSet.of(behind.stream()
                        .flatMap(event -> HostList.expand(event.nodes()).stream())
                        .mapToInt(snapshot.cluster()::find)
                        .filter(node -> node >= 0)
                        .toArray()),
                advice,
                remedy);
    }

    Stream<Finding> disagreements() {
        List<Event> refused =
                of(Event.Kind.REFUSED).filter(event -> !event.nodes().isEmpty()).toList();
        return refused.stream()
                .limit(1)
                .map(first -> finding(
                        Finding.Kind.NODE_DISAGREEMENT,
                        "At " + time(first) + " the scheduler believed that " + first.nodes() + " had room for job "
                                + first.job()
                                + ", and the resource manager refused: " + first.text() + "."
                                + (refused.size() > 1
                                        ? " " + Phrases.count(refused.size()) + " starts were refused in all."
                                        : ""),
                        refused,
                        Advice.RELOAD,
                        List.of()));
    }

    /** The same job failing again, or else another on the same nodes. */
    Stream<Finding> repeatedRefusals() {
        return Stream.concat(
                byJob(failedStarts()).stream(),
                failedStarts()
                        .filter(event -> !event.nodes().isEmpty())
                        .collect(Collectors.groupingBy(Event::nodes, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream())
                .filter(failures -> failures.size() > 1)
                .max(Comparator.comparingInt(List::size))
                .map(failures -> {
                    Event first = failures.get(0);
                    List<String> jobs =
                            failures.stream().map(Event::job).distinct().toList();
                    boolean blocks = failures.stream().anyMatch(event -> event.kind() == Event.Kind.DISCARDED);
                    return finding(
                            Finding.Kind.REPEATED_FAILED_START,
                            Phrases.count(failures.size()) + " starts of job" + (jobs.size() > 1 ? "s " : " ")
                                    + Phrases.list(jobs) + " failed between " + time(first) + " and "
                                    + time(failures.get(failures.size() - 1)) + ". "
                                    + first.describe(snapshot.timeBase()) + ".",
                            failures,
                            blocks ? Advice.HOLD : Advice.ELSEWHERE,
                            blocks || !MauiSettings.orders(snapshot.policy())
                                    ? hold(first.job())
                                    : Advice.elsewhere(
                                            snapshot,
                                            jobs.stream()
                                                    .filter(id -> waiting(id).isPresent())
                                                    .toList()));
                })
                .stream();
    }

    /** A pass over one job is healthy if only one waits, so a start must have failed in it. */
    Stream<Finding> shortPass() {
        return of(Event.Kind.PASS_ENDED)
                .filter(end -> end.value() == 1)
                .flatMap(end -> failedStarts()
                        .filter(failure -> failure.at() <= end.at() && failure.at() >= end.at() - SAME_PASS)
                        .limit(1)
                        .map(failure -> finding(
                                Finding.Kind.SHORT_PASS,
                                "At " + time(end) + " the start of job " + failure.job()
                                        + " failed, and backfill ended there without testing another job.",
                                List.of(failure),
                                Advice.HOLD,
                                hold(failure.job()))))
                .limit(1);
    }

    Stream<Finding> recedingPromise() {
        return byJob(of(Event.Kind.PROMISED)).stream()
                .flatMap(promises -> receding(promises).stream())
                .limit(1);
    }

    /** Either the log shows the node that is put off, or three promises in a row are equally far away. */
    private Optional<Finding> receding(List<Event> promises) {
        for (int i = 1; i < promises.size(); i++) {
            Event promise = promises.get(i);
            Event before = promises.get(i - 1);
            Optional<Event> delayed = LogSlips.delayBehind(promise, events);
            boolean steady = i > 1 && sameLead(promises.get(i - 2), before) && sameLead(before, promise);
            if (promise.value() > before.value() && (steady || delayed.isPresent())) {
                return Optional.of(finding(
                        Finding.Kind.RECEDING_PROMISE,
                        "At " + time(promise) + " the start of job " + promise.job() + " moved by "
                                + Durations.exact(promise.value() - before.value()) + ", to "
                                + Durations.brief(delayed.map(Event::value).orElse(promise.value() - promise.at()))
                                + " from then. "
                                + delayed.map(event -> event.describe(snapshot.timeBase()))
                                        .orElse("It was as far away in the two passes before")
                                + ".",
                        List.of(delayed.orElse(promise)),
                        Advice.NODE_STATE,
                        List.of()));
            }
        }
        return Optional.empty();
    }

    private static boolean sameLead(Event one, Event later) {
        return later.at() - one.at() > 2 * SAME_PASS
                && later.value() - later.at() > Times.MINUTE
                && Math.abs((later.value() - later.at()) - (one.value() - one.at())) <= SAME_PASS;
    }

    Stream<Finding> slowTests() {
        return byJob(of(Event.Kind.TESTED).filter(test -> test.value() >= SLOW)).stream()
                .max(Comparator.comparingLong(
                        tests -> tests.stream().mapToLong(Event::value).sum()))
                .map(tests -> {
                    List<Edit> counted =
                            waiting(tests.get(0).job()).map(Advice::counted).orElse(List.of());
                    return finding(
                            Finding.Kind.SLOW_TESTS,
                            "Backfill's tests of job " + tests.get(0).job() + " took "
                                    + Phrases.list(tests.stream()
                                            .map(test -> Durations.exact(test.value()))
                                            .toList()) + ", from " + time(tests.get(0)) + " on.",
                            tests,
                            Advice.COUNT,
                            counted);
                })
                .stream();
    }

    Stream<Finding> contradictions() {
        List<Event> all = of(Event.Kind.CONTRADICTION).toList();
        return all.stream()
                .limit(1)
                .map(any -> finding(
                        Finding.Kind.CONTRADICTION,
                        all.stream().limit(3).map(event -> event.text() + ".").collect(Collectors.joining(" "))
                                + (all.size() > 3 ? " There are " + Phrases.count(all.size() - 3) + " more." : ""),
                        all,
                        "The fuller source is followed. Capture all at one moment with 'slipway capture'; if they still differ, the scheduler may not have read its configuration again.",
                        List.of()));
    }
}
