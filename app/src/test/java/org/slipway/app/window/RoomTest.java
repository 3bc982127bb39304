package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TreeTableCell;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.slipway.views.workspace.Page;

/** Every page in the window of a small laptop. */
class RoomTest extends WindowDriver {
    /** The texts that end in an ellipsis for want of room. A table's cells may, since its columns can be widened. */
    static Stream<String> clipped(Node node) {
        if (!node.isVisible() || node instanceof TableCell || node instanceof TreeTableCell) {
            return Stream.of();
        }
        if (node instanceof Labeled label
                && label.lookup(".text") instanceof Text shown
                && shown.getParent().equals(label)
                && shown.getText() != null
                && shown.getText().endsWith("...")
                && !String.valueOf(label.getText()).endsWith("...")) {
            return Stream.of(label.getText());
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(RoomTest::clipped)
                : Stream.of();
    }

    @Override
    boolean rasterised() {
        return true;
    }

    @Test
    void theChartHasMostOfTheHeightAndNoPageClipsAText() {
        resize(1366, 738);
        settle();
        assertThat(lookup("#gantt").query().getLayoutBounds().getHeight()).isGreaterThan(0.6 * 768);
        interactNoWait(() -> workspace.select("107"));
        until(() -> workspace.why().isPresent());
        Set<String> faults = new TreeSet<>();
        for (Page page : Page.values()) {
            go(page);
            interact(() -> clipped(stage.getScene().getRoot()).forEach(text -> faults.add(page + ": " + text)));
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void theRailReturnsToWhereEachSectionWasLeftAndOneWordFinds() {
        clickOn("#section-what-if")
                .clickOn("#page-sweep")
                .clickOn("#section-learn")
                .clickOn("#section-what-if");
        assertThat(workspace.navigation().page().get()).isEqualTo(Page.SWEEP);
        assertThat(lookup("#drawer").query().isVisible()).isFalse();
        clickOn("#command").write("n03").type(KeyCode.ENTER);
        assertThat(text("#inspector-title")).contains("n03");
        clickOn("#close-drawer").clickOn("#command").write("fluids1").type(KeyCode.ENTER);
        assertThat(lookup("#drawer").query().isVisible()).isFalse();
        assertThat(workspace.navigation().page().get()).isEqualTo(Page.JOBS);
        assertThat(lookup("#filter").queryTextInputControl().getText()).isEqualTo("fluids1");
    }
}
