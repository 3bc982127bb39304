package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuBar;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Test;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Page;

/** What a screen reader and a keyboard need. */
class AccessTest extends WindowDriver {
    private static Stream<Node> controls(Node node) {
        boolean input = node instanceof ButtonBase
                || node instanceof TextInputControl
                || node instanceof ComboBox
                || node instanceof Slider
                || node instanceof TableView
                || node instanceof PaintedPane;
        if (!node.isVisible() || node instanceof MenuBar) {
            return Stream.of();
        }
        return input
                ? Stream.of(node)
                : node instanceof Parent parent
                        ? parent.getChildrenUnmodifiable().stream().flatMap(AccessTest::controls)
                        : Stream.of();
    }

    private static boolean named(Node node) {
        return node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) != null
                || !Objects.toString(
                                node instanceof Labeled labeled && node.getAccessibleText() == null
                                        ? labeled.getText()
                                        : node.getAccessibleText(),
                                "")
                        .isBlank();
    }

    @Test
    void everyControlHasANameAndCanTakeTheKeyboard() {
        Set<String> faults = new TreeSet<>();
        Runnable audit = () -> controls(stage.getScene().getRoot())
                .filter(node -> !named(node) || !node.isFocusTraversable())
                .forEach(node -> faults.add((named(node) ? "out of reach: " : "no name: ")
                        + node.getClass().getSimpleName() + "#" + node.getId()));
        interactNoWait(() -> workspace.select("107"));
        until(() -> workspace.why().isPresent());

        for (Page page : Page.values()) {
            interactNoWait(() -> workspace.navigation().go(page));
            settle();
            interact(audit);
        }
        assertThat(faults).isEmpty();
    }
}
