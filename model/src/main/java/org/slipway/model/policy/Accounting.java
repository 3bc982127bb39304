package org.slipway.model.policy;

import java.util.List;
import java.util.Optional;

/** A site's accounts, users and qualities of service, with their shares, usage and limits. */
public record Accounting(List<Association> associations, List<Qos> qualities) {
    public static final Accounting NONE = new Accounting(List.of(), List.of());

    /**
     * An account, or a user in one.
     *
     * @param user empty for the account itself
     * @param parent the account above an account; empty at the top
     * @param shares or {@link #PARENTS_SHARES}
     * @param usage decayed core-seconds, those of everyone below included
     */
    public record Association(
            String account, String user, String parent, long shares, double usage, long priority, List<Limit> limits) {
        /** It has no shares of its own, and stands where its parent does. */
        public static final long PARENTS_SHARES = -1;

        public Association {
            limits = List.copyOf(limits);
        }
    }

    /** A quality of service. */
    public record Qos(String name, long priority, List<Limit> limits) {
        public Qos {
            limits = List.copyOf(limits);
        }
    }

    public Accounting {
        associations = List.copyOf(associations);
        qualities = List.copyOf(qualities);
    }

    public Optional<Qos> qos(String name) {
        return qualities.stream().filter(qos -> qos.name().equals(name)).findFirst();
    }
}
