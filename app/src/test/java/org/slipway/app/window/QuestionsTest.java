package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Options;
import org.slipway.model.study.Options.Named;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Rect;

/** The questions of the manual's how-tos, and the edits and scenarios that they rest on. */
class QuestionsTest extends WindowDriver {
    private void fill(String id, String text) {
        clickOn(id).push(KeyCode.SHORTCUT, KeyCode.A).write(text);
    }

    private void command(String text) {
        fill("#command", text);
        push(KeyCode.ENTER);
        settle();
    }

    private String advice(String button) {
        clickOn(button);
        until(() -> !text("#advice").isEmpty());
        return text("#advice");
    }

    private String verdict() {
        until(() -> text("#noise").startsWith("The change"));
        return text("#verdict");
    }

    private Comparison expected() {
        Scenario after = workspace.scenario().get();
        Trials trials = new Trials(1, share -> {}, new RunCache());
        return Options.of(
                        Named.of(after.baseline()),
                        List.of(Named.of(after)),
                        workspace.future().get(),
                        Past.NONE,
                        trials)
                .first()
                .comparison();
    }

    @Test
    void whoIsDelayedByMaintenanceAndWhichSlotIsCheapest() {
        clickOn("#section-what-if").clickOn("#page-advise");
        fill("#down", "rack 3");
        fill("#down-from", "Mon 14:00");
        assertThat(advice("#find-slot")).contains("As asked, from Mon 2 Mar 14:00", "start later", "the cheapest is");
        clickOn("#open-proposal");
        assertThat(verdict()).isEqualTo(expected().sentence());
        assertThat(text("#compare-basis")).contains("new jobs that arrive");
        assertThat(edits()).singleElement().asString().contains("n[17-24]");
    }

    @Test
    void theSmallestChangeThatMeetsADeadline() {
        clickOn("#section-what-if").clickOn("#page-advise");
        fill("#deadline-job", "109");
        fill("#deadline", "14:00");
        assertThat(advice("#find-change")).contains("The smallest change", "Most of it falls on");
        clickOn("#open-proposal");
        assertThat(verdict()).isEqualTo(expected().effects().sentence());
        assertThat(expected().moved())
                .anyMatch(shift -> shift.id().equals("109")
                        && shift.after() <= workspace.moment().timeBase().parse("2026-03-02T14:00"));
    }

    @Test
    void anotherWindowOrWeightByASweep() {
        clickOn("#section-what-if").clickOn("#page-sweep");
        fill("#values-down", "1h, 2h");
        fill("#values-across", "0");
        clickOn("#run-sweep");
        until(() -> lookup("#sweep").queryTableView().getItems().size() == 2);
        Bounds map = lookup("#heat-map")
                .query()
                .localToScreen(lookup("#heat-map").query().getLayoutBounds());
        clickOn(map.getCenterX(), map.getMinY() + 0.7 * map.getHeight());
        assertThat(verdict()).isEqualTo(expected().effects().sentence()).contains("later");
        assertThat(workspace.scenario().get().edited().policy().get(Settings.WINDOW))
                .isEqualTo(2 * Times.HOUR);
    }

    @Test
    void tuningSwitchesBackfillOnAgain() {
        command("set backfill=off");
        clickOn("#section-what-if")
                .clickOn("#page-tune")
                .clickOn("Keep within the guards")
                .clickOn("#run-tuning");
        until(() -> !text("#tuning").isEmpty());
        assertThat(text("#tuning")).startsWith("Set backfill to on");
        clickOn("#open-tuning");
        assertThat(workspace.scenario().get().edited().policy().get(Settings.BACKFILL))
                .isTrue();
    }

