package org.slipway.app.window;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.columns.Column;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.views.edit.EditForm;

/** Asks what the columns of a table of jobs hold. */
final class ColumnsForm {
    private static final String NOT_THERE = "(none)";
    private static final String USUAL_UNIT = "as written";

    private record Choice(ComboBox<String> column, ComboBox<String> unit) {
        ColumnChoice.Pick pick() {
            int number = column.getSelectionModel().getSelectedIndex();
            return new ColumnChoice.Pick(
                    number == 0 ? "" : Integer.toString(number),
                    USUAL_UNIT.equals(unit.getValue()) ? "" : unit.getValue());
        }
    }

    private ColumnsForm() {}

    static void show(Window owner, JobColumns header, Consumer<ColumnChoice> chosen) {
        EditForm form = new EditForm(
                "Columns of the table",
                header.lack().map(lack -> Phrases.capitalised(lack) + ". ").orElse("")
                        + "A job needs a size, and a limit, a run time, or a start and an end. A unit is for plain numbers.");
        Map<Column, Choice> choices = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            Choice choice = new Choice(columnBox(header, column), unitBox(header, column));
            form.row(label(column), choice.column(), choice.unit());
            choices.put(column, choice);
        }
        form.show(owner, () -> {
            Map<Column, ColumnChoice.Pick> picks = new EnumMap<>(Column.class);
            choices.forEach((column, choice) -> picks.put(column, choice.pick()));
            ColumnChoice choice = new ColumnChoice(picks);
            header.with(choice).lack().ifPresent(lack -> {
                throw new BadInputException(lack);
            });
            chosen.accept(choice);
        });
    }

    private static String label(Column column) {
        return column == Column.GPUS ? "GPUs" : Phrases.capitalised(column.key());
    }

    /** Each column with its first value, which says more than many a name. */
    private static ComboBox<String> columnBox(JobColumns header, Column column) {
        ComboBox<String> box = new ComboBox<>();
        box.getItems().add(NOT_THERE);
        for (int place = 0; place < header.names().size(); place++) {
            String example = header.sample().isEmpty()
                    ? ""
                    : header.sample().get(0).get(place).strip();
            box.getItems()
                    .add(header.names().get(place)
                            + (example.isEmpty() ? "" : "  (" + StringUtils.abbreviate(example, 24) + ")"));
        }
        box.getSelectionModel().select(header.place(column) + 1);
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }

    private static ComboBox<String> unitBox(JobColumns header, Column column) {
        ComboBox<String> box = new ComboBox<>();
        box.getItems().add(USUAL_UNIT);
        box.getItems().addAll(column.units());
        box.setValue(header.unit(column).isEmpty() ? USUAL_UNIT : header.unit(column));
        box.setId("unit-" + column.key());
        box.setAccessibleText("Unit of " + column.key());
        box.setMinWidth(Region.USE_PREF_SIZE);
        box.setMaxWidth(Double.MAX_VALUE);
        box.setVisible(!column.units().isEmpty());
        return box;
    }
}
