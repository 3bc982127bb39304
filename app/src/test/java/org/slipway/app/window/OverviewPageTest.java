package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.views.queue.QueueRow;

/** The overview and the table of jobs, as a new user would try them. */
class OverviewPageTest extends WindowDriver {
    private Node link(String within, String beginning) {
        return from(lookup(within).<Node>query())
                .lookup((Node node) ->
                        node instanceof Hyperlink link && link.getText().startsWith(beginning))
                .query();
    }

    private List<String> texts(String within) {
        return from(lookup(within).<Node>query())
                .lookup((Node node) -> node instanceof Labeled)
                .queryAllAs(Labeled.class)
                .stream()
                .map(Labeled::getText)
                .toList();
    }

    private void showOverview() {
        clickOn("#section-overview");
        until(() -> lookup("#topic-out").tryQuery().isPresent());
    }

    private List<String> listedNodes() {
        return lookup("#nodes").<Integer>queryTableView().getItems().stream()
                .map(node -> workspace.moment().cluster().node(node).name())
                .toList();
    }

    private TableView<QueueRow> jobs() {
        return lookup("#queue").queryTableView();
    }

    @Test
    void twoClicksShowWhoHasWaitedLongestWhyGpusAreIdleAndWhichNodesAreDrained() throws IOException {
        open(Files.writeString(folder.resolve("site.json"), """
                {"slipway": 3, "policy": {"preset": "conservative"},
                 "nodes": [{"names": "c[1-2]", "cores": 8}, {"names": "c[3-4]", "cores": 8, "state": "drained", "note": "bad fan"},
                           {"names": "g1", "cores": 8, "gpus": 4}],
                 "jobs": [{"id": 1, "nodes": 1, "cores": 8, "gpus": 1, "limit": "3h",
                           "running": {"since": "-1h", "shares": [{"nodes": "g1", "cores": 8, "gpus": 1}]}},
                          {"id": 2, "user": "ada", "nodes": 3, "limit": "1h", "submit": "-2h"},
                          {"id": 3, "user": "bo", "nodes": 1, "limit": "1h", "submit": "-9h", "held": true},
                          {"id": 4, "user": "ada", "nodes": 3, "limit": "1h", "submit": "-1h", "array": "1-2"}]}
                """).toString(), 5);

        showOverview();
        assertThat(text("#figure-cores")).isEqualTo("20%");
        assertThat(texts("#topic-longest")).containsSequence("Waited longest", "9h", "job 3 of bo", "Held");
        clickOn(link("#topic-longest", "job 3"));
        assertThat(text("#inspector-title")).startsWith("Job 3");
        type(KeyCode.ESCAPE);

        showOverview();
        assertThat(texts("#tile-gpus")).containsSequence("25%", "1 of 4", "Idle:", "3 stranded");
        clickOn(link("#tile-gpus", "3 stranded"));
        assertThat(listedNodes()).containsExactly("g1");

        showOverview();
        assertThat(texts("#topic-out")).containsSequence("c[3-4]", "drained", "bad fan");
        clickOn(link("#topic-out", "c[3-4]"));
        assertThat(listedNodes()).containsExactly("c3", "c4");

        showOverview();
        clickOn("#figure-queue");
        assertThat(text("#job-count")).isEqualTo("3 waiting (4 tasks)");
        clickOn("#column-waited");
        assertThat(jobs().getItems()).extracting(QueueRow::id).containsExactly("3", "2", "4");
        clickOn("#column-waited").clickOn("▸");
        assertThat(jobs().getItems()).extracting(QueueRow::id).containsExactly("4", "4_1", "4_2", "2", "3");
        clickOn("#filter").type(KeyCode.END).write(" user:bo").type(KeyCode.ENTER);
        assertThat(text("#inspector-title")).startsWith("Job 3");
        clickOn("#copy-jobs");
        until(() -> text("#job-count").equals("1 waiting. Copied 1 row."));
        interact(() -> assertThat(Clipboard.getSystemClipboard().getString()).contains("\t3\tHeld\t32400\t"));
    }
}
