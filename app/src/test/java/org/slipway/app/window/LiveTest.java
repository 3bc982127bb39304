package org.slipway.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.slipway.app.work.Opening;
import org.slipway.model.io.Capture;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.workspace.Page;

/** Follows a cluster whose commands are played by files. */
@DisabledOnOs(OS.WINDOWS)
class LiveTest extends WindowDriver {
    private static final String JOB =
            "JobId=%s JobName=j UserId=u(1) Priority=%d JobState=%s TimeLimit=%s SubmitTime=2026-05-04T07:00:00 StartTime=2026-05-04T%s:00 Partition=main NumNodes=1 NumCPUs=1 NodeList=%s%n";

    /** Job 1 runs until a whole hour, for which job 2 is promised. */
    private void stand(String now, int endHour, boolean third) throws IOException {
        String end = "%02d:00".formatted(endHour);
        String jobs = JOB.formatted("1", 9, "RUNNING", (endHour - 8) + ":00:00", "08:00", "n1")
                + JOB.formatted("2", 8, "PENDING", "1:00:00", end, "")
                + (third ? JOB.formatted("3", 7, "PENDING", "1:00:00", "23:00", "") : "");
        String script = """
date() { echo 2026-05-04T%s:00; }
scontrol() { case $* in
*jobs) echo '%s' ;;
*nodes) echo 'NodeName=n1 CPUTot=1 CPUAlloc=1 RealMemory=1000 State=ALLOCATED Partitions=main' ;;
*) return 1 ;; esac; }
""".formatted(now, jobs);
        AtomicFile.write(folder.resolve("cluster.sh"), out -> out.write(script.getBytes(UTF_8)));
    }

    private void arrives(String time) {
        until(() -> workspace.input().get().snapshot().now() == TimeBase.CALENDAR.parse("2026-05-04T" + time));
        settle();
    }

    @Test
    void watchingShowsEachSnapshotKeepsTheWorkAndFlagsASlip() throws IOException {
        stand("09:00", 10, true);
        Capture capture = new Capture(
                List.of(
                        "sh",
                        "-c",
                        "cat \"$0\" - | sh -s",
                        folder.resolve("cluster.sh").toString()),
                30);
        interact(() -> {
            window.live().use(new CaptureForm.Answers("", folder.resolve("series"), 1, Times.HOUR, 30), capture);
            window.live().refresh();
        });
        arrives("09:00");
        assertThat(workspace.navigation().page().get()).isEqualTo(Page.OVERVIEW);
        assertThat(text("#age")).isEqualTo("captured just now");
        for (String typed : List.of("set bf_window=600", "scontrol hold 3", "2")) {
            clickOn("#command").write(typed).type(KeyCode.ENTER);
            settle();
        }

        stand("09:05", 12, false);
        interact(window.live()::beginWatching);
        arrives("09:05");
        assertThat(text("#alert"))
                .isEqualTo("Job 2 was promised Mon 4 May 10:00. It slipped by 2h: job 1 had its limit raised.");
        assertThat(text("#inspector-title")).isEqualTo("Job 2 j");
        assertThat(edits()).containsExactly("Backfill window: 10h");
        assertThat(text("#problem")).endsWith("were taken out: Hold job 3");

        clickOn("#dismiss-alert");
        stand("09:10", 13, false);
        arrives("09:10");
        assertThat(text("#alert")).as("an hour is allowed").isEmpty();
        assertThat(text("#problem")).as("it stays until it is dismissed").endsWith("Hold job 3");

        clickOn("#watch").clickOn("#snapshots").clickOn("Mon 4 May 2026 09:00:00");
        arrives("09:00");
        assertThat(window.live().watching().get()).isFalse();
        assertThat(text("#age")).isEqualTo("3 snapshots");
    }

    @Test
    void aDroppedConfigurationIsOfferedAsAScenario() throws IOException {
        String conf = "NodeName=n[1-3] CPUs=8\nPartitionName=main Nodes=n[1-3]\n";
        open(Files.writeString(folder.resolve("site.conf"), conf).toString(), 3);
        Path edited = Files.writeString(folder.resolve("slurm.conf"), conf + "SchedulerParameters=bf_window=120\n");
        interactNoWait(() -> window.documents().drop(List.of(edited.toString())));
        until(() -> lookup("#config-offer").tryQuery().isPresent());
        clickOn("Try it as a scenario");
        until(() -> edits().equals(List.of("Backfill window: 2h")));
        assertThat(text("#scenario-1")).isEqualTo("slurm.conf");
    }

    @Test
    void nothingElseShowsWhileTheFirstInputIsRead() {
        Semaphore read = new Semaphore(0);
        interact(() -> window.documents()
                .openAtStart(new WindowLauncher.Request(
                        List.of("big.swf"),
                        false,
                        progress -> {
                            read.acquireUninterruptibly();
                            return Opening.of(List.of("sample:slipping"), progress);
                        },
                        text -> {})));
        assertThat(lookup("#cover").query().isVisible()).isTrue();
        assertThat(stage.getTitle()).isEqualTo("Slipway");
        read.release();
        until(() -> stage.getTitle().startsWith("sample:slipping"));
        assertThat(lookup("#cover").query().isVisible()).isFalse();
        assertThat(workspace.navigation().page().get()).isEqualTo(Page.TIMELINE);
    }
}
