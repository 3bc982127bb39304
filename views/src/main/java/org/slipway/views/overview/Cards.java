package org.slipway.views.overview;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.overview.Briefing;
import org.slipway.views.drawing.overview.Fill;
import org.slipway.views.drawing.overview.Lead;
import org.slipway.views.drawing.overview.Phrase;
import org.slipway.views.theme.Controls;

/** Makes the controls of the overview's parts. The bars of {@code narrow} ones are shorter. */
record Cards(Palette palette, boolean narrow, Consumer<Lead> follow) {
    private static final double KEY = 8;

    Region tile(Briefing.Tile tile) {
        Labeled figure = phrase(tile.figure());
        figure.setId("figure-" + tile.key());
        figure.getStyleClass().add("figure");
        figure.setAccessibleText(tile.name() + ": " + tile.figure().text());
        figure.setMinWidth(Region.USE_PREF_SIZE);
        HBox head = new HBox(10, figure);
        head.setAlignment(Pos.CENTER_LEFT);
        if (!tile.bar().isEmpty()) {
            head.getChildren().add(bar(tile.bar()));
            HBox.setHgrow(head.getChildren().get(1), Priority.ALWAYS);
        }
        VBox box = panel("tile-" + tile.key(), Controls.label(tile.name(), "muted"), head);
        tile.lines().forEach(line -> box.getChildren().add(line(line)));
        return box;
    }

    Region partition(Briefing.Card card) {
        GridPane grid = new GridPane();
        grid.getStyleClass().add("gauges");
        ColumnConstraints rest = new ColumnConstraints(0, 100, Double.MAX_VALUE);
        rest.setHgrow(Priority.ALWAYS);
        ColumnConstraints percent = new ColumnConstraints(44);
        percent.setHalignment(HPos.RIGHT);
        grid.getColumnConstraints()
                .addAll(
                        new ColumnConstraints(104),
                        new ColumnConstraints(narrow ? 56 : 140),
                        percent,
                        new ColumnConstraints(146),
                        rest);
        for (Briefing.Gauge gauge : card.gauges()) {
            Region bar = bar(gauge.bar());
            GridPane.setMargin(bar, new Insets(4, 0, 0, 0));
            grid.addRow(
                    grid.getRowCount(),
                    Controls.paragraph(gauge.name(), "muted"),
                    bar,
                    Controls.label(gauge.percent(), "heading"),
                    phrase(gauge.amounts()),
                    line(gauge.idle()));
        }
        for (Briefing.Fact fact : card.facts()) {
            Region line = line(fact.line());
            GridPane.setColumnSpan(line, 4);
            grid.addRow(grid.getRowCount(), Controls.label(fact.name(), "muted"), line);
        }
        grid.getChildren().forEach(cell -> GridPane.setValignment(cell, VPos.TOP));
        Label name = Controls.label(card.name(), "heading", "name");
        name.setMinWidth(104);
        HBox head = new HBox(8, name, line(card.summary()));
        head.setAlignment(Pos.CENTER_LEFT);
        head.setFillHeight(false);
        HBox.setHgrow(head.getChildren().get(1), Priority.ALWAYS);
        return panel("", head, grid);
    }

    Region topic(Briefing.Topic topic) {
        VBox box = panel("topic-" + topic.key(), Controls.label(topic.title(), "heading"));
        topic.lines().forEach(line -> box.getChildren().add(line(line)));
        return box;
    }

    private static VBox panel(String id, Node... children) {
        VBox box = new VBox(children);
        box.setId(id);
        box.getStyleClass().add("panel");
        box.setMinWidth(0);
        return box;
    }

    private Region line(Briefing.Line line) {
        return new Flow(line.phrases().stream().map(this::phrase).toList());
    }

    private Labeled phrase(Phrase phrase) {
        Labeled label = phrase.lead() == Lead.To.NOWHERE
                ? Controls.paragraph(
                        phrase.text(),
                        switch (phrase.tone()) {
                            case PLAIN -> "plain";
                            case MUTED -> "muted";
                            case WARNING -> Styles.WARNING;
                        })
                : Controls.link("", phrase.text(), () -> follow.accept(phrase.lead()));
        Fill key = phrase.key();
        if (key != null) {
            label.setGraphic(new Rectangle(KEY, KEY, colour(key)));
        }
        if (!phrase.help().isEmpty()) {
            Controls.hint(label, phrase.help());
        }
        return label;
    }

    private Region bar(List<Briefing.Segment> segments) {
        Pane bar = new Pane();
        bar.getStyleClass().add("use-bar");
        double from = 0;
        for (Briefing.Segment segment : segments) {
            Rectangle part = new Rectangle(0, 0, colour(segment.fill()));
            part.setManaged(false);
            part.xProperty().bind(bar.widthProperty().multiply(from));
            part.widthProperty().bind(bar.widthProperty().multiply(segment.share()));
            part.heightProperty().bind(bar.heightProperty());
            bar.getChildren().add(part);
            from += segment.share();
        }
        return bar;
    }

    private Color colour(Fill fill) {
        return Color.web(fill.colour(palette).hex());
    }
}
