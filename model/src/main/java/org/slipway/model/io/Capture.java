package org.slipway.model.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * Runs a scheduler's read-only queries, here or through the user's own ssh, and saves what they print.
 *
 * @param shell a command that runs the script on its standard input
 * @param history how many seconds of Slurm's accounting to take too, or 0
 */
public record Capture(List<String> shell, long timeout, long history) {
    public static final long USUAL_TIMEOUT = 2 * Times.MINUTE;
    private static final DateTimeFormatter FOLDER = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss", Locale.ROOT);
    private static final String SCRIPT = """
    export SLURM_BITSTR_LEN=0 SLURM_TIME_FORMAT=standard
    ask() { name=$1; shift; printf '\\n%s\\n' "MARK $name"; "$@" </dev/null || printf '\\n%s\\n' "MARK failed"; }
    if command -v scontrol >/dev/null; then
      ask now date +%FT%T%z
      ask jobs scontrol -a -d show jobs
      for what in nodes partitions reservations licenses config topology assoc_mgr; do ask $what scontrol -a show $what; done
      ask sdiag sdiag
      ask qos sacctmgr -P show qos
      ask qos-factors sacctmgr -P show qos format=Name,Preempt,PreemptMode,LimitFactor
      ask sshare sshare -a -l -P
      ask sprio sprio -l
    elif command -v qstat >/dev/null; then
      ask now date +%FT%T
      ask jobs qstat -f -t
      if command -v pbs_rstat >/dev/null; then
        ask nodes pbsnodes -av
        ask reservations pbs_rstat -f
        ask sched qmgr -c 'list sched'
        home=$(sed -n 's/^PBS_HOME=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}")
        ask sched_config grep '^[[:space:]]*[a-z]' "${PBS_HOME:-$home}/sched_priv/sched_config"
        ask dedicated_time grep '^[[:space:]]*[0-9]' "${PBS_HOME:-$home}/sched_priv/dedicated_time"
        if command -v pbsfs >/dev/null; then ask pbsfs pbsfs; fi
      else
        ask nodes pbsnodes -a
      fi
      ask server qstat -Bf
      ask queues qstat -Qf
      ask showq showq
      ask showres showres -n
    else
      echo "neither scontrol nor qstat is on the path" >&2
    fi
    """;

    private static final String HISTORY_SCRIPT = """
    ask history date -d "@$(($(date +%s) - LENGTH))" +HistoryStart=%FT%T
    ask sacct sacct -a -X -D -P -S now-REACH \\
      -o JobID,JobName,User,Account,QOS,Partition,Submit,Eligible,Start,End,Timelimit,NNodes,NCPUS,ReqTRES,AllocTRES,State,NodeList,Reservation
    ask events sacctmgr -P show events Event=Node Start=now-REACH format=NodeName,TimeStart,TimeEnd,State,Reason
    ask past-reservations sacctmgr -P show reservations Start=now-REACH format=Name,TimeStart,TimeEnd,NodeName,Flags,TRES
    """;

    /** The jobs of four of Slurm's usual half-lives before the history give the usage that it begins with. */
    private static final long LEAD_IN = 28 * Times.DAY;

    /** Where it went, and the optional queries that gave nothing, by the names of their files. */
    public record Taken(Path folder, List<String> missing) {}

    public Capture {
        if (timeout < 1) {
            throw new BadInputException("the timeout must be at least a second");
        }
    }

    public Capture(List<String> shell, long timeout) {
        this(shell, timeout, 0);
    }

    public Capture withHistory(long seconds) {
        if (seconds < 1) {
            throw new BadInputException("a history must be at least a second long");
        }
        return new Capture(shell, timeout, seconds);
    }

    /** The host is empty for this machine. */
    public static Capture on(String host, long timeout) {
        return new Capture(
                host.isEmpty()
                        ? List.of("sh", "-s")
                        : Stream.concat(Stream.of("ssh"), onHost(checked(host)).stream())
                                .toList(),
                timeout);
    }

    static String checked(String host) {
        if (!host.matches("\\w[\\w.@:-]*")) {
            throw new BadInputException(
                    "'" + host + "' is not a host; write NAME or USER@NAME, and put any options in ~/.ssh/config");
        }
        return host;
    }

    /** The end of ssh's arguments. A login shell has the scheduler's commands on its path. */
    static List<String> onHost(String host) {
        return List.of("-T", "--", host, "sh", "-l", "-s");
    }

