package org.slipway.app.window;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import javafx.stage.Stage;
import org.slipway.app.work.Background;
import org.slipway.model.io.Capture;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.edit.EditForm;

/** Asks which cluster to capture, and captures it. */
final class CaptureForm {
    private CaptureForm() {}

    static void show(Stage stage, Background background, Consumer<Path> captured) {
        EditForm form = new EditForm(
                "Capture a cluster",
                "Slipway runs the scheduler's read-only queries, through your own ssh or, with no host, on this machine. Several captures make a series for the Slippage tab.");
        TextField host = form.field("Host", "");
        TextField folder = form.field(
                "Folder",
                Path.of(
                                System.getProperty("user.home"),
                                "capture-"
                                        + DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
                                                .format(LocalDateTime.now(ZoneId.systemDefault())))
                        .toString());
        TextField count = form.field("Captures", "1");
        TextField every = form.field("Every", "5m");
        TextField timeout = form.field("Timeout", Durations.exact(Capture.USUAL_TIMEOUT));
        form.show(stage, () -> {
            Capture capture = Capture.on(host.getText().strip(), Durations.parse(timeout.getText(), 1));
            long interval = Durations.parse(every.getText(), Times.MINUTE);
            if (!count.getText().strip().matches("[1-9]\\d{0,5}")) {
                throw new BadInputException("the number of captures must be a whole number");
            }
            int times = Integer.parseInt(count.getText().strip());
            Path target = Source.path(folder.getText().strip());
            background.start(
                    "Capturing",
                    progress -> {
                        capture.repeat(target, times, interval, progress, taken -> {});
                        return target;
                    },
                    captured);
        });
    }
}
