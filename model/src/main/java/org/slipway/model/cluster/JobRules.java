package org.slipway.model.cluster;

import org.slipway.model.time.Times;

/**
 * What the site makes of a new job in a partition, whatever the job asks. Jobs that are listed show it already.
 *
 * @param exclusive whether every job has its nodes whole
 * @param oneTaskPerCore whether tasks leave a core's other threads unused, unless the job says otherwise
 * @param bindsGpus whether cores must be on the sockets of the GPUs, unless the job says otherwise
 * @param requeues whether a job may be started again, unless it says otherwise
 * @param switchWait the longest that a job may wait for few switches, in seconds
 */
public record JobRules(
        boolean exclusive,
        boolean oneTaskPerCore,
        boolean bindsGpus,
        boolean requeues,
        long switchWait,
        Labels labels) {
    public static final JobRules USUAL = new JobRules(false, false, false, true, 5 * Times.MINUTE, Labels.NONE);

    /** What a job's label is made of. */
    public enum LabelSource {
        NONE,
        USER,
        ACCOUNT,
        GROUP,
        /** Any word that the job gives. */
        GIVEN
    }

    /**
     * Which jobs keep other labels off their nodes.
     *
     * @param enforced whether a job has a label without asking for one
     * @param alwaysApart whether every job that has a label does, and not only one that asks
     */
    public record Labels(LabelSource source, boolean enforced, boolean alwaysApart) {
        public static final Labels NONE = new Labels(LabelSource.NONE, false, false);
    }
}
