package org.slipway.model.study.maintenance;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * Gives racks their times, one after another in a given order. Each gets the first at which its running jobs have
 * reached their limits, nobody has reserved it, and the constraints hold.
 */
final class Timetable {
    private final Snapshot snapshot;
    private final TimeBase clock;
    private final Work work;
    private final List<AdvanceReservation> booked;
    private final List<Downtime> known;
    private final List<Downtime> placed = new ArrayList<>();

    private Timetable(Snapshot snapshot, Work work) {
        this.snapshot = snapshot;
        this.work = work;
        clock = snapshot.timeBase();
        booked = snapshot.occurrences().stream()
                .filter(one -> !one.maintenance())
                .toList();
        known = Downtime.known(snapshot);
    }

    /**
     * In order of time. Racks that start together are one downtime.
     *
     * @throws BadInputException naming the constraint that cannot be met
     */
    static List<Downtime> of(Snapshot snapshot, Work work, List<Rack> order, long from) {
        Timetable table = new Timetable(snapshot, work);
        order.forEach(table::checkShare);
        order.forEach(rack -> table.place(rack, from));
        Map<Long, NodeSet> byStart = new TreeMap<>();
        table.placed.forEach(one -> byStart.merge(one.start(), one.nodes(), NodeSet::union));
        List<Downtime> steps = byStart.entrySet().stream()
                .map(step -> new Downtime(step.getValue(), step.getKey(), step.getKey() + work.length()))
                .toList();
        long finish = steps.get(steps.size() - 1).end();
        if (finish > work.latest(snapshot)) {
            throw table.late("in " + Phrases.count(steps.size(), "step") + " of " + Durations.brief(work.length())
                    + " it would end on " + table.clock.brief(finish)
                    + ". Allow more racks at a time, more hours, or a smaller share up");
        }
        return steps;
    }

    private void checkShare(Rack rack) {
        List<Downtime> lasting = known.stream()
                .filter(one -> one.start() <= snapshot.now() && one.end() >= Times.FOREVER)
                .toList();
        Downtime alone = new Downtime(rack.nodes(), snapshot.now(), snapshot.now() + 1);
        ShareUp.least(snapshot.cluster(), alone, lasting)
                .filter(left -> left.percent() < work.keptUp())
                .ifPresent(left -> {
                    throw new BadInputException(
                            work.keptUp() + "% of partition " + left.partition() + " cannot be kept up: with only rack "
                                    + rack.name() + " down, " + left.up() + " of its "
                                    + snapshot.describeNodes(left.of()) + " (" + left.percent()
                                    + "%) are in service. Ask for less, or use smaller racks");
                });
    }

    private void place(Rack rack, long from) {
        long empty = rack.emptyAt(snapshot);
        rack.lastJob(snapshot)
                .filter(job -> empty + work.length() > work.latest(snapshot))
                .ifPresent(job -> {
                    String until = empty - snapshot.now() > Times.YEAR / 2
                            ? "has no end in sight"
                            : "may run until " + clock.brief(empty);
                    throw late("job " + job.id() + " on " + rack.name() + " " + until
                            + ". Cancel it, shorten its limit, or leave its nodes out");
                });
        long ready = empty > from ? Work.rounded(clock, empty) : from;
        List<AdvanceReservation> here = booked.stream()
                .filter(one -> one.nodes().intersects(rack.nodes()))
                .toList();
        // Only the end of something can make room.
        Stream<Long> ends = Stream.concat(
                Stream.concat(placed.stream(), known.stream()).map(Downtime::end),
                here.stream().map(AdvanceReservation::end));
        Iterator<Long> times = Stream.concat(
                        Stream.of(ready), ends.filter(end -> end > ready && end < snapshot.now() + Times.YEAR))
                .distinct()
                .sorted()
                .iterator();
        String obstacle = "";
        while (times.hasNext()) {
            long start = allowedFrom(times.next());
            if (start + work.length() > work.latest(snapshot) && !obstacle.isEmpty()) {
                break;
            }
            Downtime wanted = new Downtime(rack.nodes(), start, start + work.length());
            if (!crewIsFree(wanted)) {
                continue;
            }
            Optional<String> found = obstacle(wanted, here);
            if (found.isEmpty()) {
                placed.add(wanted);
                return;
            }
            obstacle = found.get();
        }
        throw late("there is no time for rack " + rack.name() + ", since " + obstacle);
    }

    private long allowedFrom(long time) {
        return work.hours()
                .firstStart(clock, time, work.length())
                .orElseThrow(() -> new BadInputException(
                        "an outage of " + Durations.brief(work.length()) + " does not fit within the allowed hours, "
                                + work.hours().describe()));
    }

    private boolean crewIsFree(Downtime wanted) {
        List<Downtime> beside = placed.stream().filter(wanted::overlaps).toList();
        return wanted.peaks(beside)
                .allMatch(
                        time -> beside.stream().filter(one -> one.covers(time)).count() < work.atOnce());
    }

    private Optional<String> obstacle(Downtime wanted, List<AdvanceReservation> here) {
        List<Downtime> beside = Stream.concat(placed.stream(), known.stream())
                .filter(wanted::overlaps)
                .toList();
        return here.stream()
                .filter(one -> one.overlaps(wanted.start(), wanted.end()))
                .map(one -> "reservation " + one.name() + " holds some of its nodes")
                .findFirst()
                .or(() -> ShareUp.least(snapshot.cluster(), wanted, beside)
                        .filter(left -> left.percent() < work.keptUp())
                        .map(left -> "only " + left.describe() + " would be up, and not " + work.keptUp() + "%"));
    }

    private BadInputException late(String cause) {
        return new BadInputException(
                "the maintenance cannot be done by " + clock.brief(work.latest(snapshot)) + ": " + cause);
    }
}
