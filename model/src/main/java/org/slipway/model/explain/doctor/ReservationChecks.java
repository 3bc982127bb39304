package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Findings about jobs that an advance reservation is in the way of. */
record ReservationChecks(Run run, Plan plan, Words words) implements Checks {
    /** A job only just misses a window if it would fit with this share of its limit. */
    private static final double NEARLY = 0.8;

    Optional<Finding> nearMisses() {
        return run.reservationsAt(plan.at()).stream()
                .filter(one -> one.maintenance() && one.start() > plan.at())
                .min(Comparator.comparingLong(AdvanceReservation::start))
                .flatMap(this::nearMisses);
    }

    private Optional<Finding> nearMisses(AdvanceReservation window) {
        Map<Integer, Long> shorter = new LinkedHashMap<>();
        for (Plan.Entry entry : plan.waiting()) {
            Job job = job(entry.job());
            long limit = Times.ceiling((long) (NEARLY * job.shortestLimit()), Times.MINUTE);
            if (entry.reason().wantsNodes()
                    && (entry.slots().isEmpty() || entry.start() >= window.end())
                    && plan.at() + limit <= window.start()
                    && listed(entry.job())
                    && mayUse(entry.job(), window.nodes())) {
                shorter.put(entry.job(), limit);
            }
        }
        Map<Integer, Long> starts = shorter.isEmpty() ? Map.of() : ShorterLimitProbe.starts(run, plan.at(), shorter);

        shorter.replaceAll((job, limit) -> {
            long room = Times.floor(window.start() - starts.getOrDefault(job, window.start()), Times.MINUTE);
            return room >= limit && room < job(job).shortestLimit() ? room : 0;
        });
        shorter.values().removeIf(limit -> limit == 0);
        List<Integer> jobs = List.copyOf(shorter.keySet());
        return shorter.entrySet().stream().findFirst().map(first -> {
            Job job = job(first.getKey());
            String evidence = Phrases.capitalised(words.jobs(jobs)) + " cannot end before " + window.name()
                    + " begins at " + time(window.start())
                    + ", but would with at most a fifth off the limit. Job " + job.id() + " asks for "
                    + Durations.brief(job.shortestLimit()) + ", and there is room for "
                    + Durations.brief(first.getValue()) + ".";
            String advice = "Ask whether job " + job.id() + " can do with less"
                    + (words.ofPbs() ? "; qalter -l walltime sets it." : ", or has a --time-min to give.");
            Edit cut = new JobEdit.SetLimit(job.id(), first.getValue());
            return new Finding(Kind.NEAR_MISS, evidence, jobs, NodeSet.EMPTY, advice, List.of(cut));
        });
    }

    /** Slurm does not hold a start that waits for running jobs against the reservations again. */
    Stream<Finding> brokenPromises() {
        Map<AdvanceReservation, Map<Integer, Plan.Slot>> crossing = new LinkedHashMap<>();
        List<Plan.Slot> promises = plan.promises().toList();
        for (AdvanceReservation reservation : run.reservationsAt(plan.at())) {
            promises.stream()
                    .filter(slot -> reservation.overlaps(slot.start(), slot.end())
                            && slot.nodes().intersects(reservation.nodes()))
                    .forEach(slot -> crossing.computeIfAbsent(reservation, key -> new LinkedHashMap<>())
                            .putIfAbsent(slot.job(), slot));
        }
        if (crossing.isEmpty()) {
            return Stream.of();
        }
        Setup setup = run.replay(plan.at()).state().setup;
        crossing.forEach((reservation, slots) -> slots.values()
                .removeIf(slot -> setup.requests(slot.job()).stream()
                        .anyMatch(request -> !request.barredBy(reservation, slot.start(), slot.end()))));
        crossing.values().removeIf(Map::isEmpty);
        return crossing.entrySet().stream()
                .map(one ->
                        brokenPromises(one.getKey(), List.copyOf(one.getValue().values())));
    }

    private Finding brokenPromises(AdvanceReservation reservation, List<Plan.Slot> slots) {
        Plan.Slot first = slots.get(0);
        List<Integer> jobs = slots.stream().map(Plan.Slot::job).toList();
        NodeSet nodes = NodeSet.unionOf(slots.stream().map(Plan.Slot::nodes)).intersection(reservation.nodes());
        String evidence = "Job " + words.id(first.job()) + " is promised " + time(first.start()) + " to "
                + time(first.end())
                + ", but reservation " + reservation.name() + " has "
                + words.nodes(first.nodes().intersection(nodes)) + " from "
                + time(reservation.start()) + " to " + time(reservation.end()) + ". The two overlap by "
                + Durations.brief(
                        Math.min(first.end(), reservation.end()) - Math.max(first.start(), reservation.start()))
                + ", so that promise cannot be kept."
                + (jobs.size() > 1 ? " The same befalls " + words.jobs(jobs.subList(1, jobs.size())) + "." : "");
        List<Edit> remedy = new ArrayList<>();
        for (Plan.Slot slot : slots) {
            long room = Times.floor(reservation.start() - slot.start(), Times.MINUTE);
            if (listed(slot.job()) && room >= NEARLY * job(slot.job()).shortestLimit()) {
                remedy.add(new JobEdit.SetLimit(words.id(slot.job()), room));
            }
        }
        String advice = "Do not quote that start to the owner; 'simulate' gives one that can be kept."
                + (remedy.isEmpty() ? "" : " Or ask whether a slightly shorter limit will do.");
        return new Finding(Kind.PROMISE_INTO_RESERVATION, evidence, jobs, nodes, advice, remedy);
    }
}
