package org.slipway.model.sim;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.queue.JobLinks;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.fault.Faults;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;

/** The jobs and the scheduler of one period, whatever nodes are out. A job keeps its number to the end of the run. */
final class Phase {
    final List<Edit> edits;
    final Snapshot snapshot;
    final Tasks tasks;
    final Scheduler scheduler;

    /** Jobs that are not running in the snapshot, in order of submission. */
    final int[] arrivals;

    /** Those that an edit has taken away by now. */
    final BitSet cancelled = new BitSet();

    /** Whether any job's owner cancels it. */
    final boolean anyCancels;

    private final JobLinks links;
    private final long percentUsed;
    private final long overrun;

    /** Begin times, cancellations, and the edges of advance reservations and of faults. */
    private final NavigableSet<Long> calendar = new TreeSet<>();

    private final Map<List<Outage>, Setup> setups = new ConcurrentHashMap<>();

    Phase(Period period, @Nullable Phase before, Function<Scenario, Scheduler> schedulers) {
        edits = period.edits();
        snapshot = period.snapshot();
        List<Job> jobs = before == null ? new ArrayList<>(snapshot.jobs()) : carried(before, period.from());
        if (before == null) {
            List<Job> load = ContinuingLoad.arrivals(period.scenario().base(), snapshot.policy());
            if (!load.isEmpty()) {
                load.stream().map(period.scenario().arriving()).forEach(jobs::add);
            }
        }
        tasks = new Tasks(jobs);
        links = new JobLinks(tasks.jobs(), period.scenario().base().jobs());
        Scheduler sound = schedulers.apply(period.scenario());
        scheduler = snapshot.faults().isEmpty() ? sound : Faults.wrap(sound);
        percentUsed = snapshot.policy().get(Settings.USAGE);
        overrun = snapshot.policy().get(Settings.OVERRUN);
        arrivals = inOrderOfSubmission(jobs);
        boolean cancels = false;
        for (Job job : jobs) {
            if (job.cancelledAt() != Times.FOREVER) {
                cancels = true;
                calendar.add(job.cancelledAt());
            }
            if (job.gates().begin() != Times.NONE) {
                calendar.add(job.gates().begin());
            }
            Locality locality = job.request().locality();
            if (locality.switches() > 0 && locality.switchesUntil() < Times.FOREVER) {
                calendar.add(locality.switchesUntil());
            }
        }
        anyCancels = cancels;
        snapshot.occurrences().forEach(one -> calendar.addAll(List.of(one.created(), one.start(), one.end())));
        for (Fault fault : snapshot.faults()) {
            if (fault instanceof Fault.StuckNodes stuck) {
                calendar.addAll(List.of(stuck.start(), stuck.end()));
            }
        }
    }

    /** Edits keep the order of the jobs, and add new ones at the end. Whether one was running is the first snapshot's to say. */
    private List<Job> carried(Phase before, long time) {
        Set<String> listed = before.snapshot.jobs().stream().map(Job::id).collect(Collectors.toSet());
        List<Job> edited = snapshot.jobs();
        List<Job> jobs = new ArrayList<>(before.tasks.jobs());
        cancelled.or(before.cancelled);
        int next = 0;
        for (int job = 0; job < jobs.size(); job++) {
            Job old = jobs.get(job);
            if (next < edited.size() && edited.get(next).id().equals(old.id())) {
                jobs.set(job, edited.get(next++).withRunning(old.running()).submittedAt(old.submit()));
            } else if (listed.contains(old.id())) {
                cancelled.set(job);
            }
        }
        edited.subList(next, edited.size()).forEach(job -> jobs.add(job.submittedAt(Math.max(time, job.submit()))));
        return jobs;
    }

    /** With the outages that are in force at a time. */
    Setup setupAt(long time, boolean onCounts) {
        return setups.computeIfAbsent(
                snapshot.outages().stream()
                        .filter(outage -> outage.covers(time))
                        .toList(),
                inForce -> {
                    Cluster cluster = snapshot.cluster();
                    for (Outage outage : inForce) {
                        cluster = outage.applyTo(cluster);
                    }
                    return new Setup(snapshot.withCluster(cluster), tasks, links, scheduler, onCounts);
                });
    }

    /**
     * When a task that is running now really ends, which a pass never knows. Only a limit can be overrun, and not the end
     * of a reservation. One that has outlived its share of its limit uses that share of the rest.
     */
    long endOf(RunningTask task, long now) {
        Job job = tasks.job(task.job());
        long start = task.booking().start() + task.tenure().paused();
        long limitEnd = task.booking().end();
        long runTime =
                percentUsed > 0 ? job.limit() * percentUsed / 100 : job.runTime(task.task() - tasks.first(task.job()));
        long latest =
                limitEnd + (limitEnd - start == job.limit() && !task.tenure().underNotice() ? overrun(task) : 0);
        long end = runTime == Times.NONE ? limitEnd : Math.min(start + Math.max(1, runTime), latest);
        long byItself = end > now ? end : now + Math.max(1, (limitEnd - now) * percentUsed / 100);
        return Math.min(byItself, Math.max(now + 1, job.cancelledAt()));
    }

    /** For how long past its limit a task is left running. */
    long overrun(RunningTask task) {
        return task.partition().yielding().overrunOr(overrun);
    }

    long nextInCalendar(long after) {
        return calendar.isEmpty() ? Times.FOREVER : requireNonNullElse(calendar.higher(after), Times.FOREVER);
    }

    private static int[] inOrderOfSubmission(List<Job> jobs) {
        int[] listed = new int[jobs.size()];
        int count = 0;
        boolean inOrder = true;
        for (int job = 0; job < jobs.size(); job++) {
            if (jobs.get(job).running() == null) {
                inOrder &= count == 0
                        || jobs.get(listed[count - 1]).submit() <= jobs.get(job).submit();
                listed[count++] = job;
            }
        }
        if (inOrder) {
            return Arrays.copyOf(listed, count);
        }
        return IntStream.of(listed)
                .limit(count)
                .boxed()
                .sorted(Comparator.comparingLong(job -> jobs.get(job).submit()))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
