package org.slipway.model.scenario;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Accounting.Qos;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** A change to a QOS, an account or a user, as {@code sacctmgr modify} makes it. */
public sealed interface AccountEdit extends Edit {
    Holder holder();

    /** What a name is of. */
    enum Kind {
        QOS,
        ACCOUNT,
        USER
    }

    /** Whose entry it is. Unless they are empty, {@code account} narrows a user to one account, and {@code cluster} a command to one cluster. */
    record Holder(Kind kind, String name, String account, String cluster) {
        boolean is(Association one) {
            return kind == Kind.ACCOUNT
                    ? one.user().isEmpty() && one.account().equals(name)
                    : kind == Kind.USER
                            && one.user().equals(name)
                            && (account.isEmpty() || one.account().equals(account));
        }

        boolean is(Qos qos) {
            return kind == Kind.QOS && qos.name().equals(name);
        }

        Snapshot change(Snapshot snapshot, UnaryOperator<Association> ofAssociation, UnaryOperator<Qos> ofQos) {
            List<Owner> owners =
                    snapshot.jobs().stream().map(Job::owner).distinct().toList();
            Accounting known = snapshot.accounting().impliedBy(owners);
            if (known.associations().stream().noneMatch(this::is)
                    && known.qualities().stream().noneMatch(this::is)) {
                throw new BadInputException(describe() + " is not in the snapshot");
            }
            Accounting changed = kind == Kind.QOS
                    ? snapshot.accounting()
                    : known.withEach(one -> is(one) ? ofAssociation.apply(one) : one);
            List<Qos> qualities = known.qualities().stream()
                    .map(qos -> is(qos) ? ofQos.apply(qos) : qos)
                    .toList();
            return snapshot.withAccounting(new Accounting(changed.associations(), qualities, known.credentials()));
        }

        String describe() {
            return (kind == Kind.QOS ? "QOS " : kind == Kind.USER ? "User " : "Account ")
                    + name
                    + (account.isEmpty() ? "" : " in " + account);
        }
    }

    /** Sets a limit, or lifts it if its most is negative. */
    record SetQuota(Holder holder, Limit limit) implements AccountEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return holder.change(
                    snapshot,
                    one -> one.with(one.shares(), one.priority(), among(one.limits())),
                    qos -> qos.with(
                            qos.priority(), absolute(qos, snapshot.cluster()).among(qos.limits())));
        }

        /** A relative QOS takes percentages, of its partition if it has one and else of the cluster. */
        private SetQuota absolute(Qos qos, Cluster cluster) {
            if (!qos.has(QosOptions.Flag.RELATIVE) || !limit.measure().form().ofResource() || limit.most() < 0) {
                return this;
            }
            if (limit.measure().tres().equals(Tres.BILLING)) {
                throw new BadInputException(
                        "a percentage of billing is not modelled, and QOS " + qos.name() + " is Relative");
            }
            NodeSet nodes = cluster.partitions().stream()
                    .filter(one -> one.qos().equals(qos.name()))
                    .map(Partition::nodes)
                    .findFirst()
                    .orElse(cluster.all());
            long whole = limit.measure().tres().on(nodes, cluster);
            return new SetQuota(
                    holder, new Limit(limit.scope(), limit.measure(), whole * Math.min(100, limit.most()) / 100));
        }

        private List<Limit> among(List<Limit> limits) {
            Stream<Limit> others = limits.stream().filter(old -> !old.sameAs(limit));
            return (limit.most() < 0 ? others : Stream.concat(others, Stream.of(limit))).toList();
        }

        @Override
        public String describe(TimeBase timeBase) {
            Limit.Form form = limit.measure().form();
            String bound = form == Limit.Form.LEAST || form == Limit.Form.PRIORITY ? "at least " : "at most ";
            return holder.describe() + ": "
                    + (limit.most() < 0
                            ? "no limit on " + limit.measure().key().replace('-', ' ')
                            : bound + limit.measure().describe(limit.most()))
                    + (limit.scope() == Limit.Scope.GROUP ? " in all" : " for each " + lower(limit.scope()));
        }

        private static String lower(Enum<?> word) {
            return word.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Sets the shares of an account or a user. */
    record SetShares(Holder holder, long shares) implements AccountEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return holder.change(snapshot, one -> one.with(shares, one.priority(), one.limits()), qos -> {
                throw new BadInputException("a QOS has no shares");
            });
        }

        @Override
        public String describe(TimeBase timeBase) {
            return holder.describe() + ": " + shares + " shares";
        }
    }

    /** Sets the number that the QOS weight or the association weight is scaled by. */
    record SetStanding(Holder holder, long priority) implements AccountEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return holder.change(
                    snapshot,
                    one -> one.with(one.shares(), priority, one.limits()),
                    qos -> qos.with(priority, qos.limits()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return holder.describe() + ": priority " + priority;
        }
    }

    /** Makes a QOS with no priority and no limits. */
    record CreateQos(String name) implements AccountEdit {
        @Override
        public Holder holder() {
            return new Holder(Kind.QOS, name, "", "");
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            List<Qos> known = snapshot.qualities();
            if (!name.matches("[^\\s,=]+")) {
                throw new BadInputException("'" + name + "' cannot be the name of a QOS");
            }
            if (known.stream().anyMatch(holder()::is)) {
                throw new BadInputException("there is already a QOS " + name);
            }
            return snapshot.withQualities(Stream.concat(known.stream(), Stream.of(new Qos(name, 0, List.of()))));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Create QOS " + name;
        }
    }

    /** Deletes a QOS that no job and no partition has. */
    record DeleteQos(String name) implements AccountEdit {
        @Override
        public Holder holder() {
            return new Holder(Kind.QOS, name, "", "");
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Qos gone = snapshot.qosNamed(name);
            long using = snapshot.jobs().stream()
                    .filter(job -> job.owner().qos().equals(name))
                    .count();
            if (using > 0) {
                throw new BadInputException(
                        "QOS " + name + " still has " + Phrases.count(using, "job") + "; move or cancel them first");
            }
            for (Partition partition : snapshot.cluster().partitions()) {
                if (partition.qos().equals(name)) {
                    throw new BadInputException("QOS " + name + " is that of partition " + partition.name());
                }
            }
            return snapshot.withQualities(snapshot.qualities().stream().filter(qos -> !qos.equals(gone)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Delete QOS " + name;
        }
    }
}
