package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;

/** The gates that every scheduler has unless it takes them away, in the order in which they are tested. */
public enum StandardGate implements Gate {
    DEADLINE {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return entry.record.latestStart() < state.now() ? Reason.DEADLINE : null;
        }
    },

    DEPENDENCY {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return beforeNextTask(entry, state, 0);
        }

        @Override
        public @Nullable Reason beforeNextTask(QueueEntry entry, SchedulerState state, int promised) {
            return state.links().metBeyond(entry.job, promised, state) ? null : Reason.DEPENDENCY;
        }
    },
    BEGIN_TIME {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return Math.max(entry.record.gates().begin(), state.restart(entry.job)) > state.now()
                    ? Reason.BEGIN_TIME
                    : null;
        }
    },
    RESERVATION_OVER {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return entry.request.closes() < state.now() ? Reason.RESERVATION : null;
        }
    },
    ARRAY_THROTTLE {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return state.links().throttleRoom(entry.record, state) <= 0 ? Reason.THROTTLE : null;
        }
    },
    /** An array's promised and running tasks together stop at its throttle. */
    THROTTLE_BOUNDS_PROMISES {
        @Override
        public @Nullable Reason beforeNextTask(QueueEntry entry, SchedulerState state, int promised) {
            return promised >= state.links().throttleRoom(entry.record, state) ? Reason.THROTTLE : null;
        }
    },
    LICENCES {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return state.licences.lacking(entry.record) != null ? Reason.LICENCES : null;
        }
    },
    /** Nothing is kept for a job in a reservation that it did not name. */
    NO_MAGNETIC_PROMISES {
        @Override
        public @Nullable Reason afterSearch(QueueEntry entry, SchedulerState state, Booking found) {
            return found.start() > state.now() ? Reason.RESERVATION : null;
        }
    },
    LIMITS {
        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            return reasonOf(state.limits.beforeSearch(entry.record, entry.partition, state.now()));
        }

        @Override
        public @Nullable Reason afterSearch(QueueEntry entry, SchedulerState state, Booking found) {
            LimitViolation violation = state.limits.afterSearch(entry.record, entry.partition, found, state.now());
            if (violation != null && found.start() == state.now()) {
                state.easesAt(violation.eases());
            }
            return reasonOf(violation);
        }
    };

    @Override
    public boolean concerns(Job job, SearchRequest request, Setup setup) {
        Gates gates = job.gates();
        return switch (this) {
            case DEADLINE -> job.latestStart() != Times.FOREVER;
            case DEPENDENCY -> !gates.dependency().conditions().isEmpty();
            case BEGIN_TIME -> gates.begin() != Times.NONE || !setup.scheduler.preemption.equals(PreemptionRule.NONE);
            case RESERVATION_OVER -> request.reservation() != null;
            case ARRAY_THROTTLE, THROTTLE_BOUNDS_PROMISES ->
                job.array() != null && job.array().throttle() > 0;
            case LICENCES -> !gates.licences().isEmpty();
            case NO_MAGNETIC_PROMISES ->
                request.reservation() != null && gates.reservation().isEmpty();
            case LIMITS -> setup.scheduler.limits.size() > setup.scheduler.plannedLimits.size() && !gates.forced();
        };
    }

    private static @Nullable Reason reasonOf(@Nullable LimitViolation violation) {
        return violation == null ? null : violation.reason();
    }
}
