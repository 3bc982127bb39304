package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Snapshot;

/** The files and commands of Torque, PBS Pro and OpenPBS, as resource managers: another dialect schedules their queue. */
public final class PbsDialect implements Dialect {
    @Override
    public boolean recognises(FileKind kind, String head) {
        return switch (kind) {
            case DOCUMENT -> PbsDocuments.recognises(head);
            case ACCOUNTING -> PbsAccounting.recognises(head);
            case REPORT -> TorqueReports.recognises(head);
            default -> false;
        };
    }

    @Override
    public Reader reader(Evidence evidence) {
        return new TorqueReports(evidence);
    }

    @Override
    public Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return switch (words.get(0)) {
            case "qhold" -> onJobs(words, snapshot, job -> new JobEdit.Hold(job, true));
            case "qrls" -> onJobs(words, snapshot, job -> new JobEdit.Hold(job, false));
            case "qrun" -> onJobs(words, snapshot, JobEdit.Force::new);
            case "qdel" -> onJobs(words, snapshot, QueueEdit.Cancel::new);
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
        return known ? word : word.replaceFirst("^(\\d+)\\..*", "$1");
    }

    @Override
    public Optional<String> print(Edit edit, Snapshot snapshot) {
        if (edit instanceof QueueEdit.Cancel cancel) {
            return Shell.command("qdel", cancel.job());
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
        if (edit instanceof NodeEdit.Drain drain) {
            Stream<String> command = Stream.of("pbsnodes", drain.drained() ? "-o" : "-c");
            return Shell.command(
                    Stream.concat(command, hosts(drain.nodes(), snapshot)).toArray(String[]::new));
        }
        return Optional.empty();
    }

    /** These programs know no host lists. */
    public static Stream<String> hosts(String hostList, Snapshot snapshot) {
        return hostList.equalsIgnoreCase("ALL")
                ? snapshot.cluster().nodes().stream().map(Node::name)
                : HostList.expand(hostList).stream();
    }
}
