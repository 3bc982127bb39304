package org.slipway.views.study;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.stage.FileChooser;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.io.text.Source;
import org.slipway.model.report.Rows;
import org.slipway.views.workspace.Workspace;

/** Asks where to save something, and puts a failure in the banner. */
public final class Saving {
    private Saving() {}

    public static void ask(Workspace workspace, Node owner, String name, Consumer<Path> write) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(name);
        Optional.ofNullable(chooser.showSaveDialog(owner.getScene().getWindow()))
                .ifPresent(file -> workspace.attempt(() -> write.accept(Source.path(file.getPath()))));
    }

    static void csv(Workspace workspace, Node owner, String stem, Rows rows) {
        ask(
                workspace,
                owner,
                stem + ".csv",
                file -> AtomicFile.write(file, out -> {
                    StringWriter text = new StringWriter();
                    rows.printCsv(new PrintWriter(text));
                    out.write(text.toString().getBytes(StandardCharsets.UTF_8));
                }));
    }
}
