package org.slipway.model.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.workload.Owner;

/** A site's accounts, users and qualities of service, with their shares, usage and limits. */
public record Accounting(List<Association> associations, List<Qos> qualities, List<Credential> credentials) {
    public static final Accounting NONE = new Accounting(List.of(), List.of());

    /**
     * An account, or a user in one.
     *
     * @param user empty for the account itself
     * @param parent the account above an account; empty at the top
     * @param shares or {@link #PARENTS_SHARES}
     * @param usage decayed core-seconds, those of everyone below included
     * @param partition the only one for which a user's entry holds, or empty
     * @param effective an account's effective usage as of the last recalculation, or {@link #NOT_SEEN}
     * @param spent of each budget's measure, whether or not it has such a limit
     */
    public record Association(
            String account,
            String user,
            String parent,
            long shares,
            double usage,
            long priority,
            List<Limit> limits,
            String partition,
            double effective,
            Map<Limit.Measure, Long> spent) {
        public static final double NOT_SEEN = -1;

        /** It has no shares of its own, and stands where its parent does. */
        public static final long PARENTS_SHARES = -1;

        public Association {
            limits = List.copyOf(limits);
            spent = Map.copyOf(spent);
        }

        public Association(
                String account,
                String user,
                String parent,
                long shares,
                double usage,
                long priority,
                List<Limit> limits) {
            this(account, user, parent, shares, usage, priority, limits, "", NOT_SEEN, Map.of());
        }

        public Association with(long newShares, long newPriority, List<Limit> newLimits) {
            return new Association(
                    account, user, parent, newShares, usage, newPriority, newLimits, partition, effective, spent);
        }

        public Association renamed(String newAccount, String newUser, String newParent) {
            return new Association(
                    newAccount, newUser, newParent, shares, usage, priority, limits, partition, effective, spent);
        }

        public Association unused() {
            return having(0);
        }

        /** With so much usage, and nothing spent of any budget. */
        public Association having(double used) {
            return new Association(
                    account, user, parent, shares, used, priority, limits, partition, NOT_SEEN, Map.of());
        }

        public String describe() {
            return user.isEmpty()
                    ? "account " + account
                    : "user " + user + " in " + account + (partition.isEmpty() ? "" : " for partition " + partition);
        }
    }

    /**
     * A quality of service.
     *
     * @param preempts those whose jobs give way to its own, where preemption is by QOS
     * @param whenPreempted what becomes of its own jobs, if that is not what the policy says
     * @param spent of each budget's measure, whether or not it has such a limit
     */
    public record Qos(
            String name,
            long priority,
            List<Limit> limits,
            List<String> preempts,
            @Nullable Preemption whenPreempted,
            QosOptions options,
            Map<Limit.Measure, Long> spent) {
        public static final Qos UNKNOWN = new Qos("", 0, List.of());

        public Qos {
            limits = List.copyOf(limits);
            preempts = List.copyOf(preempts);
            spent = Map.copyOf(spent);
        }

        public Qos(
                String name,
                long priority,
                List<Limit> limits,
                List<String> preempts,
                @Nullable Preemption whenPreempted) {
            this(name, priority, limits, preempts, whenPreempted, QosOptions.PLAIN, Map.of());
        }

        public Qos(String name, long priority, List<Limit> limits) {
            this(name, priority, limits, List.of(), null);
        }

        public Qos with(long newPriority, List<Limit> newLimits) {
            return new Qos(name, newPriority, newLimits, preempts, whenPreempted, options, spent);
        }

        public Qos with(QosOptions changed) {
            return new Qos(name, priority, limits, preempts, whenPreempted, changed, spent);
        }

        public boolean has(QosOptions.Flag flag) {
            return options.flags().contains(flag);
        }
    }

    public Accounting {
        associations = List.copyOf(associations);
        qualities = List.copyOf(qualities);
        credentials = List.copyOf(credentials);
    }

    public Accounting(List<Association> associations, List<Qos> qualities) {
        this(associations, qualities, List.of());
    }

    public Accounting withEach(UnaryOperator<Association> change) {
        return new Accounting(associations.stream().map(change).toList(), qualities, credentials);
    }

    /** One of Maui's limits, with whose it is, such as {@code user ada}. */
    public record Binding(Throttle throttle, String holder) {}

    /** A credential's own entry, and then the default of its kind. A job with no name of a kind has neither. */
    public List<Credential> credentials(Credential.Kind kind, String name) {
        List<Credential> found = new ArrayList<>();
        for (String wanted : name.isEmpty() ? List.<String>of() : List.of(name, Credential.DEFAULT)) {
            for (Credential one : credentials) {
                if (one.kind() == kind && one.name().equals(wanted)) {
                    found.add(one);
                }
            }
        }
        return found;
    }

    /** Every one of these must pass. */
    public List<Binding> throttles(Owner owner, String partition) {
        List<Binding> bindings = new ArrayList<>();
        for (Credential.Kind kind : Credential.Kind.values()) {
            String name = kind.of(owner, partition);
            Set<Throttle.Kind> defined = EnumSet.noneOf(Throttle.Kind.class);
            for (Credential credential : credentials(kind, name)) {
                for (Throttle throttle : credential.throttles()) {
                    if (defined.add(throttle.kind())) {
                        bindings.add(new Binding(throttle, kind.key() + " " + name));
                    }
                }
            }
        }
        return bindings;
    }

    public boolean anyThrottle(Predicate<Throttle> test) {
        return credentials.stream().flatMap(one -> one.throttles().stream()).anyMatch(test);
    }

    public Optional<Qos> qos(String name) {
        return qualities.stream().filter(qos -> qos.name().equals(name)).findFirst();
    }

    /** One with no limits or flags if the owner's is not listed. */
    public Qos qosOf(Owner owner) {
        return qos(owner.qos()).orElse(Qos.UNKNOWN);
    }

    /** The length of the longest chain of preemption that begins at a QOS. */
    public int preemptionLevel(String name) {
        Set<String> below = Set.of(name);
        int level = -1;
        // Slurm refuses a loop, but a file written by hand can have one.
        for (; !below.isEmpty() && level < qualities.size(); level++) {
            below = below.stream()
                    .flatMap(one -> qos(one).stream())
                    .flatMap(qos -> qos.preempts().stream())
                    .collect(Collectors.toSet());
        }
        return level;
    }

    /** Where the site's own are unknown: equal shares for the accounts and users of some jobs, and a plain QOS for each that they name. */
    public Accounting impliedBy(List<Owner> owners) {
        if (!associations.isEmpty() && !qualities.isEmpty()) {
            return this;
        }
        Set<Association> equal = new LinkedHashSet<>(List.of(oneShare("root", "", "")));
        Set<Qos> plain = new LinkedHashSet<>();
        Comparator<Owner> byName = Comparator.comparing(Owner::account).thenComparing(Owner::user);
        for (Owner owner : owners.stream().sorted(byName).toList()) {
            equal.add(oneShare(owner.account(), "", "root"));
            equal.add(oneShare(owner.account(), owner.user(), owner.user().isEmpty() ? "root" : ""));
            if (!owner.qos().isEmpty()) {
                plain.add(new Qos(owner.qos(), 0, List.of()));
            }
        }
        return new Accounting(
                associations.isEmpty() ? List.copyOf(equal) : associations,
                qualities.isEmpty() ? List.copyOf(plain) : qualities,
                credentials);
    }

    private static Association oneShare(String account, String user, String parent) {
        return new Association(account, user, parent, 1, 0, 0, List.of());
    }
}
