package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;

/** Reads {@code scontrol}, {@code scancel}, {@code sbatch} and {@code sacctmgr} as edits. Nothing is ever run. */
public final class SlurmCommands {
    private static final String KNOWN =
            "scontrol can hold, release, reboot, update a JobId, NodeName, PartitionName or ReservationName, and create or delete any of them but a job";

    private final Snapshot snapshot;
    private final Assignments options;
    private final List<Edit> edits = new ArrayList<>();

    private SlurmCommands(List<String> words, Snapshot snapshot) {
        this.snapshot = snapshot;
        options = new Assignments(words);
    }

    /** Empty for a program that is not Slurm's. */
    public static Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        List<String> rest = words.subList(1, words.size());
        return switch (words.get(0)) {
            case "sbatch" -> Optional.of(List.of(Sbatch.parse(rest, snapshot)));
            case "sacctmgr" -> Optional.of(Sacctmgr.parse(rest));
            case "scancel" -> Optional.of(cancels(rest));
            case "scontrol" -> Optional.of(new SlurmCommands(rest, snapshot).scontrol());
            default -> Optional.empty();
        };
    }

    private static List<Edit> cancels(List<String> words) {
        if (words.isEmpty() || words.stream().anyMatch(word -> word.startsWith("-"))) {
            throw new BadInputException("write 'scancel JOB...'");
        }
        Stream<String> jobs = words.stream().flatMap(list -> SlurmValues.list(list).stream());
        return jobs.<Edit>map(QueueEdit.Cancel::new).toList();
    }

    private List<Edit> scontrol() {
        switch (options.plain().stream().findFirst().orElse("").toLowerCase(Locale.ROOT)) {
            case "hold", "uhold" -> jobs().forEach(job -> edits.add(new JobEdit.Hold(job, true)));
            case "release" -> jobs().forEach(job -> edits.add(new JobEdit.Hold(job, false)));
            case "reboot" -> reboot();
            case "create" -> {
                if (options.has("NodeName")) {
                    return NodeWords.create(options, snapshot.cluster());
                }
                if (options.has("PartitionName") && !options.has("StartTime")) {
                    String name = options.take("PartitionName");
                    edits.add(new PartitionEdit.Create(name, options.take("Nodes")));
                    return PartitionWords.parse(name, options, edits);
                }
                reserve();
            }
            case "delete" ->
                edits.add(options.has("NodeName") ? new NodeEdit.Remove(options.take("NodeName")) : delete());
            case "update" -> {
                return update();
            }
            default -> throw new BadInputException(KNOWN);
        }
        return options.only(edits, KNOWN);
    }

    private List<String> jobs() {
        return (options.plain().size() > 1 ? options.plain().stream().skip(1) : Stream.of(options.take("JobId")))
                .flatMap(list -> SlurmValues.list(list).stream())
                .toList();
    }

    private List<Edit> update() {
        if (options.has("JobId", "Job")) {
            String ids = options.take("JobId", "Job");
            if (SlurmValues.list(ids).size() > 1) {
                return updateEach(SlurmValues.list(ids));
            }
            updateJob(ids);
            return options.only(
                    edits,
                    "a job has TimeLimit, Priority, NumNodes, NumCPUs, Partition, QOS, MinMemoryNode and Features");
        }
        if (options.has("NodeName")) {
            updateNodes(options.take("NodeName"), options.take("State"));
            return options.only(edits, "a node has State and Reason");
        }
        if (options.has("ReservationName", "Reservation")) {
            moveReservation(options.take("ReservationName", "Reservation"));
            return options.only(edits, "a reservation has StartTime, EndTime, Duration and Nodes");
        }
        if (!options.has("PartitionName")) {
            throw new BadInputException(KNOWN);
        }
        return PartitionWords.parse(options.take("PartitionName"), options, edits);
    }

    private List<Edit> updateEach(List<String> ids) {
        return ids.stream()
                .flatMap(id -> new SlurmCommands(options.wordsAnd("JobId=" + id), snapshot).update().stream())
                .toList();
    }

    private void updateJob(String id) {
        options.optional("TimeLimit").ifPresent(text -> {
            int sign = text.startsWith("+") ? 1 : text.startsWith("-") && !text.equals("-1") ? -1 : 0;
            long limit = Math.min(Times.YEAR, SlurmValues.limit(sign == 0 ? text : text.substring(1)));
            edits.add(new JobEdit.SetLimit(
                    id, sign == 0 ? limit : snapshot.job(id).limit() + sign * limit));
        });
        options.optional("Features")
                .ifPresent(text -> edits.add(new JobEdit.SetConstraint(id, Constraint.parse(text))));
        options.optional("MinMemoryNode").ifPresent(text -> edits.add(new JobEdit.SetMemory(id, Memory.parse(text))));
        options.optional("Partition").ifPresent(text -> edits.add(new JobEdit.Move(id, SlurmValues.list(text))));
        options.optional("QOS").ifPresent(qos -> edits.add(new JobEdit.SetQos(id, qos)));
        options.optional("Priority")
                .map(SlurmValues::amount)
                .ifPresent(priority ->
                        edits.add(priority == 0 ? new JobEdit.Hold(id, true) : new JobEdit.SetPriority(id, priority)));
        int nodes = options.optional("NumNodes")
                .map(text -> SlurmValues.count(text.replaceFirst("^(\\d+)-\\1$", "$1")))
                .orElse(0);
        int cores = options.optional("NumCPUs").map(SlurmValues::count).orElse(0);
        if (nodes > 0 || cores > 0) {
            edits.add(new JobEdit.Resize(id, nodes, cores));
        }
    }

    private void updateNodes(String nodes, String state) {
        // The reasons that are printed where none was given stand for none.
        String reason = options.optional("Reason").orElse("");
        edits.add(
                switch (state.toUpperCase(Locale.ROOT)) {
                    case "DRAIN" -> new NodeEdit.Drain(nodes, true, reason.equals(SlurmPrinter.DRAINED) ? "" : reason);
                    case "RESUME", "UNDRAIN", "IDLE" -> new NodeEdit.Drain(nodes, false);
                    case "DOWN" -> new NodeEdit.Fail(nodes, reason.equals(SlurmPrinter.FAILED) ? "" : reason);
                    default -> throw new BadInputException("State must be DRAIN, DOWN or RESUME, not " + state);
                });
    }

    private Edit delete() {
        if (options.has("PartitionName")) {
            return new PartitionEdit.Delete(options.take("PartitionName"));
        }
        List<String> words = options.plain();
        return new ReservationEdit.Delete(
                words.size() == 3 ? words.get(2) : options.take("ReservationName", "Reservation"));
    }

    private void reboot() {
        List<String> words = options.plain();
        if (words.size() != 3 || !words.get(1).equalsIgnoreCase("ASAP")) {
            throw new BadInputException("write 'scontrol reboot ASAP NODES'");
        }
        if (!options.optional("NextState").orElse("RESUME").equalsIgnoreCase("RESUME")) {
            throw new BadInputException(
                    "only NextState=RESUME is modelled; set the nodes DOWN at a later time instead");
        }
        long length = options.optional("Reason")
                .filter(reason -> reason.matches(SlurmPrinter.TAKES + "\\d.*"))
                .map(reason -> Durations.parse(reason.substring(SlurmPrinter.TAKES.length()), Times.MINUTE))
                .orElse(NodeEdit.Reboot.BOOT);
        edits.add(new NodeEdit.Reboot(words.get(2), length));
    }

    private void reserve() {
        String name = options.optional("ReservationName", "Reservation")
                .orElseGet(() -> snapshot.unusedReservationName("reservation"));
        long start = SlurmValues.time(options.take("StartTime"), snapshot);
        long end = end(start).orElseThrow(() -> new BadInputException("Duration= or EndTime= is missing"));
        List<String> flags =
                SlurmValues.list(options.optional("Flags").orElse("").toUpperCase(Locale.ROOT));
        if (!Set.of("MAINT", "IGNORE_JOBS", "OVERLAP").containsAll(flags)) {
            throw new BadInputException("the flags that are modelled are MAINT, IGNORE_JOBS and OVERLAP");
        }
        List<String> users = SlurmValues.list(options.optional("Users", "User").orElse(""));
        List<String> accounts =
                SlurmValues.list(options.optional("Accounts", "Account").orElse(""));
        // Slurm wants somebody named, so root alone stands for nobody.
        boolean nobody = accounts.isEmpty() && users.equals(List.of("root"));
        AdvanceReservation.Terms terms = new AdvanceReservation.Terms(
                flags.contains("OVERLAP") ? Set.of(AdvanceReservation.Flag.OVERLAP) : Set.of(),
                nobody ? List.of() : users,
                accounts,
                List.of());
        edits.add(new ReservationEdit.Reserve(name, start, end, options.take("Nodes"), flags.contains("MAINT"), terms));
    }

    private void moveReservation(String name) {
        Supplier<AdvanceReservation> old = () -> snapshot.reservation(name);
        long start = options.optional("StartTime")
                .map(text -> SlurmValues.time(text, snapshot))
                .orElseGet(() -> old.get().start());
        long end =
                end(start).orElseGet(() -> start + old.get().end() - old.get().start());
        String nodes = options.optional("Nodes")
                .orElseGet(() -> snapshot.cluster().hostList(old.get().nodes()));
        edits.add(new ReservationEdit.Move(name, start, end, nodes));
    }

    private Optional<Long> end(long start) {
        return options.optional("EndTime")
                .map(text -> SlurmValues.time(text, snapshot))
                .or(() -> options.optional("Duration")
                        .map(text -> start + Math.min(Times.YEAR, SlurmValues.limit(text))));
    }
}
