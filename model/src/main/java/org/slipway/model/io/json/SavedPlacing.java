package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Request;

/** The rarer ways in which a job says where and how it is to lie. */
record SavedPlacing() {
    static @Nullable SavedPlacing of(Request request, Snapshot context) {
        return null;
    }

    Request onto(Request request, Snapshot context) {
        return request;
    }
}
