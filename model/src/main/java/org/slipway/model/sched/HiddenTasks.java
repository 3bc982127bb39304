package org.slipway.model.sched;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.RunningTask;

/** Lets a search look past some running tasks, as if they were gone. */
public final class HiddenTasks {
    private final Availability availability;
    private final List<RunningTask> running;
    private final Set<Long> hidden = new HashSet<>();

    /** The list is the state's own, in order of start. */
    HiddenTasks(Availability availability, List<RunningTask> running) {
        this.availability = availability;
        this.running = running;
    }

    /** Looks at the availability without some tasks, and then puts it back as it was. One look may be inside another. */
    public <T> T without(List<RunningTask> tasks, Supplier<T> look) {
        List<RunningTask> absent =
                tasks.stream().filter(task -> hidden.add(task.order())).toList();
        availability.lookPast(true);
        absent.forEach(task -> availability.release(task.booking()));
        T seen = look.get();
        // A search may depend on the order of equal ends, so all tasks with such an end are put back in order.
        Set<Long> ends = absent.stream().map(task -> task.booking().end()).collect(Collectors.toSet());
        List<RunningTask> again = running.stream()
                .filter(task -> ends.contains(task.booking().end()))
                .toList();
        shown(again).forEach(availability::release);
        absent.forEach(task -> hidden.remove(task.order()));
        shown(again).forEach(availability::occupy);
        availability.lookPast(false);
        return seen;
    }

    private Stream<Booking> shown(List<RunningTask> tasks) {
        return tasks.stream().filter(task -> !hidden.contains(task.order())).map(RunningTask::booking);
    }
}
