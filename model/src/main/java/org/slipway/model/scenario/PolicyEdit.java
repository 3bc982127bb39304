package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Credential;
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

    /** Gives a user, group, account, QOS or class its priority, target and throttles. Its usage stays. */
    record SetCredential(Credential credential) implements PolicyEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Accounting old = snapshot.accounting();
            List<Credential> all = new ArrayList<>(old.credentials());
            Optional<Credential> present =
                    all.stream().filter(credential::sameAs).findFirst();
            Credential changed =
                    credential.withUsage(present.map(Credential::usage).orElse(0.0));
            present.ifPresentOrElse(one -> all.set(all.indexOf(one), changed), () -> all.add(changed));
            return snapshot.withAccounting(new Accounting(old.associations(), old.qualities(), all));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return Phrases.capitalised(credential.kind().key()) + " " + credential.name() + ": "
                    + credential.attributes();
        }
    }
}
