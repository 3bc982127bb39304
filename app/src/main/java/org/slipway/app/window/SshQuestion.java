package org.slipway.app.window;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;

/** Puts a question of ssh's to the user: a password, a second factor, or whether to trust a host's key. */
final class SshQuestion {
    private SshQuestion() {}

    /** Waits for the answer, and so is not for the UI thread. It is empty if the user cancels. */
    static Optional<String> ask(Window owner, String question) {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
        Platform.runLater(() -> {
            TextField field = question.contains("(yes/no") ? new TextField() : new PasswordField();
            field.setId("ssh-answer");
            field.setAccessibleText(question);
            VBox content = new VBox(8, Controls.paragraph(Phrases.printable(question.strip())), field);
            content.setPrefWidth(460);
            Dialog<ButtonType> dialog = new Dialog<>();
            dialog.initOwner(owner);
            dialog.setTitle("ssh asks");
            dialog.getDialogPane().setContent(content);
            dialog.getDialogPane().getButtonTypes().setAll(ButtonType.OK, ButtonType.CANCEL);
            dialog.setOnHidden(event -> answer.complete(
                    Optional.of(field.getText()).filter(any -> ButtonType.OK.equals(dialog.getResult()))));
            dialog.show();
            field.requestFocus();
        });
        return answer.join();
    }
}
