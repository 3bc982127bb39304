package org.slipway.model.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.scenario.Transfer;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Job;

/** Puts the edits of one moment into the words of the site's scheduler. */
final class StepExport {
    private final Reconfiguration step;
    private final Dialect site;
    private final ConfigFile file;
    private final List<String> rehearsed = new ArrayList<>();
    private final List<String> preparation = new ArrayList<>();
    private final List<Wording> commands = new ArrayList<>();
    private Wording configuration = Wording.NONE;

    StepExport(Reconfiguration step) {
        this.step = step;
        site = Dialects.ALL.stream()
                .filter(dialect -> dialect.configFile(step).isPresent())
                .reduce((earlier, later) -> later)
                .orElseThrow();
        file = site.configFile(step).orElseThrow();
    }

    ConfigFile file() {
        return file;
    }

    Changes of(List<Edit> edits) {
        for (Setting.Value<?> value : step.changed()) {
            Wording wording = file.setting(value);
            configuration = configuration.and(wording);
            Wording command = file.command(value);
            commands.add(command);
            if (wording.isSilent() && command.isSilent()) {
                rehearsed.add(value.setting().label() + ": " + value.text());
            }
        }
        Wording nodes = file.nodes();
        configuration = configuration.and(nodes);
        Snapshot snapshot = step.before();
        boolean followsJobs = edits.stream().anyMatch(Transfer.class::isInstance);
        for (Edit edit : edits) {
            boolean configured = edit instanceof PolicyEdit.Change
                    || edit instanceof PolicyEdit.UsePreset
                    || (definesMachine(edit) && !nodes.isSilent());
            if (!configured && !(edit instanceof Edit.Off)) {
                export(edit, snapshot);
            }
            snapshot = followsJobs || bearsOnCommands(edit) ? edit.apply(snapshot, step.site()) : snapshot;
        }
        return new Changes(
                file.name(),
                file.reload(configuration.lines()),
                preparation,
                configuration.lines(),
                commands.stream().flatMap(one -> one.lines().stream()).toList(),
                rehearsed,
                List.of(),
                all(Wording::refusals),
                all(Wording::notes));
    }

    /** Whether the lines for the nodes and for new partitions say all that an edit does. */
    private boolean definesMachine(Edit edit) {
        if (edit instanceof PartitionEdit change && !(edit instanceof PartitionEdit.MakeDefault)) {
            return step.before().cluster().partition(change.partition()).isEmpty();
        }
        return edit instanceof NodeEdit.Add || edit instanceof NodeEdit.Create || edit instanceof NodeEdit.Redefine;
    }

    /** The others are passed over, since a remedy may have an edit for each of thousands of jobs. */
    private static boolean bearsOnCommands(Edit edit) {
        return edit instanceof PolicyEdit
                || edit instanceof NodeEdit
                || (edit instanceof PartitionEdit && !(edit instanceof PartitionEdit.Delete))
                || edit instanceof ReservationEdit
                || edit instanceof QueueEdit.Submit;
    }

    private List<String> all(Function<Wording, List<String>> part) {
        return Stream.concat(Stream.of(configuration), commands.stream())
                .flatMap(one -> part.apply(one).stream())
                .distinct()
                .toList();
    }

    private void export(Edit edit, Snapshot snapshot) {
        Optional<String> line = speakers(edit).stream()
                .flatMap(dialect -> dialect.configure(edit).stream())
                .findFirst();
        if (line.isPresent()) {
            configuration = configuration.and(Wording.of(line.get())
                    .notingIf(
                            line.get().endsWith("= ..."), "Take a key that has no value out of the partition's line."));
            return;
        }
        String described = edit.describe(snapshot.timeBase());
        Snapshot known = edit instanceof Transfer ? withRealJobs(snapshot) : snapshot;
        Wording wording = speakers(edit).stream()
                .map(dialect -> dialect.print(edit, known, step.seen()))
                .filter(one -> !one.isSilent())
                .findFirst()
                .orElse(Wording.NONE);
        Optional<String> invented = namedJobs(edit)
                .filter(id -> step.site().jobs().stream().noneMatch(job -> job.answersTo(id)))
                .filter(id -> snapshot.jobs().stream().anyMatch(job -> job.answersTo(id)))
                .findFirst();
        if (wording.isSilent()) {
            rehearsed.add(described);
        } else if (invented.isPresent()) {
            commands.add(Wording.refused(
                    described + ": the id " + invented.get() + " is Slipway's own, and may be another job's"));
        } else if (edit instanceof AccountEdit.CreateQos
                && !configuration.lines().isEmpty()) {
            // Slurm's controller exits if its configuration names a QOS that is not there.
            preparation.addAll(wording.lines());
        } else {
            commands.add(wording);
        }
    }

    /** The ids of the others are Slipway's own. */
    private Snapshot withRealJobs(Snapshot snapshot) {
        Set<String> real = step.site().jobs().stream().map(Job::id).collect(Collectors.toSet());
        return snapshot.withJobs(
                snapshot.jobs().stream().filter(job -> real.contains(job.id())).toList());
    }

    /** A fault and a start by hand have their words in one dialect, which a textbook policy may borrow too. */
    private List<Dialect> speakers(Edit edit) {
        boolean foreign = edit instanceof FaultEdit || edit instanceof JobEdit.Force;
        boolean ownWordsOnly = step.site().policy().preset().equals(Slurm.PRESET)
                || step.seen().scheduler() == SiteScheduler.PBS_PRO;
        return foreign && !ownWordsOnly ? Dialects.ALL : List.of(site);
    }

    private static Stream<String> namedJobs(Edit edit) {
        if (edit instanceof QueueEdit.Submit submit) {
            return submit.job().gates().dependency().conditions().stream().map(Dependency.Condition::job);
        }
        return edit instanceof JobEdit ofJob
                ? Stream.of(ofJob.job())
                : edit instanceof QueueEdit.Cancel cancel ? Stream.of(cancel.job()) : Stream.empty();
    }
}
