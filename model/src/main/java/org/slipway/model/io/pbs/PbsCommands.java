package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads and prints the commands of Torque and PBS Pro that are edits. */
public final class PbsCommands {
    private PbsCommands() {}

    static Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return switch (words.get(0)) {
            case "qhold" -> onJobs(words, snapshot, job -> new JobEdit.Hold(job, true));
            case "qrls" -> onJobs(words, snapshot, job -> new JobEdit.Hold(job, false));
            case "qrun" -> onJobs(words, snapshot, JobEdit.Force::new);
            case "qdel" -> onJobs(words, snapshot, QueueEdit.Cancel::new);
            case "qalter" -> Optional.of(List.of(limit(words, snapshot)));
            case "qmove" -> Optional.of(List.of(move(words, snapshot)));
            case "pbsnodes" -> Optional.of(List.of(drain(words, snapshot)));
            default -> Optional.empty();
        };
    }

    /** An edit for each job that a command names. The kinds of hold, as in {@code releasehold -a}, are not told apart. */
    public static Optional<List<Edit>> onJobs(List<String> words, Snapshot snapshot, Function<String, Edit> edit) {
        Stream<String> named = words.stream().skip(1).filter(word -> !word.matches("-[abdsu]+"));
        List<String> jobs = named.map(word -> id(word, snapshot)).toList();
        if (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.startsWith("-"))) {
            throw new BadInputException("write '" + words.get(0) + " JOB'");
        }
        return Optional.of(jobs.stream().map(edit).toList());
    }

    /** Without the server's name, unless the snapshot has that too. */
    public static String id(String word, Snapshot snapshot) {
        boolean known = snapshot.jobs().stream().anyMatch(job -> job.answersTo(word));
        return known ? word : word.replaceFirst("^(\\d+(?:\\[\\d*])?)\\..*", "$1");
    }

    private static Edit limit(List<String> words, Snapshot snapshot) {
        if (!String.join(" ", words).matches("qalter -l walltime=[\\d:]+ \\S+") || words.size() != 4) {
            throw new BadInputException("write 'qalter -l walltime=TIME JOB'");
        }
        return new JobEdit.SetLimit(
                id(words.get(3), snapshot), Durations.parse(words.get(2).split("=", 2)[1], 1));
    }

    /** Reads {@code [[hours:]minutes:]seconds}. */
    static long walltime(String text) {
        if (!text.matches("\\d{1,9}(:\\d{1,9}){0,2}")) {
            throw new BadInputException("'" + text + "' is not a time such as 12:00:00");
        }
        return Stream.of(text.split(":", -1))
                .mapToLong(Long::parseLong)
                .reduce(0, (sum, part) -> sum * Times.MINUTE + part);
    }

    private static Edit move(List<String> words, Snapshot snapshot) {
        if (words.size() != 3) {
            throw new BadInputException("write 'qmove QUEUE JOB'");
        }
        return new JobEdit.Move(id(words.get(2), snapshot), List.of(words.get(1)));
    }

    /** Torque clears the state with {@code -c}, and PBS Pro with {@code -r}. */
    private static Edit drain(List<String> words, Snapshot snapshot) {
        if (words.size() < 3 || !words.get(1).matches("-[ocr]")) {
            throw new BadInputException("write 'pbsnodes -o|-c|-r NODE...'");
        }
        NodeSet nodes = snapshot.cluster().someNamed(String.join(",", words.subList(2, words.size())));
        return new NodeEdit.Drain(
                snapshot.cluster().hostList(nodes), words.get(1).equals("-o"));
    }

    /** In Torque's words. Empty for an edit that it has no command for. */
    public static Optional<String> print(Edit edit, Snapshot snapshot) {
        if (edit instanceof QueueEdit.Cancel cancel) {
            return Shell.command("qdel", cancel.job());
        }
        if (edit instanceof JobEdit.Hold hold) {
            return Shell.command(hold.held() ? "qhold" : "qrls", hold.job());
        }
        if (edit instanceof JobEdit.Force force) {
            return Shell.command("qrun", force.job());
        }
        if (edit instanceof JobEdit.SetLimit limit) {
            return Shell.command("qalter", "-l", "walltime=" + limit.limit(), limit.job());
        }
        if (edit instanceof JobEdit.Move move && move.partitions().size() == 1) {
            return Shell.command("qmove", move.partitions().get(0), move.job());
        }
        return edit instanceof NodeEdit.Drain drain
                ? pbsnodes(drain.drained() ? "-o" : "-c", drain.nodes(), snapshot)
                : Optional.empty();
    }

    static Optional<String> pbsnodes(String option, String nodes, Snapshot snapshot) {
        return Shell.command(Stream.concat(Stream.of("pbsnodes", option), hosts(nodes, snapshot))
                .toArray(String[]::new));
    }

    /** These programs know no host lists. */
    public static Stream<String> hosts(String hostList, Snapshot snapshot) {
        return hostList.equalsIgnoreCase("ALL")
                ? snapshot.cluster().nodes().stream().map(Node::name)
                : HostList.expand(hostList).stream();
    }
}
