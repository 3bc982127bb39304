package org.slipway.app.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares this checkout's times with an earlier one's. Their classes differ, so each runs its own benchmark, and the
 * times are read from what it prints.
 */
record Against(Path earlier, Path present, int rounds) {
    private static final double MOST = 1.10;

    /** A time with the words before it. Where there are two, the CPU time is taken and the wall time is passed over. */
    private static final Pattern TIME = Pattern.compile("(.*?)([\\d.]+) (m?s)\\b(?: CPU, [\\d.]+ m?s wall)?");

    private record Time(String of, double seconds) {}

    /** The arguments choose one part of the benchmark, and name its inputs. */
    void compare(List<String> arguments) throws IOException, InterruptedException {
        List<List<Time>> before = new ArrayList<>();
        List<List<Time>> after = new ArrayList<>();
        for (int turn = 0; turn < 2 * rounds; turn++) {
            // The two take turns to go first, so that a drift in the machine's speed favours neither.
            boolean old = turn % 4 == 0 || turn % 4 == 3;
            (old ? before : after).add(times(run(old ? earlier : present, arguments)));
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
            double ratio = median(after, row) / median(before, oldRow);
            Report.result(
                    names.get(row), String.format(Locale.ROOT, "new/old %.2f", ratio), "at most 1.10", ratio <= MOST);
            Report.note("new %s ms; old %s ms", listed(after, row), listed(before, oldRow));
        }
    }

    private static List<String> run(Path checkout, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, checkout.resolve("benchmark/run").toString());
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0 || output.contains("\nFAILED")) {
            throw new IOException(String.join(" ", command) + " failed:\n" + output);
        }
        return output.lines().toList();
    }

    /** The times are in the indented notes, below the line that names the work. */
    private static List<Time> times(List<String> lines) {
        List<Time> times = new ArrayList<>();
        String work = "";
        for (String line : lines) {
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

    private static double median(List<List<Time>> runs, int row) {
        double[] sorted = runs.stream()
                .mapToDouble(run -> run.get(row).seconds())
                .sorted()
                .toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    private static List<String> listed(List<List<Time>> runs, int row) {
        return runs.stream()
                .map(run ->
                        String.format(Locale.ROOT, "%.1f", 1000 * run.get(row).seconds()))
                .toList();
    }
}
