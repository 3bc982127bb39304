package org.slipway.model.sched;

/**
 * Whether promises hold licences as well as nodes.
 *
 * @param looksAhead whether a job that lacks licences now is still searched for
 * @param margin the seconds for which they must stay free beyond the job's limit
 */
public record LicencePlanning(boolean planned, boolean looksAhead, long margin) {
    public static final LicencePlanning OFF = new LicencePlanning(false, false, 0);
    public static final LicencePlanning ON = new LicencePlanning(true, true, 0);
}
