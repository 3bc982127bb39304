package org.slipway.views.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.scenario.Input;
import org.slipway.views.Benches;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Survey;
import org.slipway.views.workspace.Workspace;

class OverviewModelTest {
    private final Workspace workspace = Benches.open("backfill");
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final OverviewModel model = new OverviewModel(workspace, new Errand(workspace, work::add, Runnable::run));

    private void survey(Workspace of) {
        Input input = of.input().get();
        Overview overview = Overview.of(input, of.moment().run(), of.moment().plan());
        workspace.insights().survey().set(Optional.of(new Survey(input, of.moment(), overview, Optional.empty())));
    }

    @Test
    void itSaysNothingWhileHiddenOrOfAnotherInput() {
        survey(workspace);
        assertThat(model.briefing().get()).isEmpty();
        model.shown().set(true);
        assertThat(model.briefing().get()).isPresent();
        survey(Benches.open("gpus"));
        assertThat(model.briefing().get()).isEmpty();
    }

    @Test
    void theFileIsWrittenElsewhereAndAFailureGoesToTheBanner(@TempDir Path folder) {
        survey(workspace);
        Path file = folder.resolve("now.html");
        model.save(file);
        assertThat(file).doesNotExist();
        work.remove().run();
        assertThat(file)
                .content(StandardCharsets.UTF_8)
                .contains("Waited longest")
                .doesNotContain("Looking…");
        assertThat(model.status().get()).isEqualTo("Saved " + file + ".");

        model.save(file.resolve("under-a-file.html"));
        work.remove().run();
        assertThat(workspace.problem().get()).contains("under-a-file.html");
        assertThat(model.status().get()).isEmpty();
    }
}
