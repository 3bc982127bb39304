package org.slipway.model.io.maui;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.pbs.PbsDialect;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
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
    public Reader reader(Evidence evidence) {
        return new MauiReports(evidence);
    }

    @Override
    public Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return MauiCommands.parse(words, snapshot);
    }

    @Override
    public Optional<String> print(Edit edit, Snapshot snapshot) {
        return MauiCommands.print(edit, snapshot).or(() -> new PbsDialect().print(edit, snapshot));
    }

    @Override
    public Optional<String> configure(Edit edit) {
        return Optional.of("RMCFG[base] FLAGS=NoCondensedQuery")
                .filter(any -> edit.equals(new FaultEdit.Repair(Fault.Kind.CONDENSED_HOST_LIST, "")));
    }

    @Override
    public Optional<ConfigFile> configFile(
            Snapshot base, Snapshot edited, List<Setting<?>> changed, String parameters) {
        Function<Setting<?>, Optional<String>> line =
                setting -> MauiConfig.line(edited.policy().value(setting));
        return Optional.of(new ConfigFile("maui.cfg", "restart the scheduler", line, List.of()))
                .filter(any -> MauiSettings.orders(base.policy()));
    }
}
