package org.slipway.model.scenario;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.time.Times;

/**
 * What the real scheduler said, and what in its jobs is beyond the model, all by job id. The engine never sees any of it.
 *
 * @param version the scheduler's own, or empty
 * @param estimates its expected starts
 * @param plannedNodes the host lists that go with those
 * @param reasons its codes for why jobs wait
 * @param endedStarts when the jobs that are listed as ended had started
 * @param events from its logs and reports, in time order
 * @param parameters Slurm's {@code SchedulerParameters} as they stand, which an exported line must keep
 * @param configuration the keys of the scheduler's configuration that are set and were taken in, in its own words
 * @param otherKeys those that are not modelled and have one number or word, by which a change to them can be told
 */
public record Observations(
        SiteScheduler scheduler,
        String version,
        Map<String, Long> estimates,
        Map<String, List<String>> notModelled,
        Map<String, String> plannedNodes,
        Map<String, String> reasons,
        Map<String, Long> endedStarts,
        List<Event> events,
        Focus focus,
        Past past,
        String parameters,
        LastPass lastPass,
        Map<String, String> configuration,
        Map<String, String> otherKeys) {
    /** Where the window opens: a time or {@link Times#NONE}, a job's id or empty, and the seconds in view or 0. */
    public record Focus(long at, String job, long span) {
        public static final Focus NONE = new Focus(Times.NONE, "", 0);
    }

    /** In place of a job's id, for what concerns any job that is added. */
    public static final String ANY_JOB = "*";

    public static final Observations NONE = of(Past.NONE, "");

    public Observations {
        estimates = inOrder(estimates);
        notModelled = inOrder(notModelled);
        plannedNodes = inOrder(plannedNodes);
        reasons = inOrder(reasons);
        endedStarts = inOrder(endedStarts);
        configuration = inOrder(configuration);
        otherKeys = inOrder(otherKeys);
        events = events.stream().sorted(Comparator.comparingLong(Event::at)).toList();
    }

    /** Of a history, where nothing is known of single passes. */
    public static Observations of(Past past, String parameters) {
        return new Observations(
                SiteScheduler.SLURM,
                "",
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                Focus.NONE,
                past,
                parameters,
                LastPass.UNKNOWN,
                Map.of(),
                Map.of());
    }

    /** With others in place of the parts that name hosts or people. */
    public Observations with(Map<String, String> planned, Map<String, String> codes, List<Event> logged, Past history) {
        return new Observations(
                scheduler,
                version,
                estimates,
                notModelled,
                planned,
                codes,
                endedStarts,
                logged,
                focus,
                history,
                parameters,
                lastPass,
                configuration,
                otherKeys);
    }

    /** The same for the rest of those parts. The configuration is dropped. */
    public Observations hiding(Map<String, List<String>> remarks, LastPass pass) {
        return new Observations(
                scheduler,
                version,
                estimates,
                remarks,
                plannedNodes,
                reasons,
                endedStarts,
                events,
                focus,
                past,
                parameters,
                pass,
                Map.of(),
                Map.of());
    }

    public Observations withRemarks(Map<String, List<String>> remarks) {
        return new Observations(
                scheduler,
                version,
                estimates,
                remarks,
                plannedNodes,
                reasons,
                endedStarts,
                events,
                focus,
                past,
                parameters,
                lastPass,
                configuration,
                otherKeys);
    }

    public Observations from(SiteScheduler site) {
        return new Observations(
                site,
                version,
                estimates,
                notModelled,
                plannedNodes,
                reasons,
                endedStarts,
                events,
                focus,
                past,
                parameters,
                lastPass,
                configuration,
                otherKeys);
    }

    Observations plus(List<Event> more) {

        List<Event> all = Stream.concat(events.stream(), more.stream()).toList();
        return with(plannedNodes, reasons, all, past);
    }

    private static <T> Map<String, T> inOrder(Map<String, T> byJob) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(byJob));
    }

    /** What is not modelled of one job, as a phrase; empty if nothing. */
    public String notModelled(String job) {
        return String.join("; ", notModelled.getOrDefault(job, List.of()));
    }
}
