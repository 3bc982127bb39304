package org.slipway.model.io.slurm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.commands.ConfPrinter;
import org.slipway.model.io.slurm.commands.SbatchScript;
import org.slipway.model.io.slurm.commands.SlurmCommands;
import org.slipway.model.io.slurm.commands.SlurmExport;
import org.slipway.model.io.slurm.conf.Includes;
import org.slipway.model.io.slurm.conf.SlurmConf;
import org.slipway.model.io.slurm.fields.AccountingFields;
import org.slipway.model.io.slurm.fields.ColumnFields;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.fields.JobFields;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.io.slurm.fields.MachineFields;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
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
    public boolean includes(String head, String file) {
        return Includes.names(head, file);
    }

    @Override
    public Optional<Differences> compare(Input site, Source file) {
        return Optional.of(file)
                .filter(one -> SlurmConf.recognises(one.head()))
                .map(one -> new SlurmConfDiff(site, List.of(one)).differences());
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
    public Optional<String> configure(Edit edit) {
        return SlurmExport.configuration(edit);
    }

    @Override
    public Optional<ConfigFile> configFile(Reconfiguration step) {
        return Optional.of(new ConfPrinter(step));
    }

    @Override
    public List<FieldTable> fieldTables() {
        List<FieldTable> tables = new ArrayList<>(List.of(ConfFields.KEYS));
        ParameterFields.BY_KEY.forEach(list -> tables.add(list.getValue()));
        Collections.addAll(
                tables,
                ConfFields.GRES,
                ConfFields.TOPOLOGY,
                ConfFields.BLUE_GENE,
                JobFields.RECORD,
                JobFields.STATE,
                JobFields.DEPENDENCY,
                JobFields.FLAGS,
                MachineFields.NODE,
                MachineFields.NODE_STATE,
                MachineFields.PARTITION,
                MachineFields.RESERVATION,
                MachineFields.RESERVATION_FLAGS,
                MachineFields.LICENCE,
                AccountingFields.ASSOCIATION,
                AccountingFields.QOS,
                AccountingFields.QOS_FLAGS,
                ColumnFields.QUEUE,
                ColumnFields.NODES,
                ColumnFields.HISTORY,
                ColumnFields.SHARES,
                ColumnFields.PRIORITIES,
                JsonFields.HISTORY,
                JsonFields.PARTITION_FLAGS);
        Stream.of(
                        JsonFields.JOB,
                        JsonFields.NODE,
                        JsonFields.GROUP,
                        JsonFields.PARTITION,
                        JsonFields.RESERVATION,
                        JsonFields.LICENCE)
                .forEach(schema -> tables.add(schema.table()));
        return tables;
    }
}
