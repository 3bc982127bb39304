package org.slipway.model.sched;

import java.util.List;

/** Says which waiting jobs gain no priority by age for the present. */
public interface Ageing {
    /** By their numbers, each once. It holds until the next event. */
    List<Integer> paused(SchedulerState state);
}
