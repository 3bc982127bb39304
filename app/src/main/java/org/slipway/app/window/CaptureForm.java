package org.slipway.app.window;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import javafx.stage.Stage;
import org.slipway.model.io.Arrival;
import org.slipway.model.io.Capture;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.edit.EditForm;

/** Asks which cluster to capture, and how often. */
final class CaptureForm {
    /**
     * @param host empty for this machine
     * @param folder gets a folder for each capture
     * @param slip how far a promise may slip before it is flagged
     */
    record Answers(String host, Path folder, long every, long slip, long timeout) {
        static Answers usual() {
            String name = "capture-"
                    + DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
                            .format(LocalDateTime.now(ZoneId.systemDefault()));
            return new Answers(
                    "",
                    Path.of(System.getProperty("user.home"), name),
                    5 * Times.MINUTE,
                    Arrival.USUAL_SLIP,
                    Capture.USUAL_TIMEOUT);
        }
    }

    private CaptureForm() {}

    static void show(Stage stage, Answers last, Consumer<Answers> given) {
        EditForm form = new EditForm(
                "Capture a cluster",
                "Slipway runs the scheduler's read-only queries, through your own ssh or, with no host, on this machine. Refresh captures it again, and Watch does so at an interval and flags the promises that slip by more than is allowed.");
        TextField host = form.field("Host", last.host());
        TextField folder = form.field("Folder", last.folder().toString());
        TextField every = form.field("Interval", Durations.exact(last.every()));
        TextField slip = form.field("Slip", Durations.exact(last.slip()));
        TextField timeout = form.field("Timeout", Durations.exact(last.timeout()));
        form.show(stage, () -> {
            Answers answers = new Answers(
                    host.getText().strip(),
                    Source.path(folder.getText().strip()),
                    Durations.parse(every.getText(), Times.MINUTE),
                    Durations.parse(slip.getText(), Times.MINUTE),
                    Durations.parse(timeout.getText(), 1));
            Capture.on(answers.host(), answers.timeout());
            if (answers.every() < 1) {
                throw new BadInputException("captures must be at least a second apart");
            }
            given.accept(answers);
        });
    }
}
