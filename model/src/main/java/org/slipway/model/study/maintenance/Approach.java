package org.slipway.model.study.maintenance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * One way to do some maintenance, as ordinary edits.
 *
 * @param steps when which nodes are down, in order of time
 * @param leastUp of any partition that it touches, at any moment
 * @param breaks the constraints that it does not keep
 */
public record Approach(
        String name, List<Edit> edits, List<Downtime> steps, Optional<ShareUp> leastUp, List<String> breaks) {
    /** With a maintenance reservation for each step. */
    static Approach reserving(String name, List<Downtime> steps, Snapshot snapshot, Work work) {
        Set<String> taken =
                snapshot.reservations().stream().map(AdvanceReservation::name).collect(Collectors.toSet());
        List<String> names = Stream.iterate(1, number -> number + 1)
                .map(number -> "maint-" + number)
                .filter(one -> !taken.contains(one))
                .limit(steps.size())
                .toList();
        List<Edit> edits = new ArrayList<>();
        for (Downtime step : steps) {
            edits.add(new ReservationEdit.Reserve(
                    names.get(edits.size()),
                    step.start(),
                    step.end(),
                    snapshot.cluster().hostRanges(step.nodes()),
                    true));
        }
        return checked(name, edits, steps, snapshot, work);
    }

    /** Every node is drained at once, and goes down when its jobs have ended. */
    static Approach rebooting(Scenario site, Work work) {
        Snapshot snapshot = site.edited();
        // Nodes that are out of service are left so: a reboot would resume them.
        NodeSet working = work.nodes().intersection(snapshot.cluster().up());
        Edit reboot = new NodeEdit.Reboot(snapshot.cluster().hostRanges(working), work.length());
        List<Outage> outages = site.with(reboot).edited().outages();
        List<Downtime> steps = outages.subList(snapshot.outages().size(), outages.size()).stream()
                .map(outage -> new Downtime(outage.nodes(), outage.end() - work.length(), outage.end()))
                .toList();
        return checked("Reboot ASAP", List.of(reboot), steps, snapshot, work);
    }

    private static Approach checked(String name, List<Edit> edits, List<Downtime> steps, Snapshot snapshot, Work work) {
        List<Downtime> all =
                Stream.concat(steps.stream(), Downtime.known(snapshot).stream()).toList();
        Optional<ShareUp> least = steps.stream()
                .flatMap(step ->
                        ShareUp.least(
                                snapshot.cluster(),
                                step,
                                all.stream().filter(step::overlaps).toList())
                                .stream())
                .min(Comparator.comparingDouble(ShareUp::share));
        List<String> breaks = new ArrayList<>();
        if (steps.stream().anyMatch(step -> racksDown(work, step.start(), steps) > work.atOnce())) {
            breaks.add("the racks at a time");
        }
        if (work.full() && steps.size() > 1) {
            breaks.add("the need to be down together");
        }
        if (!steps.stream().allMatch(step -> work.hours().allows(snapshot.timeBase(), step.start(), step.end()))) {
            breaks.add("the hours");
        }
        if (least.filter(left -> left.percent() < work.keptUp()).isPresent()) {
            breaks.add("the share up");
        }
        if (work.from() != Times.NONE && steps.get(0).start() < work.from()) {
            breaks.add("the earliest start");
        }
        if (steps.get(steps.size() - 1).end() > work.latest(snapshot)) {
            breaks.add("the deadline");
        }
        snapshot.occurrences().stream()
                .filter(one -> !one.maintenance() && steps.stream().anyMatch(step -> meets(one, step)))
                .map(one -> "reservation " + one.name())
                .distinct()
                .forEach(breaks::add);
        return new Approach(name, edits, steps, least, breaks);
    }

    private static boolean meets(AdvanceReservation reservation, Downtime step) {
        return reservation.overlaps(step.start(), step.end())
                && reservation.nodes().intersects(step.nodes());
    }

    private static long racksDown(Work work, long time, List<Downtime> steps) {
        NodeSet down = Downtime.downAt(time, steps);
        return work.racks().stream()
                .filter(rack -> rack.nodes().intersects(down))
                .count();
    }

    public long start() {
        return steps.get(0).start();
    }

    public long finish() {
        return steps.get(steps.size() - 1).end();
    }

    /** Nodes that are out of service anyway cost nothing. */
    public double nodeHoursDown(Cluster cluster) {
        return steps.stream()
                        .mapToDouble(step ->
                                (double) step.nodes().intersection(cluster.up()).size() * (step.end() - step.start()))
                        .sum()
                / Times.HOUR;
    }
}
