package org.slipway.model.scenario;

import java.util.List;
import java.util.function.Function;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.PartitionTerms;

/** The names that a partition can be given: of its own QOS, and of those whom it admits. */
public enum PartitionList {
    QOS("QOS", "none"),
    ALLOWED_ACCOUNTS("allowed accounts", "all"),
    DENIED_ACCOUNTS("denied accounts", "none"),
    ALLOWED_QOS("allowed QOS", "all"),
    DENIED_QOS("denied QOS", "none");

    private final String label;
    private final String empty;

    PartitionList(String label, String empty) {
        this.label = label;
        this.empty = empty;
    }

    public List<String> of(Partition partition) {
        Admission admission = partition.terms().admission();
        return switch (this) {
            case QOS -> partition.qos().isEmpty() ? List.of() : List.of(partition.qos());
            case ALLOWED_ACCOUNTS -> admission.accounts().allowed();
            case DENIED_ACCOUNTS -> admission.accounts().denied();
            case ALLOWED_QOS -> admission.qualities().allowed();
            case DENIED_QOS -> admission.qualities().denied();
        };
    }

    Partition set(Partition old, List<String> changed) {
        Function<PartitionList, List<String>> names = one -> one == this ? changed : one.of(old);
        PartitionTerms terms = old.terms();
        Admission was = terms.admission();
        Admission admission = new Admission(
                new Admission.Guests(names.apply(ALLOWED_ACCOUNTS), names.apply(DENIED_ACCOUNTS)),
                new Admission.Guests(names.apply(ALLOWED_QOS), names.apply(DENIED_QOS)),
                was.refusals(),
                was.minNodes(),
                was.needsReservation());
        return old.withQos(String.join(",", names.apply(QOS)))
                .with(new PartitionTerms(admission, terms.defaults(), terms.billing(), terms.rules()));
    }

    String describe(List<String> names) {
        return label + ": " + (names.isEmpty() ? empty : String.join(", ", names));
    }
}
