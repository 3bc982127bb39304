package org.slipway.model.sched;

import java.util.List;

/** Gives a pass the jobs of a stage, each by {@link Pass#consider}. */
public interface QueueWalk {
    QueueWalk WHOLE_QUEUE = pass -> pass.state().queue().forEach(pass::consider);

    /** The same, but only as far as any job can still start or someone is listening. */
    QueueWalk IN_ORDER = pass -> {
        List<QueueEntry> queue = pass.state().queue();
        for (int place = 0; place < queue.size() && pass.goesOnTo(place); place++) {
            place = pass.nextTurn(place);
            pass.consider(queue.get(place));
        }
    };

    void walk(Pass pass);
}
