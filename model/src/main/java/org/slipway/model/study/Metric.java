package org.slipway.model.study;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;

/** A figure that sums up a run. */
public enum Metric {
    CORE_USE("coreUse", "Cores busy", Kind.SHARE, "The share of all cores that jobs hold, over the run."),
    GPU_USE(
            "gpuUse",
            "GPUs busy",
            Kind.SHARE,
            "The share of all GPUs that jobs hold, over the run. A shard is its fraction of one."),
    MEMORY_USE("memoryUse", "Memory held", Kind.SHARE, "The share of all memory that jobs hold, over the run."),
    MEAN_WAIT(
            "meanWait",
            "Mean wait",
            Kind.SECONDS,
            "From submission to start, over the tasks that had not started at the snapshot's time."),
    P95_WAIT("p95Wait", "95% wait", Kind.SECONDS, "The wait that 95% of those tasks do not exceed."),
    SLOWDOWN(
            "boundedSlowdown",
            "Slowdown",
            Kind.RATIO,
            "Mean bounded slowdown: wait plus run time, over a run time of at least 10 s."),
    BACKFILLED(
            "backfilled",
            "Backfilled",
            Kind.COUNT,
            "Tasks that start ahead of an eligible job that waits for the same nodes."),
    LONGEST_WAIT("longestWait", "Longest wait", Kind.SECONDS, "The longest wait of any task."),
    WIDE_WAIT(
            "wideWait",
            "Wide jobs' wait",
            Kind.SECONDS,
            "The mean wait of jobs that take a twentieth of the nodes or more, and at least two."),
    THROUGHPUT("throughput", "Jobs a day", Kind.RATE, "The tasks that end in a day, on average over the run."),
    DRAIN_NODES(
            "drainNodeHours",
            "Node-hours draining",
            Kind.LOSS,
            "Cores, counted in nodes, that stand idle while their node drains, or while a job of their partition waits that would run into a maintenance."),
    DRAIN_GPUS("drainGpuHours", "GPU-hours draining", Kind.LOSS, "GPUs that stand idle in the same way."),
    PREEMPTED_NODES(
            "preemptedNodeHours",
            "Node-hours preempted",
            Kind.LOSS,
            "Cores, counted in nodes, whose work is thrown away when a job is preempted or its node fails."),
    PREEMPTED_GPUS(
            "preemptedGpuHours", "GPU-hours preempted", Kind.LOSS, "GPUs whose work is thrown away in the same way.");

    /** Those that sum up any run at a glance. In a table, the others come after every older column. */
    public static final List<Metric> HEADLINE =
            List.of(CORE_USE, GPU_USE, MEMORY_USE, MEAN_WAIT, P95_WAIT, SLOWDOWN, BACKFILLED);

    /** What a value is. */
    public enum Kind {
        SHARE,
        SECONDS,
        RATIO,
        COUNT,
        RATE,
        /** Hours of something. A run that loses none has no such value. */
        LOSS
    }

    private final String key;
    private final String label;
    private final Kind kind;
    private final String help;

    Metric(String key, String label, Kind kind, String help) {
        this.key = key;
        this.label = label;
        this.kind = kind;
        this.help = help;
    }

    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public Kind kind() {
        return kind;
    }

    public String help() {
        return help;
    }

    /** 1 if a rise is for the better, -1 if for the worse, 0 if neither. */
    public int direction() {
        return switch (kind) {
            case SHARE, RATE -> 1;
            case SECONDS, RATIO, LOSS -> -1;
            case COUNT -> 0;
        };
    }

    public String format(double value) {
        return switch (kind) {
            case SHARE -> String.format(Locale.ROOT, "%.1f%%", 100 * value);
            case SECONDS -> Durations.brief(Math.round(value));
            case RATIO -> String.format(Locale.ROOT, "%.2f", value);
            case COUNT -> String.format(Locale.ROOT, "%,d", Math.round(value));
            case RATE, LOSS -> String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
        };
    }

    /** A difference with its sign, or empty if it would print as zero. */
    public String formatChange(double change) {
        String size = format(Math.abs(change));
        return size.equals(format(0)) ? "" : (change > 0 ? "+" : "-") + size.replace("%", " pts");
    }

    public static Metric parse(String key) {
        return Stream.of(values())
                .filter(metric -> metric.key.equalsIgnoreCase(key.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no metric '" + key + "'; the metrics are "
                        + Stream.of(values()).map(Metric::key).collect(Collectors.joining(", "))));
    }
}
