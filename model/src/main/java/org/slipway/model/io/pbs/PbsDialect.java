package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;

/** The files and commands of Torque, PBS Pro and OpenPBS. The last two have a scheduler of their own; another dialect may run any of their queues. */
public final class PbsDialect implements Dialect {
    @Override
    public boolean recognises(FileKind kind, String head) {
        return switch (kind) {
            case DOCUMENT -> PbsDocuments.recognises(head);
            case ACCOUNTING -> PbsAccounting.recognises(head);
            case REPORT -> PbsReports.recognises(head);
            default -> false;
        };
    }

    @Override
    public Reader reader(Evidence evidence) {
        return new PbsReports(evidence);
    }

    @Override
    public List<FieldTable> fieldTables() {
        return List.of(
                PbsJobFields.ATTRIBUTE,
                PbsJobFields.STATE,
                PbsJobFields.RESOURCE,
                PbsJobFields.SITE_RESOURCE,
                PbsJobFields.PLACE,
                PbsJobFields.DEPENDENCY,
                PbsJobFields.ACCOUNTED,
                PbsNodeFields.ATTRIBUTE,
                PbsNodeFields.STATE,
                PbsNodeFields.RESERVATION,
                PbsNodeFields.RESERVATION_STATE,
                PbsServerFields.SERVER,
                PbsServerFields.QUEUE,
                PbsServerFields.SCHEDULER,
                PbsServerFields.SCHED_CONFIG,
                ProFields.JOB,
                ProFields.PLACE,
                ProFields.NODE,
                ProFields.SERVER,
                ProFields.QUEUE,
                ProFields.SCHEDULER,
                ProFields.SCHED_CONFIG);
    }

    @Override
    public Optional<List<Edit>> parse(List<String> words, Snapshot snapshot) {
        return ProCommands.parse(words, snapshot).or(() -> PbsCommands.parse(words, snapshot));
    }

    @Override
    public Wording print(Edit edit, Snapshot snapshot, Observations seen) {
        return seen.scheduler() == SiteScheduler.PBS_PRO
                ? ProCommands.print(edit, snapshot)
                : Wording.ofAny(PbsCommands.print(edit, snapshot));
    }

    @Override
    public Optional<ConfigFile> configFile(Reconfiguration step) {
        return Optional.<ConfigFile>of(new PbsProConfigFile(step))
                .filter(any -> step.seen().scheduler() == SiteScheduler.PBS_PRO);
    }
}
