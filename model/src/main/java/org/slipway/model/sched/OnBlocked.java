package org.slipway.model.sched;

/**
 * What a stage does with a job that cannot start now.
 *
 * @param passed whether jobs behind it may start; otherwise it closes its partition to them
 * @param depth how many such jobs are first promised a start, which no job behind them may delay
 * @param perArray how many of those may be tasks of one array
 */
public record OnBlocked(boolean passed, long depth, long perArray) {
    public static final OnBlocked WAIT = new OnBlocked(false, 0, 0);
    public static final OnBlocked PASS_OVER = new OnBlocked(true, 0, 0);

    public static OnBlocked promise(long depth, long perArray) {
        return new OnBlocked(true, depth, perArray);
    }
}
