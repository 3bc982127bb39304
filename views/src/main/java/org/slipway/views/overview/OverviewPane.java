package org.slipway.views.overview;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.slipway.model.message.Phrases;
import org.slipway.views.drawing.overview.Briefing;
import org.slipway.views.study.Saving;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The cluster at the playhead: its headline figures, then its partitions beside what needs attention. */
public final class OverviewPane extends ScrollPane {
    private static final double GAP = 10;
    private static final double TOPICS_WIDTH = 380;

    private static final double NARROW_TOPICS_WIDTH = 310;

    /** So few partitions would leave a hole beside what needs attention, which then stands below them. */
    private static final int FEW_PARTITIONS = 2;

    /** How much the page's width has room for. */
    private enum Room {
        ONE_COLUMN,
        NARROW_COLUMNS,
        TWO_COLUMNS,
        THREE_COLUMNS;

        static Room in(double width) {
            if (width >= 1780) {
                return THREE_COLUMNS;
            }
            return width >= 1120 ? TWO_COLUMNS : width >= 920 ? NARROW_COLUMNS : ONE_COLUMN;
        }
    }

    private static final int FIRST_PARTITIONS = 24;

    private final Workspace workspace;
    private final OverviewModel model;
    private final Label when = Controls.paragraph("", "muted");
    private final Label overlap = Controls.paragraph(Briefing.OVERLAP, "muted");
    private final VBox warnings = new VBox(GAP);
    private final GridPane tiles = grid();
    private final GridPane partitions = grid();
    private final GridPane topics = grid();
    private final BorderPane columns = new BorderPane();
    private final Hyperlink more = Controls.link("all-partitions", "", this::showAll);

    /** A part that says the same keeps its controls, and with them the focus and a click that is under way. */
    private Map<Object, Region> made = new HashMap<>();

    private boolean all;

    public OverviewPane(Workspace workspace, OverviewModel model) {
        this.workspace = workspace;
        this.model = model;
        setId("overview");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        columns.setCenter(new VBox(GAP, partitions, more, overlap));
        VBox page = new VBox(GAP, head(), warnings, tiles, columns);
        page.getStyleClass().add("overview");
        setContent(page);
        Workspace.onChange(() -> made.clear(), workspace.theme());
        Workspace.follow(this::show, model.briefing(), workspace.theme());
        widthProperty().addListener((observed, before, after) -> {
            if (Room.in(before.doubleValue()) != Room.in(after.doubleValue())) {
                made.clear();
                show();
            }
        });
        model.shown().bind(sceneProperty().isNotNull());
    }

    private HBox head() {
        when.setId("overview-time");
        Label status = Controls.label("", "muted");
        status.setMaxWidth(TOPICS_WIDTH);
        status.textProperty().bind(model.status());
        Button save = Controls.button(
                "save-overview", "Save as HTML…", () -> Saving.ask(workspace, this, "overview.html", model::save));
        Controls.hint(save, "Saves this page as one file, to print or to send. It names users and jobs.");
        Workspace.follow(() -> save.setDisable(model.briefing().get().isEmpty()), model.briefing());
        HBox head = new HBox(GAP, when, Controls.spacer(), status, save);
        head.setAlignment(Pos.CENTER_LEFT);
        return head;
    }

    private static GridPane grid() {
        GridPane grid = new GridPane();
        grid.setHgap(GAP);
        grid.setVgap(GAP);
        return grid;
    }

    private void showAll() {
        all = true;
        show();
    }

    private void show() {
        Optional<Briefing> briefing = model.briefing().get();
        when.setText(briefing.map(Briefing::when).orElse("Looking at the cluster…"));
        Stream.of(tiles, columns).forEach(part -> Controls.show(part, briefing.isPresent()));
        warnings.getChildren()
                .setAll(briefing.map(Briefing::warnings).orElse(List.of()).stream()
                        .map(OverviewPane::warning)
                        .toList());
        Controls.show(warnings, !warnings.getChildren().isEmpty());
        briefing.ifPresent(this::arrange);
    }

    private static Label warning(String text) {
        Label label = Controls.paragraph(text, "caution");
        label.setMaxWidth(Double.MAX_VALUE);
        return label;
    }

    private void arrange(Briefing briefing) {
        Room room = Room.in(getWidth());
        boolean beside = room != Room.ONE_COLUMN && briefing.partitions().size() > FEW_PARTITIONS;
        boolean narrow = beside && room == Room.NARROW_COLUMNS;
        Cards cards = new Cards(workspace.palette(), narrow, model::follow);
        Map<Object, Region> before = made;
        made = new HashMap<>();

        List<Briefing.Card> listed = briefing.partitions().stream()
                .limit(all ? Long.MAX_VALUE : FIRST_PARTITIONS)
                .toList();
        fill(
                tiles,
                controls(briefing.tiles(), cards::tile, before),
                briefing.tiles().size());
        fill(
                partitions,
                controls(listed, cards::partition, before),
                room == Room.THREE_COLUMNS && listed.size() > 1 ? 2 : 1);
        fill(
                topics,
                controls(briefing.topics(), cards::topic, before),
                beside ? 1 : room.compareTo(Room.TWO_COLUMNS) >= 0 ? 3 : 2);
        more.setText("Show all " + Phrases.count(briefing.partitions().size(), "partition"));
        Controls.show(overlap, listed.size() > 1);
        Controls.show(more, listed.size() < briefing.partitions().size());
        topics.setPrefWidth(narrow ? NARROW_TOPICS_WIDTH : TOPICS_WIDTH);
        if (beside ? columns.getRight() == null : columns.getBottom() == null) {
            columns.getChildren().remove(topics);

            BorderPane.setMargin(topics, beside ? new Insets(0, 0, 0, GAP) : new Insets(GAP, 0, 0, 0));
            (beside ? columns.rightProperty() : columns.bottomProperty()).set(topics);
        }
    }

    private <T> List<Region> controls(List<T> parts, Function<T, Region> make, Map<Object, Region> before) {
        return parts.stream()
                .map(part -> made.computeIfAbsent(
                        part, key -> before.containsKey(part) ? before.get(part) : make.apply(part)))
                .toList();
    }

    /** In rows of so many equal columns. */
    private static void fill(GridPane grid, List<Region> cells, int across) {
        ColumnConstraints column = new ColumnConstraints();
        column.setPercentWidth(100.0 / across);
        grid.getColumnConstraints().setAll(Collections.nCopies(across, column));
        grid.getChildren().retainAll(cells);
        for (int index = 0; index < cells.size(); index++) {
            Region cell = cells.get(index);
            GridPane.setConstraints(cell, index % across, index / across);
            if (cell.getParent() == null) {
                grid.getChildren().add(index, cell);
            }
        }
    }
}
