package org.slipway.model.workload;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;

/**
 * The tasks that one job record stands for.
 *
 * @param parent the array's id, shared by all of its records
 * @param indices the task indices, held as ranges
 * @param throttle how many tasks may run at once, or 0 for any number
 * @param runTimes real run times that the tasks take in turn; if empty, they share the job's
 */
public record JobArray(String parent, NodeSet indices, int throttle, List<Long> runTimes) {
    /** Slurm's own highest task index. */
    public static final int HIGHEST_INDEX = 4_000_000;

    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");
    private static final Pattern THROTTLED = Pattern.compile("(.*)%(\\d{1,9})");

    public JobArray {
        runTimes = List.copyOf(runTimes);
    }

    /** Reads Slurm's {@code 1-30:2,40%5}. */
    public static JobArray parse(String parent, String text, List<Long> runTimes) {
        Matcher throttled = THROTTLED.matcher(text);
        boolean hasThrottle = throttled.matches();
        BitSet indices = new BitSet();
        for (String part : (hasThrottle ? throttled.group(1) : text).split(",", -1)) {
            Matcher range = RANGE.matcher(part.strip());
            int low = range.matches() ? Integer.parseInt(range.group(1)) : -1;
            int high = low < 0 || range.group(2) == null ? low : Integer.parseInt(range.group(2));
            if (low < 0 || high < low || high > HIGHEST_INDEX) {
                throw new BadInputException(
                        "'" + text + "' is not a list of array tasks; write 1-30 or 0-98:2%5, with indices up to "
                                + HIGHEST_INDEX);
            }
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            for (int index = low; index <= high; index += step) {
                indices.set(index);
            }
        }
        int throttle = hasThrottle ? Integer.parseInt(throttled.group(2)) : 0;
        return new JobArray(parent, NodeSet.of(indices.stream()), throttle, runTimes);
    }

    /** The index of the task at a position in the record. */
    public int index(int position) {
        return indices.get(position);
    }

    /** As {@link #parse} reads it. */
    public String text() {
        return IntStream.range(0, indices.rangeCount())
                .mapToObj(r -> indices.from(r) + (indices.to(r) - indices.from(r) > 1 ? "-" + (indices.to(r) - 1) : ""))
                .collect(Collectors.joining(",", "", throttle > 0 ? "%" + throttle : ""));
    }
}
