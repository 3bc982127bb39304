package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Transfer;

record SavedTransfer(
        @Nullable String by,
        @Nullable String name,
        @Nullable String to,
        @Nullable String target) {
    static SavedTransfer of(Transfer edit) {
        return new SavedTransfer(edit.by().word(), edit.name(), edit.to().word(), edit.target());
    }

    Transfer toEdit() {
        return new Transfer(
                Saved.named(Transfer.Key.class, Saved.needed(by, "by")),
                Saved.needed(name, "name"),
                Saved.named(Transfer.Key.class, Saved.needed(to, "to")),
                Saved.needed(target, "target"));
    }
}
