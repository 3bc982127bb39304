package org.slipway.model.io.maui;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.pbs.PbsCommands;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Source;
import org.slipway.model.policy.Credential;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;

/** The files and commands of Maui and Moab, which schedule for Torque and leave some commands to it. */
public final class MauiDialect implements Dialect {
    @Override
    public boolean recognises(FileKind kind, String head) {
        return kind == FileKind.LOG
                ? MauiLog.recognises(head)
                : kind == FileKind.REPORT && (MauiConfig.recognises(head) || MauiReports.recognises(head));
    }

    @Override
    public boolean isPolicy(String head) {
        return MauiConfig.recognises(head) && !MauiReports.recognises(head);
    }

    @Override
    public Optional<Differences> compare(Input site, Source file) {
        return Optional.of(file).filter(one -> isPolicy(one.head())).map(one -> MauiConfigDiff.of(site, one));
    }

    @Override
    public Reader reader(Evidence evidence) {
        return new MauiReports(evidence);
    }

    @Override
    public List<FieldTable> fieldTables() {
        return List.of(
                MauiFields.PARAMETER,
                MauiFields.CREDENTIAL,
                MauiFields.NODE,
                MauiFields.STANDING,
                MauiFields.STATE,
                MauiFields.FLAG,
                MauiFields.NEED);
    }

    @Override
    public Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return MauiCommands.parse(words, snapshot);
    }

    @Override
    public Wording print(Edit edit, Snapshot snapshot, Observations seen) {
        return Wording.ofAny(MauiCommands.print(edit, snapshot).or(() -> PbsCommands.print(edit, snapshot)));
    }

    @Override
    public Optional<String> configure(Edit edit) {
        if (edit instanceof PolicyEdit.SetCredential set) {
            Credential one = set.credential();
            return Optional.of(one.kind() + "CFG[" + one.name() + "] " + one.attributes());
        }
        return Optional.of("RMCFG[base] FLAGS=NoCondensedQuery")
                .filter(any -> edit.equals(new FaultEdit.Repair(Fault.Kind.CONDENSED_HOST_LIST, "")));
    }

    @Override
    public Optional<ConfigFile> configFile(Reconfiguration step) {
        return Optional.<ConfigFile>of(new MauiConfigPrinter(step))
                .filter(any ->
                        MauiSettings.orders(step.site().policy()) && step.seen().scheduler() != SiteScheduler.PBS_PRO);
    }
}
