package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.Hit;

class TimelinePageTest extends WindowDriver {
    @Test
    void aTweakIsOutlinedAndTheSitesValueComesBack() {
        resize(1366, 768);
        until(() -> stage.getScene().getHeight() <= 768);
        assertThat(lookup("#gantt").query().getLayoutBounds().getHeight()).isGreaterThan(0.6 * 768);
        assertThat(text("#metrics-basis")).startsWith("Over a run of ");
        assertThat(text("#name-backfill-window")).isEqualTo("bf_window");

        doubleClickOn("#value-backfill-window").write("2h").type(KeyCode.ENTER);
        settle();
        clickOn(clearChip().orElseThrow());
        settle();
        assertThat(clearChip()).isEmpty();

        clickOn("#reset-backfill-window");
        assertThat(edits()).isEmpty();
    }

    private Optional<Point2D> clearChip() {
        GanttLayout chart = chart();
        return IntStream.range(0, 200 * 8)
                .mapToObj(i -> new Point2D(i % 200 * 5, chart.scale().plot().bottom() + i / 200 * 10 + 15))
                .filter(point -> chart.hit(point.getX(), point.getY()).area() == Hit.Area.CLEAR)
                .findFirst()
                .map(point -> inChart(point.getX() + 5, point.getY()));
    }

    @Test
    void pageDownAnswersAndThenTurnsALessonThatIsPresented() {
        interactNoWait(() -> window.classroom().open("easy"));
        until(() -> window.classroom().present().isPresent());
        type(KeyCode.F5);
        settle();
        assertThat(chart().figures().shapes()).noneMatch(shape -> shape.mark() == Mark.PROMISED);

        type(KeyCode.PAGE_DOWN);
        settle();
        assertThat(shape(1).mark()).isEqualTo(Mark.PROMISED);

        type(KeyCode.PAGE_DOWN);
        assertThat(text("#lesson-count")).startsWith("Step 2 ");
        type(KeyCode.PAGE_UP);
        assertThat(text("#lesson-count")).startsWith("Step 1 ");
    }
}
