package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.PartitionTerms;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.time.Durations;

record SavedPartitionTerms(
        @Nullable List<String> allowAccounts,
        @Nullable List<String> denyAccounts,
        @Nullable List<String> allowQos,
        @Nullable List<String> denyQos,
        @Nullable List<Refused> refused,
        @Nullable Integer minNodes,
        @Nullable Boolean needsReservation,
        @Nullable String defaultTime,
        @Nullable String memoryPerCore,
        @Nullable String memoryPerNode,
        @Nullable String maxMemoryPerCore,
        @Nullable String maxMemoryPerNode,
        @Nullable Integer coresPerGpu,
        @Nullable String memoryPerGpu,
        @Nullable String billing,
        @Nullable SavedJobRules newJobs) {
    record Refused(
            @Nullable String user,
            @Nullable String by,
            @Nullable String name) {
        Admission.Refusal toRefusal() {
            return new Admission.Refusal(
                    Saved.named(Admission.Ground.class, Saved.needed(by, "by")), Saved.text(user), Saved.text(name));
        }
    }

    static @Nullable SavedPartitionTerms of(PartitionTerms terms) {
        Admission admission = terms.admission();
        JobDefaults defaults = terms.defaults();
        return terms.equals(PartitionTerms.PLAIN)
                ? null
                : new SavedPartitionTerms(
                        admission.accounts().allowed(),
                        admission.accounts().denied(),
                        admission.qualities().allowed(),
                        admission.qualities().denied(),
                        admission.refusals().stream()
                                .map(one -> new Refused(one.user(), Saved.name(one.ground()), one.name()))
                                .toList(),
                        Saved.unless(0, admission.minNodes()),
                        Saved.unless(false, admission.needsReservation()),
                        defaults.limit() == 0 ? null : Durations.exact(defaults.limit()),
                        Saved.memory(defaults.memoryPerCore()),
                        Saved.memory(defaults.memoryPerNode()),
                        Saved.memory(defaults.mostMemoryPerCore()),
                        Saved.memory(defaults.mostMemoryPerNode()),
                        Saved.unless(0, defaults.coresPerGpu()),
                        Saved.memory(defaults.memoryPerGpu()),
                        terms.billing().isEmpty() ? null : terms.billing().toString(),
                        SavedJobRules.of(terms.rules()));
    }

    PartitionTerms toTerms() {
        Admission admission = new Admission(
                new Admission.Guests(Saved.list(allowAccounts), Saved.list(denyAccounts)),
                new Admission.Guests(Saved.list(allowQos), Saved.list(denyQos)),
                Saved.list(refused).stream().map(Refused::toRefusal).toList(),
                requireNonNullElse(minNodes, 0),
                Saved.flag(needsReservation));
        JobDefaults defaults = new JobDefaults(
                defaultTime == null ? 0 : Saved.duration(defaultTime),
                Saved.memory(memoryPerCore),
                Saved.memory(memoryPerNode),
                Saved.memory(maxMemoryPerCore),
                Saved.memory(maxMemoryPerNode),
                requireNonNullElse(coresPerGpu, 0),
                Saved.memory(memoryPerGpu));
        return new PartitionTerms(
                admission,
                defaults,
                TresWeights.parse(Saved.text(billing)),
                newJobs == null ? JobRules.USUAL : newJobs.toRules());
    }
}
