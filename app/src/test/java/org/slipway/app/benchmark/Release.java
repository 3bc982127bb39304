package org.slipway.app.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** The targets that are set against an earlier build. The same {@link Driver} does the work on both. */
final class Release {
    private static final int TIMES_RUN = 8;
    private static final int TIMES_READING = 3;

    private record Timed(Cost cost, String result) {}

    private final Path earlier;

    /** With no earlier checkout, every row is skipped. */
    Release(Path earlier) {
        this.earlier = earlier;
    }

    void rerun(Path capture) throws IOException, InterruptedException {
        String work = "A warm whole run after a change of bf_window, ";
        compare(work + "campus", TIMES_RUN, "rerun", "sample:campus");
        if (capture == null) {
            Report.skipped(work + "a capture", "--capture");
        } else {
            compare(work + capture.getFileName(), TIMES_RUN, "rerun", capture.toString());
        }
    }

    void advise() throws IOException, InterruptedException {
        compare(
                "advise --job on campus",
                TIMES_RUN,
                "advise",
                "sample:campus",
                "--job=481707",
                "--by=12:00",
                "--format=csv");
        compare("advise --down on campus", TIMES_RUN, "advise", "sample:campus", "--down=cpu[001-032]", "--format=csv");
    }

    void reading(Path file) throws IOException, InterruptedException {
        Generated.snapshot(file, Generated.Select.CONS_TRES, 10_000, 1, 20_000);
        compare(
                "Reading scontrol text of 10,000 nodes and 20,000 waiting jobs",
                TIMES_READING,
                "open",
                file.toString());
        Histories.write(file, 100_000);
        compare("Reading a sacct history of 100,000 jobs", TIMES_READING, "open", file.toString());
    }

    private void compare(String work, int target, String... arguments) throws IOException, InterruptedException {
        if (earlier == null) {
            Report.skipped(work, "--against");
            return;
        }
        Path libraries = earlier.resolve("app/target/lib");
        if (!Files.isDirectory(libraries)) {
            Report.failed(work, earlier + " is not built; run its slipway once");
            return;
        }
        Timed old = drive(libraries.resolve("*") + File.pathSeparator + driverClasses(), arguments);
        // The earlier build's advice assumed no new jobs, so the work is the same only without them.
        String[] same = arguments[0].equals("advise") ? ArrayUtils.add(arguments, "--future=known") : arguments;
        Timed own = drive(System.getProperty("java.class.path"), same);
        Report.faster(work, old.cost().cpu() / own.cost().cpu(), target);
        Report.note(
                "%s, against %s%s",
                own.cost(), old.cost(), own.result().equals(old.result()) ? "" : "; the results differ");
    }

    private static Path driverClasses() {
        return Path.of(URI.create(
                Driver.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static Timed drive(String classPath, String... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-Xmx2g", "-XX:+UseSerialGC", "-cp", classPath, Driver.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String[] words = new String(process.getInputStream().readAllBytes(), UTF_8)
                .strip()
                .split(" ");
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed");
        }
        return new Timed(new Cost(Double.parseDouble(words[0]), Double.parseDouble(words[1])), words[2]);
    }
}
