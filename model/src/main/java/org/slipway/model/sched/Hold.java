package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;

/**
 * Nodes that are kept from now on for a job that cannot take them yet.
 *
 * @param until when it should be able to
 * @param jobs those that it waits for
 */
public record Hold(Booking booking, Reason reason, long until, List<Integer> jobs) {
    public Booking expected() {
        return booking.from(until).until(until + booking.end() - booking.start());
    }

    /** For a job that lacks devices on its nodes: it waits for their jobs, in order of end, until it fits. */
    static Hold forDevices(QueueEntry entry, Booking booking, SchedulerState state) {
        List<Resource> devices = new ArrayList<>(state.setup.context.hardware().gpuParts());
        devices.add(Resource.GPUS);
        List<RunningTask> there = state.running().stream()
                .filter(task -> task.booking()
                        .allocation()
                        .nodes()
                        .intersects(booking.allocation().nodes()))
                .filter(task -> devices.stream().anyMatch(kind -> task.booking().total(kind) > 0))
                .sorted(Comparator.comparingLong(task -> task.booking().end()))
                .toList();
        int gone = 0;
        while (gone < there.size()
                && state.hidden.without(
                        there.subList(0, gone), () -> state.availability.startNow(entry.request) == null)) {
            gone++;
        }
        return behind(there.subList(0, gone), booking, Reason.DEVICES_HELD);
    }

    static Hold behind(List<RunningTask> awaited, Booking booking, Reason reason) {
        long until = awaited.stream().mapToLong(task -> task.booking().end()).reduce(booking.start(), Math::max);
        return new Hold(
                booking,
                reason,
                until,
                awaited.stream().map(RunningTask::job).distinct().toList());
    }
}
