package org.slipway.model.sched;

/** What a scheduler remembers of a job from pass to pass, beyond what the toolkit does. It is a value, and checkpoints hold it. */
public interface JobNote {}
