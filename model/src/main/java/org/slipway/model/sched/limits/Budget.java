package org.slipway.model.sched.limits;

import java.util.function.LongUnaryOperator;
import org.slipway.model.time.Times;

/**
 * Something that running jobs use up.
 *
 * @param spent at the snapshot's time, as an amount times seconds
 * @param halfLife in which what is spent is forgotten, or 0
 * @param nextReset gives the first time after another at which all is forgotten, or {@link Times#FOREVER}
 */
public record Budget(double spent, long halfLife, LongUnaryOperator nextReset) {
    /** What is spent at a later time, if jobs add so much each second. */
    public double after(double before, double rate, long from, long to) {
        long since = from;
        for (long reset = nextReset.applyAsLong(from); reset <= to; reset = nextReset.applyAsLong(reset)) {
            since = reset;
        }
        double kept = halfLife == 0 ? 1 : StrictMath.pow(0.5, (double) (to - since) / halfLife);
        double seconds = halfLife == 0 ? (double) (to - since) : (1 - kept) * halfLife / StrictMath.log(2);
        return (since == from ? before * kept : 0) + rate * seconds;
    }

    /** When what is spent will have fallen to some amount, if nothing is added; or {@link Times#FOREVER}. */
    long fallsTo(double target, double spentNow, long now) {
        long reset = nextReset.applyAsLong(now);
        if (halfLife == 0 || target <= 0) {
            return target < 0 ? Times.FOREVER : reset;
        }
        double halvings = StrictMath.log(Math.max(1, spentNow / target)) / StrictMath.log(2);
        return Math.min(reset, now + 1 + (long) (halvings * halfLife));
    }
}
