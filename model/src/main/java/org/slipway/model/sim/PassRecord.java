package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.Hold;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** One pass, decision by decision. */
public final class PassRecord {
    private final List<Decision> decisions = new ArrayList<>();

    /** What the plan's recorder is to hear, with the number of the decision that it is part of. */
    private record Heard(int decision, Consumer<PassListener> event) {}

    private final List<Heard> heard = new ArrayList<>();
    private final PlanRecorder blank;
    private final @Nullable PoolRows rows;

    /** Runs the pass. Attempts are recorded for the decisions whose numbers pass the test. */
    PassRecord(EventLoop loop, @Nullable PoolRows rows, IntPredicate detailed) {
        this.rows = rows;
        blank = new PlanRecorder(loop.state());
        loop.plan(new Recorder(detailed));
    }

    public List<Decision> decisions() {
        return Collections.unmodifiableList(decisions);
    }

    /** The plan as it stands after so many decisions. The jobs whose turn has not come are not tested in it. */
    public Plan planAfter(int count) {
        PlanRecorder recorder = new PlanRecorder(blank);
        heard.stream()
                .filter(one -> one.decision() < count)
                .forEach(one -> one.event().accept(recorder));
        return recorder.plan(rows);
    }

    private final class Recorder implements PassListener {

        private final IntPredicate detailed;
        private final List<Integer> victims = new ArrayList<>();
        private Attempts attempts = new Attempts();

        Recorder(IntPredicate detailed) {
            this.detailed = detailed;
        }

        @Override
        public @Nullable Attempts attempts(QueueEntry entry) {
            attempts = new Attempts();
            return detailed.test(decisions.size()) ? attempts : null;
        }

        @Override
        public void started(QueueEntry entry, RunningTask task) {
            hear(listener -> listener.started(entry, task));
            decide(entry, task.backfilled() ? Reason.BACKFILLS : Reason.STARTS, task.slot(), Times.NONE);
        }

        @Override
        public void preempted(RunningTask task) {
            hear(listener -> listener.preempted(task));
            victims.add(task.task());
        }

        @Override
        public void givenNotice(RunningTask task) {
            hear(listener -> listener.givenNotice(task));
            victims.add(task.task());
        }

        @Override
        public void awaits(QueueEntry entry, Hold hold) {
            hear(listener -> listener.awaits(entry, hold));
            decide(entry, hold.reason(), Plan.Slot.of(entry.job, -1, hold.expected(), false), Times.NONE);
        }

        @Override
        public void promised(QueueEntry entry, Booking booking) {
            hear(listener -> listener.promised(entry, booking));
            decide(entry, Reason.PROMISED, Plan.Slot.of(entry.job, -1, booking, false), Times.NONE);
        }

        @Override
        public void skipped(QueueEntry entry, Reason reason, long estimate) {
            hear(listener -> listener.skipped(entry, reason, estimate));
            decide(entry, reason, null, estimate);
        }

        @Override
        public void refused(QueueEntry entry, Booking booking, Reason reason) {
            hear(listener -> listener.refused(entry, booking, reason));
            decide(entry, reason, null, Times.NONE);
        }

        private void hear(Consumer<PassListener> event) {
            heard.add(new Heard(decisions.size(), event));
        }

        private void decide(QueueEntry entry, Reason reason, Plan.@Nullable Slot slot, long estimate) {
            List<Attempt> tried = attempts.list();
            List<Integer> gone = List.copyOf(victims);
            decisions.add(
                    new Decision(entry.job, entry.partition, reason, slot, estimate, tried, attempts.more(), gone));
            attempts = new Attempts();
            victims.clear();
        }
    }
}
