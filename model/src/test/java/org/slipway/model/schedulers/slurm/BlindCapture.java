package org.slipway.model.schedulers.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.TimeBase;

/**
 * A capture of Slurm with its estimates taken out, so that a plan cannot copy them.
 *
 * @param slurms the start and the nodes that Slurm gave each waiting job, by its id
 */
public record BlindCapture(Input input, Map<String, String> slurms) {
    /** The capture is a folder or a gzipped tar. Its copy goes into the empty folder. */
    public static BlindCapture of(Path capture, Path empty) throws IOException {
        Map<String, String> slurms = new HashMap<>();
        for (Map.Entry<String, String> file :
                (Files.isDirectory(capture) ? listed(capture) : unpacked(capture)).entrySet()) {
            Files.writeString(
                    empty.resolve(file.getKey()),
                    Stream.of(file.getValue().split("(?m)^(?=JobId=)"))
                            .map(job -> withoutEstimates(job, slurms))
                            .collect(Collectors.joining()));
        }
        return new BlindCapture(Inputs.open(empty.toString()), slurms);
    }

    /** Slipway's answer, in the form of {@link #slurms}. */
    public static Map<String, String> plan(Input input) {
        Run run = new Simulator(input.scenario()).run();
        return run.planAt(run.begin()).waiting().stream()
                .collect(Collectors.toMap(
                        entry -> run.tasks().job(entry.job()).id(),
                        entry -> TimeBase.CALENDAR.format(keptFrom(entry, run.begin())) + " "
                                + run.snapshot().cluster().hostList(entry.nodes())));
    }

    /** For a job that stalls or that its partition refuses, Slurm shows not a start but from when it keeps nodes for it. */
    private static long keptFrom(Plan.Entry entry, long now) {
        if (entry.reason() == Reason.NOT_ALLOWED && !entry.slots().isEmpty()) {
            long from = entry.slots().get(0).start();
            return from == now + 1 ? now : from;
        }
        return entry.reason().stalls() ? now : entry.start();
    }

    private static Map<String, String> listed(Path folder) throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                try (InputStream bytes = open(file)) {
                    texts.put(file.getFileName().toString(), new String(bytes.readAllBytes(), UTF_8));
                }
            }
        }
        return texts;
    }

    private static Map<String, String> unpacked(Path archive) throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(open(archive))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                texts.put(Path.of(entry.getName()).getFileName().toString(), new String(tar.readAllBytes(), UTF_8));
            }
        }
        return texts;
    }

    private static InputStream open(Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        return file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes;
    }

    private static String withoutEstimates(String job, Map<String, String> slurms) {
        if (!job.contains("JobState=PENDING")) {
            return job;
        }
        String start =
                job.contains("Reason=BeginTime") ? "" : field(job, " StartTime").replace("Unknown", "");
        slurms.put(field(job, "JobId"), start + " " + field(job, "SchedNodeList"));
        return job.replaceAll(" (Start|End)Time=\\S+", " $1Time=Unknown").replaceAll(" SchedNodeList=\\S+", "");
    }

    private static String field(String job, String key) {
        return Pattern.compile(key + "=(\\S+)")
                .matcher(job)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }
}
