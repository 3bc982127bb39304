package org.slipway.model.scenario;

import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Setting;
import org.slipway.model.time.TimeBase;

/** A change of settings. */
public sealed interface PolicyEdit extends Edit {
    /** Takes a preset's values or, for the snapshot's own preset, goes back to the site's values. */
    record UsePreset(Preset preset) implements PolicyEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withPolicy(snapshot.policy()
                    .planningLike(base.policy().preset().equals(preset) ? base.policy() : Policy.of(preset)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Preset " + preset.key();
        }
    }

    /** Gives one setting a value. */
    record Change(Setting.Value<?> value) implements PolicyEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withPolicy(snapshot.policy().with(value));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return value.setting().label() + ": " + value.text();
        }
    }
}
