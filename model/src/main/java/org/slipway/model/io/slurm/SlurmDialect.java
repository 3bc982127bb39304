package org.slipway.model.io.slurm;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.commands.ConfPrinter;
import org.slipway.model.io.slurm.commands.SbatchScript;
import org.slipway.model.io.slurm.commands.SlurmCommands;
import org.slipway.model.io.slurm.commands.SlurmExport;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;

/** Slurm's files and commands. Its words also serve for the textbook policies. */
public final class SlurmDialect implements Dialect {
    @Override
    public boolean recognises(FileKind kind, String head) {
        return kind == FileKind.LOG
                ? SlurmLog.recognises(head)
                : kind == FileKind.LISTING && SlurmCapture.recognises(head);
    }

    @Override
    public Reader reader(Evidence evidence) {
        return new SlurmCapture(evidence);
    }

    @Override
    public Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return SlurmCommands.parse(SbatchScript.expanded(words), snapshot);
    }

    @Override
    public Wording print(Edit edit, Snapshot snapshot, Observations seen) {
        return new SlurmExport(snapshot, seen).of(edit);
    }

    @Override
    public Optional<ConfigFile> configFile(Reconfiguration step) {
        return Optional.of(new ConfPrinter(step));
    }
}
