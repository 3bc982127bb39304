package org.slipway.model.workload;

/**
 * With whom a job will share.
 *
 * @param ownUser whether its nodes serve no other user meanwhile
 * @param label its nodes serve only jobs with the same; empty for those that have none
 * @param sharesCores whether it will share its cores, where its partition allows that
 */
public record Company(boolean ownUser, String label, boolean sharesCores) {
    public static final Company ANY = new Company(false, "", false);
}