    @Test
    void aReplayInfersTheOutageThatItsRecordShows() throws IOException {
        String trace = IntStream.range(0, 20)
                .mapToObj(job -> (job + 1) + " " + job * 3600 + " " + (job < 3 || job > 7 ? 0 : (8 - job) * 3600)
                        + " 60 1 -1 -1 1 60 -1 1 1 1 -1 1 -1 -1 -1\n")
                .collect(Collectors.joining("", "; MaxProcs: 8\n", ""));
        open(Files.writeString(folder.resolve("outage.swf"), trace).toString(), 8);
        clickOn("#section-what-if").clickOn("#page-replay");
        until(() -> text("#replay-verdict").contains("too far off"));
        clickOn("#infer");
        until(() -> text("#replay-verdict").contains("near enough"));
        assertThat(edits()).singleElement().isEqualTo("Reserve p[1-8] from Thu 1 Jan 03:00 for 5h");
    }

    @Test
    void moreNodesAndMoreLoad() {
        command("add 16 like n01");
        clickOn("#section-what-if").clickOn("#page-compare");
        assertThat(verdict()).isEqualTo(expected().effects().sentence()).contains("start sooner");
        double roomy = expected().after().metrics().values().get(Metric.MEAN_WAIT);
        command("set load-scale=120");
        until(() -> text("#verdict").equals(expected().effects().sentence()));
        assertThat(expected().after().metrics().values().get(Metric.MEAN_WAIT)).isNotEqualTo(roomy);
    }

    @Test
    void everyScenarioCanBeComparedAtOnce() {
        command("add 1 like n01");
        interact(() -> workspace
                .scenarios()
                .branch(workspace.scenario().get().baseline().with(new NodeEdit.Add(16, "n01"))));
        clickOn("#section-what-if").clickOn("#page-compare").clickOn("#all-scenarios");
        until(() -> text("#touched").contains("choose “Add 16 like n01”"));
        assertThat(lookup("#metrics").queryTableView().getItems()).hasSize(3);
    }

    @Test
    void whenANewJobWouldStart() {
        clickOn("#section-what-if").clickOn("#page-advise");
        fill("#submission", "sbatch -N 2 -t 8:00:00");
        assertThat(advice("#find-start")).contains("As asked, it would start on", "With a limit of at most");
    }

    @Test
    void undoingEveryEditRestoresTheBaseline() {
        Snapshot baseline = workspace.scenario().get().edited();
        Stream.of("scancel 101", "sbatch -N 3 -t 50", "add 4 like n01", "scontrol update JobId=109 Priority=9")
                .forEach(this::command);
        clickOn("#edit-0");
        assertThat(workspace.scenario().get().edited().job("101")).isEqualTo(baseline.job("101"));
        IntStream.range(0, 5).forEach(step -> clickOn("#undo"));
        settle();
        assertThat(workspace.scenario().get().edited()).isEqualTo(baseline);
        assertShowsThePlanOf();
    }

    @Test
    void draggingDrawsAWindowAndStretchesALimit() {
        Rect bar = shape(0).rect();
        drag(inChart(bar.right() - 2, bar.y() + 8)).dropBy(60, 0);
        settle();
        assertThat(workspace.scenario().get().edited().job("101").limit())
                .isGreaterThan(workspace.input().get().snapshot().job("101").limit());
        press(KeyCode.SHIFT)
                .drag(inChart(bar.right() + 200, bar.y() + 8))
                .dropBy(80, 60)
                .release(KeyCode.SHIFT);
        settle();
        assertThat(workspace.scenario().get().edited().reservations()).hasSize(1);
    }

    @Test
    void scenariosAreKeptAgainstACrashAndComeBack() throws IOException {
        command("scontrol hold 104");
        clickOn("#new-scenario");
        command("scancel 105");
        List<Draft> drafts = workspace.scenarios().drafts().get();
        Path kept = folder.resolve("recovery/" + ProcessHandle.current().pid() + ".slipway.json");
        until(() -> Files.exists(kept) && Files.readString(kept).contains("scancel"));
        // No process has this number, so the copy looks left behind.
        Files.copy(kept, kept.resolveSibling("2000000000.slipway.json"));
        interact(() -> {
            stop();
            start(stage);
        });
        clickOn("#recover");
        until(() -> workspace.scenarios().drafts().get().equals(drafts));
        assertThat(edits()).hasSize(2);
    }
}
