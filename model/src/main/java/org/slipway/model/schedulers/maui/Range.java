package org.slipway.model.schedulers.maui;

/** A span of time with the cores that are on offer in it: free ones on a node, or those on which a job could start. */
record Range(long start, long end, int cores) {
    /** Of starts: a hole that is just as long as the job. */
    boolean instant() {
        return start == end;
    }

    Range times(int nodes) {
        return new Range(start, end, cores * nodes);
    }
}
