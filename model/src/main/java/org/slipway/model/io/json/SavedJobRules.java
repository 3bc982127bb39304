package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.JobRules.LabelSource;
import org.slipway.model.cluster.JobRules.Labels;
import org.slipway.model.time.Durations;

/** What the site makes of a new job in a partition. */
record SavedJobRules(
        @Nullable Boolean exclusive,
        @Nullable Boolean oneTaskPerCore,
        @Nullable Boolean bindGpus,
        @Nullable Boolean requeues,
        @Nullable String switchWait,
        @Nullable String labels,
        @Nullable Boolean labelsEnforced,
        @Nullable Boolean labelsAlwaysApart) {
    static @Nullable SavedJobRules of(JobRules rules) {
        return rules.equals(JobRules.USUAL)
                ? null
                : new SavedJobRules(
                        Saved.unless(false, rules.exclusive()),
                        Saved.unless(false, rules.oneTaskPerCore()),
                        Saved.unless(false, rules.bindsGpus()),
                        Saved.unless(true, rules.requeues()),
                        rules.switchWait() == JobRules.USUAL.switchWait() ? null : Durations.exact(rules.switchWait()),
                        Saved.unless("none", Saved.name(rules.labels().source())),
                        Saved.unless(false, rules.labels().enforced()),
                        Saved.unless(false, rules.labels().alwaysApart()));
    }

    JobRules toRules() {
        LabelSource source = Saved.named(LabelSource.class, requireNonNullElse(labels, "none"));
        return new JobRules(
                Saved.flag(exclusive),
                Saved.flag(oneTaskPerCore),
                Saved.flag(bindGpus),
                requireNonNullElse(requeues, true),
                switchWait == null ? JobRules.USUAL.switchWait() : Saved.duration(switchWait),
                new Labels(source, Saved.flag(labelsEnforced), Saved.flag(labelsAlwaysApart)));
    }
}
