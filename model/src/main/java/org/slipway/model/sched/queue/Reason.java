package org.slipway.model.sched.queue;

import java.util.Locale;

/** What a pass did with a waiting job. */
public enum Reason {
    STARTS("Starts now", "It fits now, and no job ahead of it is waiting for the same nodes."),
    BACKFILLS("Backfilled now", "It starts ahead of a waiting job, in a hole that delays no promise."),
    PROMISED("Promised", "Its nodes are reserved, and no job behind it may delay it."),
    PREEMPTING("Preempting", "It has preempted other jobs, and starts once they have run out their time of grace."),
    DEVICES_HELD(
            "Waits for a divided GPU",
            "Its nodes are kept for it from now, but a GPU cannot be given out whole and in parts at once."),
    NO_SUSPENSION(
            "Cannot suspend",
            "Its nodes are kept for it from now, but the jobs that it would suspend have them whole, and must end first."),
    OTHER_PARTS(
            "Waits for its other parts",
            "The parts of a heterogeneous job start together, and only in a backfill pass."),
    BLOCKED("Next in line", "It does not fit yet, and without backfill nothing passes it."),
    BEHIND("Behind a blocked job", "A job ahead of it is waiting for the same nodes, and backfill is off."),
    DEPTH("Beyond the depth", "It does not fit now, and the reservation depth is used up by jobs ahead of it."),
    TOO_LOW(
            "Too low for a promise",
            "It does not fit now, and is too young or too low in priority to have nodes kept for it."),
    NO_RESERVE("No nodes kept", "It does not fit now, and its QOS has NoReserve, so nothing is kept for it."),
    BEYOND_WINDOW("Beyond the window", "No start was found within the backfill window, so nothing is kept for it."),
    NO_SLOT("No slot found", "No start was found for it between the promises and the advance reservations."),
    NOT_TESTED("Not tested", "The pass reached its limit of jobs tested, of time or of time slices before this job."),
    REFUSED("Start refused", "The scheduler starts it on nodes that it believes to be free, and they are not."),
    DEFERRED("Deferred", "Its start was refused, so it is set aside for a while."),
    HELD("Held", "It is held, and is not considered until it is released."),
    DEPENDENCY("Dependency", "It waits for other jobs to start or end."),
    BEGIN_TIME("Begin time", "It asked not to start before a later time."),
    DEADLINE("Past its deadline", "It can no longer end by its deadline, so it is given up."),
    LICENCES("Licences", "The licences that it needs are not free."),
    QOS_LIMIT("QOS limit", "Starting it would break a limit of its QOS or its partition's, so nothing is kept for it."),
    ASSOCIATION_LIMIT(
            "Association limit", "Starting it would break a limit of its user or account, so nothing is kept for it."),
    THROTTLED(
            "Throttled",
            "It would break a limit of its user, group, account, QOS or class, so nothing is kept for it."),
    THROTTLE("Array throttle", "Its array already runs as many tasks as it may."),
    RESERVATION("Reservation", "The advance reservation that it names has not begun, is over or does not exist."),
    PARTITION_DOWN("Partition down", "Its partition starts no jobs, or does not exist."),
    NOT_ALLOWED("Not allowed", "Its partition does not admit its account, QOS or group."),
    PARTITION_LIMIT("Over partition limit", "Its time limit is longer than its partition allows."),
    NODES_DOWN("Nodes unavailable", "It would fit only with nodes that are drained or down."),
    NEVER_FITS("Never fits", "Even with every node empty, its partition cannot give it what it asks for.");

    private final String label;
    private final String sentence;

    Reason(String label, String sentence) {
        this.label = label;
        this.sentence = sentence;
    }

    /** As scripts see it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }

    public String sentence() {
        return sentence;
    }

    /** Whether nothing but nodes keeps the job waiting. */
    public boolean wantsNodes() {
        return compareTo(PROMISED) >= 0 && compareTo(NOT_TESTED) <= 0;
    }

    /** Whether the scheduler shows its start as now, pass after pass, until other jobs have ended. */
    public boolean stalls() {
        return this == DEVICES_HELD || this == NO_SUSPENSION;
    }
}
