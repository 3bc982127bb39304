package org.slipway.model.sim;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.queue.JobLinks;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.fault.Faults;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The jobs and the scheduler of a scenario, whatever nodes are out. */
final class Phase {
    final Snapshot snapshot;
    final Tasks tasks;
    final Scheduler scheduler;
    final RunTimes runTimes;

    /** Jobs that are not running in the snapshot, in order of submission. */
    final int[] arrivals;

    private final JobLinks links;

    /** Begin times, and the edges of advance reservations and of faults. */
    private final NavigableSet<Long> calendar = new TreeSet<>();

    private final Map<List<Outage>, Setup> setups = new ConcurrentHashMap<>();

    Phase(Scenario scenario, List<Job> jobs, Function<Scenario, Scheduler> schedulers) {
        snapshot = scenario.edited();
        tasks = new Tasks(Collections.unmodifiableList(jobs));
        links = new JobLinks(jobs);
        Scheduler sound = schedulers.apply(scenario);
        scheduler = snapshot.faults().isEmpty() ? sound : Faults.wrap(sound);
        runTimes = new RunTimes(snapshot.policy());
        arrivals = inOrderOfSubmission(jobs);
        for (Job job : jobs) {
            if (job.gates().begin() != Times.NONE) {
                calendar.add(job.gates().begin());
            }
        }
        snapshot.occurrences().forEach(one -> calendar.addAll(List.of(one.created(), one.start(), one.end())));
        for (Fault fault : snapshot.faults()) {
            if (fault instanceof Fault.StuckNodes stuck) {
                calendar.addAll(List.of(stuck.start(), stuck.end()));
            }
        }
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
