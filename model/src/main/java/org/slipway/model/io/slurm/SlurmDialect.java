package org.slipway.model.io.slurm;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.commands.ConfPrinter;
import org.slipway.model.io.slurm.commands.SlurmCommands;
import org.slipway.model.io.slurm.commands.SlurmPrinter;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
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
        return SlurmCommands.parse(words, snapshot);
    }

    @Override
    public Optional<String> print(Edit edit, Snapshot snapshot) {
        return SlurmPrinter.print(edit, snapshot);
    }

    @Override
    public Optional<ConfigFile> configFile(
            Snapshot base, Snapshot edited, List<Setting<?>> changed, String parameters) {
        return Optional.of(new ConfigFile(
                "slurm.conf",
                "run 'scontrol reconfigure'",
                setting -> ConfPrinter.line(setting, edited.policy(), parameters, changed),
                ConfPrinter.nodes(edited.cluster(), base.cluster().size())));
    }
}
