package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.QosOptions;

/** An association or, if it has {@code qos}, a quality of service. A limit is keyed as in {@code user.cores}. */
record SavedAccount(
        @Nullable String qos,
        @Nullable String account,
        @Nullable String user,
        @Nullable String parent,
        @Nullable Long shares,
        @Nullable Double usage,
        @Nullable Long priority,
        @Nullable Map<String, Long> limits,
        @Nullable List<String> preempts,
        @Nullable String whenPreempted,
        @Nullable String partition,
        @Nullable Double effectiveUsage,
        @Nullable Map<String, Long> spent,
        @Nullable SavedQosOptions options) {

    static List<SavedAccount> of(Accounting accounting) {
        Stream<SavedAccount> qualities = accounting.qualities().stream().map(SavedAccount::of);
        return Stream.concat(accounting.associations().stream().map(SavedAccount::of), qualities)
                .toList();
    }

    private static SavedAccount of(Association one) {
        Long shares = Saved.unless(1L, one.shares());
        Double usage = Saved.unless(0.0, one.usage());
        Long priority = Saved.unless(0L, one.priority());
        Map<String, Long> limits = saved(one.limits());
        return new SavedAccount(
                null,
                one.account(),
                one.user(),
                one.parent(),
                shares,
                usage,
                priority,
                limits,
                null,
                null,
                one.partition(),
                Saved.unless(Association.NOT_SEEN, one.effective()),
                saved(one.spent()),
                null);
    }

    private static SavedAccount of(Accounting.Qos one) {
        Long priority = Saved.unless(0L, one.priority());
        String mode = Optional.ofNullable(one.whenPreempted()).map(Saved::name).orElse(null);
        return new SavedAccount(
                one.name(),
                null,
                null,
                null,
                null,
                null,
                priority,
                saved(one.limits()),
                one.preempts(),
                mode,
                null,
                null,
                saved(one.spent()),
                SavedQosOptions.of(one.options()));
    }

    private static Map<String, Long> saved(Map<Limit.Measure, Long> spent) {
        Map<String, Long> saved = new TreeMap<>();
        spent.forEach((measure, minutes) -> saved.put(measure.key(), minutes));
        return saved;
    }

    private static Map<String, Long> saved(List<Limit> limits) {
        Map<String, Long> saved = new LinkedHashMap<>();
        limits.forEach(limit ->
                saved.put(Saved.name(limit.scope()) + "." + limit.measure().key(), limit.most()));
        return saved;
    }

    /** As an accounting with this one entry. */
    Accounting toAccounting() {
        List<Limit> read = new ArrayList<>();
        requireNonNullElse(limits, Map.<String, Long>of()).forEach((key, most) -> {
            String[] parts = key.split("\\.", 2);
            Limit.Scope scope = Saved.named(Limit.Scope.class, parts[0]);
            read.add(new Limit(scope, Limit.Measure.parse(parts[parts.length - 1]), most));
        });
        Map<Limit.Measure, Long> minutes = new HashMap<>();
        requireNonNullElse(spent, Map.<String, Long>of())
                .forEach((key, some) -> minutes.put(Limit.Measure.parse(key), some));
        long rank = requireNonNullElse(priority, 0L);
        if (qos != null) {
            Preemption mode = whenPreempted == null ? null : Saved.named(Preemption.class, whenPreempted);
            return new Accounting(
                    List.of(),
                    List.of(new Accounting.Qos(
                            qos,
                            rank,
                            read,
                            Saved.list(preempts),
                            mode,
                            options == null ? QosOptions.PLAIN : options.toOptions(),
                            minutes)));
        }
        long own = requireNonNullElse(shares, 1L);
        double used = requireNonNullElse(usage, 0.0);
        Association one = new Association(
                Saved.needed(account, "account"),
                Saved.text(user),
                Saved.text(parent),
                own,
                used,
                rank,
                read,
                Saved.text(partition),
                requireNonNullElse(effectiveUsage, Association.NOT_SEEN),
                minutes);
        return new Accounting(List.of(one), List.of());
    }
}
