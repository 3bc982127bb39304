package org.slipway.model.sched.placement;

/** The nodes that must boot before a job can run on them: those that are switched off, and those that are to reboot. */
public record Unready(NodeMask asleep, NodeMask rebooting) {}
