package org.slipway.model.sched.placement;

import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/** What is on each node now, which some choices of nodes go by. */
public interface NodeLoad {
    /** For a start that is only promised, none of it counts. */
    NodeLoad UNKNOWN = new NodeLoad() {
        @Override
        public Resources free(int node) {
            return Resources.NONE;
        }

        @Override
        public int jobs(int node) {
            return 0;
        }

        @Override
        public long nextBooking(int node) {
            return Times.FOREVER;
        }
    };

    Resources free(int node);

    int jobs(int node);

    /** When a promise or a reservation next begins on it, or {@link Times#FOREVER}. */
    long nextBooking(int node);
}
