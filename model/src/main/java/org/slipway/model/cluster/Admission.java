package org.slipway.model.cluster;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Which jobs a partition starts.
 *
 * @param refusals what the scheduler was seen to refuse on grounds that a capture does not otherwise show
 */
public record Admission(
        Guests accounts, Guests qualities, List<Refusal> refusals, int minNodes, boolean needsReservation) {
    public static final Admission OPEN = new Admission(Guests.ALL, Guests.ALL, List.of(), 0, false);

    /** Where any names are allowed, all others are denied and the second list plays no part. */
    public record Guests(List<String> allowed, List<String> denied) {
        public static final Guests ALL = new Guests(List.of(), List.of());

        public Guests {
            allowed = List.copyOf(allowed);
            denied = List.copyOf(denied);
        }

        /** Whether it admits one who goes by any of some names. */
        public boolean admit(List<String> names) {
            return allowed.isEmpty() ? Collections.disjoint(denied, names) : !Collections.disjoint(allowed, names);
        }
    }

    /** Why a user's jobs are refused. */
    public enum Ground {
        /** The user is in none of the partition's groups. */
        GROUP,
        /** The user may no longer use the account. */
        ACCOUNT,
        /** The user may no longer use the QOS. */
        QOS
    }

    /** The {@code name} is that of the account or the QOS. */
    public record Refusal(Ground ground, String user, String name) {}

    public Admission {
        refusals = List.copyOf(refusals);
    }

    public Admission renamed(UnaryOperator<String> account, UnaryOperator<String> user) {
        Guests hidden = new Guests(
                accounts.allowed().stream().map(account).toList(),
                accounts.denied().stream().map(account).toList());
        List<Refusal> others = refusals.stream()
                .map(one -> new Refusal(
                        one.ground(),
                        user.apply(one.user()),
                        one.ground() == Ground.ACCOUNT ? account.apply(one.name()) : one.name()))
                .toList();
        return new Admission(hidden, qualities, others, minNodes, needsReservation);
    }
}
