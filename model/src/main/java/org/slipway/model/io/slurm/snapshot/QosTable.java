package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.slurm.fields.AccountingFields;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.time.Durations;

/** Reads the rows of {@code sacctmgr show qos}, which alone has the flags, the factors and who preempts whom. */
record QosTable(List<String> columns, Notes notModelled) {
    private static final Map<String, Flag> FLAGS = Stream.of(Flag.values())
            .collect(Collectors.toUnmodifiableMap(flag -> flag.name().replace("_", ""), flag -> flag));

    /** What is known of a QOS, with the columns of one more row. */
    Accounting.Qos over(Accounting.Qos known, Row row) {
        List<String> modes = SlurmValues.list(row.text("PreemptMode").toUpperCase(Locale.ROOT));
        report(row, modes, known.name());
        QosOptions had = known.options();
        Set<Flag> flags = new HashSet<>(had.flags());
        flags.addAll(modes.contains("WITHIN") ? Set.of(Flag.WITHIN) : Set.of());
        for (String word : SlurmValues.list(row.text("Flags"))) {
            Flag flag = FLAGS.get(word.toUpperCase(Locale.ROOT));
            if (flag != null) {
                flags.add(flag);
            }
        }
        QosOptions options = new QosOptions(
                flags,
                factor(row.text("UsageFactor"), had.usageFactor()),
                factor(row.text("LimitFactor"), had.limitFactor()),
                factor(row.text("UsageThres", "UsageThreshold"), had.usageThreshold()),
                span(row.text("GraceTime"), had.graceTime()),
                span(row.text("PreemptExemptTime"), had.exemptTime()));
        long priority = known.priority() != 0 || row.text("Priority").isEmpty()
                ? known.priority()
                : SlurmValues.amount(row.text("Priority"));
        return new Accounting.Qos(
                known.name(),
                priority,
                limits(known, row, flags.contains(Flag.RELATIVE)),
                SlurmValues.list(row.text("Preempt")),
                mode(modes),
                options,
                known.spent());
    }

    private void report(Row row, List<String> modes, String qos) {
        columns.stream()
                .filter(column -> !column.isEmpty())
                .forEach(column ->
                        AccountingFields.QOS.report(column, row.text(column), notModelled, Notes.Reach.QOS, qos));
        AccountingFields.QOS_FLAGS.report(SlurmValues.list(row.text("Flags")), notModelled, Notes.Reach.QOS, qos);
        ParameterFields.PREEMPT_MODE.report(modes, notModelled, Notes.Reach.QOS, qos);
    }

    /** The jobs of a QOS with a mode that is not known are not preempted. */
    private static @Nullable Preemption mode(List<String> modes) {
        return modes.stream()
                .filter(mode -> !mode.matches("CLUSTER|OFF|WITHIN|GANG"))
                .findFirst()
                .map(mode -> EnumUtils.getEnum(Preemption.class, mode, Preemption.OFF))
                .orElse(null);
    }

    /** The controller lists the limits for each user and account only once one of them has had a job. */
    private List<Limit> limits(Accounting.Qos known, Row row, boolean relative) {
        List<Limit> limits = new ArrayList<>(known.limits());
        for (Quota quota : Quota.ALL) {
            String text = row.text(quota.keys().toArray(String[]::new));
            for (Limit limit : text.isEmpty() ? List.<Limit>of() : quota.parse(text)) {
                if (limit.most() < 0 || limits.stream().anyMatch(limit::sameAs)) {
                    continue;
                }
                if (relative && quota.form().ofResource()) {
                    notModelled.add(
                            "Relative limits that 'scontrol show assoc_mgr' does not list",
                            Notes.Reach.QOS,
                            known.name());
                } else if (!limit.measure().tres().counted()) {
                    notModelled.add("Limits on " + limit.measure().tres(), Notes.Reach.QOS, known.name());
                } else {
                    limits.add(limit);
                }
            }
        }
        return limits;
    }

    private static double factor(String text, double fallback) {
        return text.isEmpty() || text.startsWith("-") ? fallback : SlurmAccounting.number(text);
    }

    private static long span(String text, long fallback) {
        return text.matches("(?i)|-1|INFINITE|UNLIMITED") ? fallback : Durations.parse(text, 1);
    }
}
