package org.slipway.app.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Compares this checkout's times with an earlier one's. Their classes differ, so each runs its own benchmark, and the
 * times are read from what it prints.
 */
record Against(Path earlier, Path present, int rounds) {
    private static final double MOST = 1.10;

    /** A time with the words before it. Where there are two, the CPU time is taken and the wall time is passed over. */
    private static final Pattern TIME = Pattern.compile("(.*?)([\\d.]+) (m?s)\\b(?: CPU, [\\d.]+ m?s wall)?");

    private static final List<String> ON_ONE_CORE = List.of("taskset", "--cpu-list", "0");

    private record Time(String of, double seconds) {}

    /**
     * The arguments choose one part of the benchmark, and name its inputs. A shared machine's speed swings by a third
     * within seconds, so a part that is timed by CPU runs in both builds at once, on one core: each swing then slows both.
     */
    void compare(List<String> arguments, boolean byCpu) throws IOException, InterruptedException {
        List<List<Time>> before = new ArrayList<>();
        List<List<Time>> after = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            if (byCpu) {
                Process old = start(ON_ONE_CORE, earlier, arguments);
                Process fresh = start(ON_ONE_CORE, present, arguments);
                before.add(times(old));
                after.add(times(fresh));
            } else {
                // The two take turns to go first, so that a drift in the machine's speed favours neither.
                for (boolean old : List.of(round % 2 == 0, round % 2 != 0)) {
                    (old ? before : after).add(times(start(List.of(), old ? earlier : present, arguments)));
                }
            }
        }
        List<String> names = after.get(0).stream().map(Time::of).toList();
        List<String> oldNames = before.get(0).stream().map(Time::of).toList();
        if (names.isEmpty()) {
            Report.skipped(arguments.get(1), "its --capture or --trace");
        }
        // Rows are paired in order. The present build may time more.
        int row = -1;
        for (int oldRow = 0; oldRow < oldNames.size(); oldRow++) {
            int found = names.subList(row + 1, names.size()).indexOf(oldNames.get(oldRow));
            if (found < 0) {
                Report.failed(oldNames.get(oldRow), "the present build does not time this");
                continue;
            }
            row += found + 1;
            double ratio = medianRatio(seconds(after, row), seconds(before, oldRow));
            Report.result(
                    names.get(row), String.format(Locale.ROOT, "new/old %.2f", ratio), "at most 1.10", ratio <= MOST);
            Report.note("new %s ms; old %s ms", listed(seconds(after, row)), listed(seconds(before, oldRow)));
        }
    }

    private static Process start(List<String> wrapper, Path checkout, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(checkout.resolve("benchmark/run").toString());
        command.addAll(arguments);
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** The times are in the indented notes, below the line that names the work. */
    private static List<Time> times(Process benchmark) throws IOException, InterruptedException {
        String output = new String(benchmark.getInputStream().readAllBytes(), UTF_8);
        if (benchmark.waitFor() != 0 || output.contains("\nFAILED")) {
            throw new IOException("a build's benchmark failed:\n" + output);
        }
        List<Time> times = new ArrayList<>();
        String work = "";
        for (String line : output.lines().toList()) {
            if (!line.startsWith(" ")) {
                work = line.replaceFirst(" \\(target: .*", "").replaceFirst("^\\S+ +(.*): .*", "$1");
                continue;
            }
            Matcher time = TIME.matcher(line);
            for (int place = 1; time.find(); place++) {
                String words = time.group(1).replaceAll("^\\W+|\\W+$", "");
                times.add(new Time(
                        work + " [" + (words.isEmpty() || words.equals("against") ? "time " + place : words) + "]",
                        Double.parseDouble(time.group(2)) / (time.group(3).equals("ms") ? 1000 : 1)));
            }
        }
        return times;
    }

    private static double[] seconds(List<List<Time>> runs, int row) {
        return runs.stream().mapToDouble(run -> run.get(row).seconds()).toArray();
    }

    private static double medianRatio(double[] after, double[] before) {
        double[] sorted = IntStream.range(0, after.length)
                .mapToDouble(round -> after[round] / before[round])
                .sorted()
                .toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    private static List<String> listed(double[] seconds) {
        return DoubleStream.of(seconds)
                .mapToObj(time -> String.format(Locale.ROOT, "%.1f", 1000 * time))
                .toList();
    }
}
