package org.slipway.app.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Splits a run's idle hours of cores, GPUs and other resources by why they are idle, for the cluster and each partition.")
final class IdleCommand extends InputCommand {
    @Option(
            names = "--over-time",
            description = "A row for each of up to 512 equal stretches of the run, instead of the totals.")
    private boolean overTime;

    @Override
    void run() throws IOException {
        Scenario scenario = open().input().scenario();
        IdleTime idle = console.watch(scenario, IdleMeter.class, IdleMeter::new).result();
        TimeBase timeBase = scenario.edited().timeBase();
        List<List<Object>> rows = new ArrayList<>();
        for (IdleTime.Row row : idle.rows()) {
            if (overTime) {
                IntStream.range(0, row.buckets().size())
                        .forEach(bucket -> rows.add(cells(
                                row,
                                Rows.time(timeBase, idle.start(bucket)),
                                Rows.time(timeBase, idle.start(bucket + 1)),
                                why -> row.buckets().get(bucket).getOrDefault(why, 0L))));
            } else {
                rows.add(cells(
                        row,
                        new Rows.Cell("", Rows.time(timeBase, idle.from())),
                        new Rows.Cell("", Rows.time(timeBase, idle.until())),
                        row::seconds));
            }
        }
        if (format == Rows.Format.TABLE && !overTime) {
            console.say("Over the run from " + timeBase.format(idle.from()) + " until " + timeBase.format(idle.until())
                    + ":\n");
        }
        print(
                "idle",
                Rows.of(
                        Stream.concat(
                                        Stream.of("partition", "unit", "from", "until", "idle"),
                                        Stream.of(Idleness.values())
                                                .map(format == Rows.Format.TABLE ? Idleness::label : Idleness::key))
                                .toList(),
                        rows));
    }

    private List<Object> cells(IdleTime.Row row, Object from, Object until, ToLongFunction<Idleness> seconds) {
        List<Object> cells = new ArrayList<>(List.of(
                row.partition(),
                row.resource().unit() + "-hours",
                from,
                until,
                hours(Stream.of(Idleness.values()).mapToLong(seconds).sum())));
        Stream.of(Idleness.values()).forEach(why -> cells.add(hours(seconds.applyAsLong(why))));
        return cells;
    }

    private BigDecimal hours(long seconds) {
        return BigDecimal.valueOf(seconds)
                .divide(BigDecimal.valueOf(Times.HOUR), format == Rows.Format.TABLE ? 1 : 4, RoundingMode.HALF_UP);
    }
}
