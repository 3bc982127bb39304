package org.slipway.model.api;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.explain.why.Why;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Reply;
import org.slipway.model.time.TimeBase;

/** Why a job waits, by the names that {@code why --format json} prints. What does not apply to the job is empty or 0. */
public final class Explanation {
    private final JobStatus status;
    private final TimeBase timeBase;

    private final Supplier<Reply> asked;
    private @Nullable Reply reply;

    /** The reply takes a run, so it is asked for only when some part of it is. */
    Explanation(JobStatus status, TimeBase timeBase, Supplier<Reply> asked) {
        this.asked = asked;
        this.status = status;
        this.timeBase = timeBase;
    }

    /** The scheduler's own id. */
    public String job() {
        return status.job();
    }

    /** False for a job that runs, starts now or is not submitted yet. */
    public boolean waits() {
        return status.why().isPresent();
    }

    /** The answer in words, whether or not the job waits. */
    public String sentence() {
        return status.sentence();
    }

    /** As in {@link JobTimes#reason}. */
    public String reason() {
        return status.why().map(why -> why.diagnosis().reason().key()).orElse("");
    }

    /** The reason that Slurm would show. */
    public String code() {
        return status.why().map(Why::code).orElse("");
    }

    /** The reason that the scheduler did show. */
    public String observedCode() {
        return status.observedCode();
    }

    /** Its promised start. */
    public Optional<LocalDateTime> start() {
        return Study.local(timeBase, status.start());
    }

    public int nodesNeeded() {
        return status.why().map(Why::nodesNeeded).orElse(0);
    }

    /** What it waits for, each in words. */
    public List<String> waitsFor() {
        return status.waitsFor();
    }

    /** The ids of the jobs among those. */
    public List<String> jobs() {
        return status.jobs();
    }

    /** The names of the advance reservations among those. */
    public List<String> reservations() {
        return status.reservations();
    }

    /** When it would fit without what it waits for. */
    public Optional<LocalDateTime> startWithout() {
        return status.why().flatMap(why -> Study.local(timeBase, why.diagnosis().startWithout()));
    }

    /** The longest time limit with which it would start now. */
    public Optional<Duration> limitToStartNow() {
        return status.why()
                .map(why -> why.diagnosis().limitToStartNow())
                .filter(limit -> limit > 0)
                .map(Duration::ofSeconds);
    }

    /** That limit in words. */
    public String hint() {
        return status.why().map(Why::hint).orElse("");
    }

    /** What testing it costs a Slurm whose tests are slow, in words. */
    public String testCost() {
        return status.why().map(Why::testCost).orElse("");
    }

    /** What about this job affects the real scheduler and not Slipway. */
    public String notModelled() {
        return status.notModelled();
    }

    /** Tests in order, each with the number of nodes that pass it and all those before it. */
    public Map<String, Integer> funnel() {
        Map<String, Integer> funnel = new LinkedHashMap<>();
        status.why().ifPresent(why -> why.funnel().forEach(stage -> funnel.put(stage.test(), stage.nodes())));
        return Collections.unmodifiableMap(funnel);
    }

    private synchronized Reply whole() {
        if (reply == null) {
            reply = asked.get();
        }
        return reply;
    }

    /** When a simulated run starts it, if within 14 days. The first call for this, or for what follows, makes that run. */
    public Optional<LocalDateTime> likelyStart() {
        return whole().waiting().flatMap(one -> Study.local(timeBase, one.start()));
    }

    /** What that run takes for granted, in words. */
    public String assumes() {
        return whole().waiting().map(Reply.Waiting::basis).orElse("");
    }

    /** Why the likely start is not the promised one, in words. */
    public String difference() {
        return whole().waiting().map(Reply.Waiting::difference).orElse("");
    }

    /** The jobs that the run has on its nodes before it, besides those that it waits for; each in words. */
    public List<String> alsoBefore() {
        return whole().waiting().stream()
                .flatMap(one -> one.inRun().before().stream())
                .map(Why.Obstacle::text)
                .toList();
    }

    /** What its user could change, each in words. */
    public List<String> changes() {
        return whole().waiting().map(Reply.Waiting::changes).orElse(List.of());
    }

    /** The id of the nearest job before it in the queue that waits for its partition's nodes. */
    public String jobAhead() {
        return whole().waiting().map(Reply.Waiting::ahead).orElse("");
    }

    /** The whole answer, as {@code why} prints it. */
    public String reply() {
        return whole().text();
    }

    /** Its place in the queue, from 1. */
    public int rank() {
        return status.why().map(why -> why.place().rank()).orElse(0);
    }

    /** The terms of its priority by name, and last their total. */
    public Map<String, Long> factors() {
        return status.why().map(why -> why.place().ownFactors()).orElse(Map.of());
    }

    /** The same for the job ahead. */
    public Map<String, Long> factorsAhead() {
        return status.why().map(why -> why.place().factorsAhead()).orElse(Map.of());
    }
}
