package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Tenure;

/** What a capture says of preemption, passes and a job's terms is read, and outlasts saving. */
class PreemptionCaptureTest {
    private static final Map<String, String> CHANGES = Map.of(
            "PreemptMode             = OFF", """
                    PreemptMode = GANG,SUSPEND
                    PreemptType = preempt/partition_prio
                    PreemptExemptTime = 00:10:00
                    PreemptParameters = youngest_first,reorder_count=4,min_exempt_priority=7,send_user_signal,odd
                    KillWait = 60 sec
                    CompleteWait = 32 sec
                    SchedulerTimeSlice = 90 sec""",
            "bf_hetjob_immediate", "defer,sched_min_interval=2000000,max_job_bf=77,bf_hetjob_prio=avg,assoc_limit_stop",
            "PartitionName=main", "PartitionName=main PreemptMode=CANCEL GraceTime=120 OverTimeLimit=5",
            "JobId=7 ", "JobId=7 Requeue=0 PreemptTime=2026-05-04T08:59:00 PreemptEligibleTime=2026-05-04T08:30:00 ",
            "JobId=9 ", "JobId=9 HetJobId=9 Dependency=after:6+90(unfulfilled) ");

    @TempDir
    Path folder;

    private Input open() throws IOException {
        return ChangedCapture.open(folder, CHANGES);
    }

    @ParameterizedTest
    @CsvSource({
        "preemption, suspend",
        "time-slice, 90",
        "preempt-exempt-time, 10m",
        "preempt-youngest, on",
        "preempt-reorders, 4",
        "preempt-exempt-priority, 7",
        "preempt-again, 70",
        "requeue-delay, 121",
        "complete-wait, 32",
        "defer, on",
        "batch-delay, 3",
        "main-gap, 2",
        "jobs-tested, 77",
        "part-order, avg",
        "stop-at-limits, on"
    })
    void theConfigurationGivesTheSettings(String key, String value) throws IOException {
        Policy policy = open().snapshot().policy();
        assertThat(policy).isEqualTo(policy.with(Catalogue.parse(key, value)));
    }

    @Test
    void partitionsAndJobsHaveTheirTermsAndKeepThemWhenSaved() throws IOException {
        Input input = open();
        Snapshot site = input.snapshot();
        assertThat(input.notModelled())
                .contains("The PreemptParameters option odd" + FieldTable.UNKNOWN)
                .noneMatch(note -> note.contains("GraceTime"));
        assertThat(site.cluster().partitionNamed("main").yielding())
                .isEqualTo(new Yielding(Yielding.Mode.CANCEL, 120, false, 300));
        assertThat(site.job("7").gates().terms().requeues()).isFalse();
        assertThat(site.job("7").running().tenure())
                .isEqualTo(new Tenure(site.now() - 1800, true, false, 0, Times.NONE));
        assertThat(site.job("9").gates().terms().partOf()).isEqualTo("9");
        assertThat(site.job("9").gates().terms().deadline()).isLessThan(Times.FOREVER);
        assertThat(site.job("9").gates().begin()).isEqualTo(site.now() + 1800);
        NativeWriter.save(input, folder.resolve("saved.json"));
        assertThat(Inputs.open(folder.resolve("saved.json").toString()).snapshot())
                .isEqualTo(site);
    }
}
