package org.slipway.app.window;

import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.apache.commons.lang3.SystemUtils;
import org.slipway.views.theme.Controls;

/** The list of keys and mouse actions. */
final class Shortcuts {
    private static final List<String> COLUMNS = List.of("""
Anywhere
Space\tPlay or pause
Ctrl+comma, full stop\tPrevious or next start or end
Escape\tSelect nothing, and close the drawer
Ctrl+O, Ctrl+Shift+O\tOpen files, or a folder
Ctrl+V\tOpen the text on the clipboard
Ctrl+S\tSave
Ctrl+Z, Ctrl+Shift+Z\tUndo, redo
Ctrl+F\tFind a job
Ctrl+K\tType a command
Ctrl+1 to 7\tThe sections of the rail
Ctrl+plus, minus, 0\tMagnify the window
F2\tGlossary
F5\tPresentation mode
F6, Tab\tNext pane, next control
F10\tThe menus; What-if edits the selection
In a lesson
            Page Down, Page Up\tAnswer or go on; go back
            In Be the scheduler
Comma, full stop\tChoose a job
Arrows, Enter, Delete\tMove it, place it, take it out""", """
In the chart
Wheel, W, S\tZoom time
Drag, A, D, arrows\tPan and scroll
Ctrl+wheel, E, Q\tStretch the rows
P, C\tPlan or forecast; clear the outlines
            Click the time axis\tMove the playhead
F, Home\tShow the selection, or the whole run
Comma, full stop\tPrevious or next job in the queue
Right-click\tEdit; copy or save the picture
Shift+drag\tDraw a maintenance window
Drag a bar's end\tChange its time limit
In the slippage chart
Click a step, arrows\tGo to a slip
In the machine
Drag, arrows\tOrbit
Wheel, W, S\tZoom
X, Y, Z, Home\tLook along an axis, or from the front
E, Q\tPull the planes apart, or together
Comma, full stop\tShow one plane
F\tFade what is not selected
M\tIts own page, or the timeline""");

    private Shortcuts() {}

    static void show(Window owner) {
        Controls.inform(
                owner,
                "Keys and mouse",
                new HBox(32, COLUMNS.stream().map(Shortcuts::column).toArray(GridPane[]::new)));
    }

    private static GridPane column(String lines) {
        GridPane grid = new GridPane(18, 4);
        lines.replace("Ctrl", SystemUtils.IS_OS_MAC ? "Cmd" : "Ctrl")
                .lines()
                .map(line -> line.split("\t", -1))
                .forEach(parts -> grid.addRow(
                        grid.getRowCount(),
                        parts.length == 1
                                ? new Label[] {Controls.label(parts[0], "heading")}
                                : new Label[] {Controls.label(parts[0], "muted"), Controls.label(parts[1])}));
        grid.setMinWidth(Region.USE_PREF_SIZE);
        return grid;
    }
}