    /**
     * Takes one capture into the folder, or several into a folder each within it. The progress may throw to stop. A controller
     * that has answered once may be busy or restarting, so a later failure is only reported.
     */
    public void repeat(
            Path folder,
            int count,
            long interval,
            DoubleConsumer progress,
            Consumer<Taken> taken,
            Consumer<String> failed) {
        if (count < 1 || (count > 1 && interval < 1)) {
            throw new BadInputException("take at least one capture, and several at least a second apart");
        }
        long began = System.nanoTime();
        for (int done = 0; done < count; done++) {
            double share = (double) done / count;
            while (System.nanoTime() - began < TimeUnit.SECONDS.toNanos(done * interval)) {
                progress.accept(share);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
            try {
                taken.accept(take(count == 1 ? folder : within(folder), () -> progress.accept(share)));
            } catch (BadInputException e) {
                if (done == 0) {
                    throw e;
                }
                failed.accept(String.valueOf(e.getMessage()));
            }
        }
    }

    /** Where the next capture of a series goes. */
    public static Path within(Path series) {
        return series.resolve(FOLDER.format(LocalDateTime.now(ZoneId.systemDefault())));
    }

    /** The folder appears only when the capture is whole. */
    private Taken take(Path folder, Runnable tick) {
        Path draft = folder.toAbsolutePath().resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            if (Files.exists(folder) && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
                throw new BadInputException(folder.toString(), "this exists already; name a new or an empty folder");
            }
            Files.createDirectories(draft);
            String mark = UUID.randomUUID().toString();
            Path script = Files.writeString(draft.resolve(".script"), script(mark));
            Path out = draft.resolve(".out");
            Path err = draft.resolve(".err");
            run(script, out, err, tick);
            List<String> missing = split(out, mark, draft);
            if (!Files.exists(draft.resolve("jobs.txt")) || !Files.exists(draft.resolve("nodes.txt"))) {
                throw failure("the jobs and nodes could not be listed", err);
            }
            if (history > 0 && missing.contains("sacct")) {
                throw failure("a history needs Slurm's accounting, and sacct gave nothing", err);
            }
            for (Path own : List.of(script, out, err)) {
                Files.delete(own);
            }
            if (history > 0) {
                setHistoryApart(draft);
            }
            Files.move(draft, folder, StandardCopyOption.REPLACE_EXISTING);
            return new Taken(folder, missing);
        } catch (IOException e) {
            throw BadInputException.of("cannot capture into " + folder, e);
        } finally {
            FileUtils.deleteQuietly(draft.toFile());
        }
    }

    private String script(String mark) {
        String past = HISTORY_SCRIPT
                .replace("LENGTH", Long.toString(history))
                .replace("REACH", Long.toString(history + LEAD_IN));
        return SCRIPT.replace("MARK", mark) + (history > 0 ? past : "");
    }

    private static BadInputException failure(String what, Path errors) {
        List<String> said = Source.of(errors).head().lines().limit(4).toList();
        return new BadInputException("capture", what + ": " + String.join("; ", said));
    }

    /** A history is replayed only where there is no queue, so it gets a folder with all else. The queue keeps its jobs, to learn from. */
    private static void setHistoryApart(Path capture) throws IOException {
        Path apart = capture.resolve("history");
        List<Path> files;
        try (Stream<Path> listed = Files.list(capture)) {
            files = listed.toList();
        }
        Files.createDirectory(apart);
        for (Path file : files) {
            Path target = apart.resolve(file.getFileName());
            switch (PathUtils.getBaseName(file)) {
                case "jobs", "sprio" -> {}
                case "history", "events", "past-reservations" -> Files.move(file, target);
                default -> Files.copy(file, target);
            }
        }
    }

    private void run(Path script, Path out, Path err, Runnable tick) throws IOException {
        Process process = new ProcessBuilder(shell)
                .redirectInput(script.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        long due = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeout);
        try {
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                tick.run();
                if (System.nanoTime() > due) {
                    throw new BadInputException(
                            "capture",
                            "there was no answer within " + Durations.brief(timeout) + "; the timeout can be raised");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Writes a file for each query that printed something and did not fail, and names the others. */
    private static List<String> split(Path output, String mark, Path folder) throws IOException {
        Map<String, StringBuilder> texts = new LinkedHashMap<>();
        List<String> names = new ArrayList<>(List.of(""));
        Source.of(output).forEachLine((line, number) -> {
            if (line.equals(mark + " failed")) {
                texts.remove(names.get(names.size() - 1));
            } else if (line.matches(mark + " [\\w-]+")) {
                names.add(line.substring(mark.length() + 1));
            } else {
                texts.computeIfAbsent(names.get(names.size() - 1), any -> new StringBuilder())
                        .append(line)
                        .append('\n');
            }
        });
        List<String> missing = new ArrayList<>();
        for (String name : names.subList(1, names.size())) {
            String text =
                    texts.getOrDefault(name, new StringBuilder()).toString().strip();
            // An empty qstat prints nothing.
            String saved = text.isEmpty() && name.equals("jobs") && texts.containsKey(name)
                    ? "Job ID Name User Time Use S Queue"
                    : text;
            if (saved.isEmpty()) {
                missing.add(name);
            } else {
                Files.writeString(folder.resolve(name + ".txt"), saved + "\n");
            }
        }
        return missing;
    }
}
