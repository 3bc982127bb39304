package org.slipway.views.policy;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Setting;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The controls for one setting, chosen by its domain. */
final class SettingRow<T> extends VBox {
    private final Setting<T> setting;
    private final SettingModel<T> model;
    private final List<Runnable> refreshers = new ArrayList<>();
    private boolean refreshing;

    SettingRow(Workspace workspace, Setting<T> setting) {
        this.setting = setting;
        model = new SettingModel<>(workspace, setting);
        Domain<T> domain = setting.domain();
        Parent head;
        if (domain instanceof Domain.Range range) {
            head = titled(field());
            getChildren().addAll(head, slider(range));
        } else if (domain instanceof Domain.Text) {
            TextField field = field();
            head = new VBox(2, row(named(Controls.label(setting.label()))), field);
            getChildren().add(head);
        } else {
            head = domain instanceof Domain.Choice<?> choice
                    ? titled(choice(
                            choice.values().stream().map(domain.type()::cast).toList()))
                    : row(named(checkBox()));
            getChildren().add(head);
        }
        getChildren().addAll(way(), refusal());
        setSpacing(2);
        setId("setting-" + setting.key());
        Controls.hint(this, model.help());
        Workspace.follow(
                () -> {
                    refreshing = true;
                    refreshers.forEach(Runnable::run);
                    refreshing = false;
                    // The way back stays open where an edit has made the setting idle.
                    getChildren().stream()
                            .filter(part -> !(part instanceof Hyperlink))
                            .forEach(part -> part.setDisable(!model.applies()));
                    head.getStyleClass().remove("changed");
                    if (model.changed()) {
                        head.getStyleClass().add("changed");
                    }
                },
                workspace.scenario(),
                workspace.scenarios().later());
    }

    private Label refusal() {
        Label label = Controls.paragraph("", Styles.WARNING);
        label.setId("refusal-" + setting.key());
        refreshers.add(() -> {
            label.setText(model.refusal());
            Controls.show(label, !label.getText().isEmpty());
        });
        return label;
    }

    private HBox titled(Control control) {
        Label label = Controls.paragraph(setting.label());
        label.setLabelFor(control);
        control.setMinWidth(USE_PREF_SIZE);
        return row(named(label), Controls.spacer(), control);
    }

    private static HBox row(Node... parts) {
        HBox row = new HBox(parts);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** The plain name over the scheduler's own. */
    private VBox named(Labeled plain) {
        Label own = Controls.label("", "own-name");
        own.setId("name-" + setting.key());
        own.setMnemonicParsing(false);
        refreshers.add(() -> {
            own.setText(model.schedulerName());
            Controls.show(own, !own.getText().isEmpty());
        });
        plain.getStyleClass().add("plain-name");
        VBox names = new VBox(plain, own);
        names.setAlignment(Pos.CENTER_LEFT);
        return names;
    }

    /** The way back to the site's value. */
    private Hyperlink way() {
        Hyperlink back = Controls.link("reset-" + setting.key(), "", model::reset, "reset");
        refreshers.add(() -> {
            back.setText("Back to the site's value, " + model.siteText());
            Controls.show(back, model.changed());
        });
        return back;
    }

    private TextField field() {
        TextField field = new TextField();
        field.setId("value-" + setting.key());
        field.setPrefWidth(78);
        Runnable commit = () -> {
            model.type(field.getText());
            field.setText(model.text());
        };
        field.setOnAction(event -> commit.run());
        field.focusedProperty().addListener((observed, before, focused) -> {
            if (!focused) {
                commit.run();
            }
        });
        refreshers.add(() -> field.setText(model.text()));
        return field;
    }

    private MarkedSlider slider(Domain.Range range) {
        Slider slider = new Slider();
        MarkedSlider marked = new MarkedSlider(slider, "site-" + setting.key());
        slider.setId("slider-" + setting.key());
        slider.setAccessibleText(setting.label());
        slider.getStyleClass().add(Styles.SMALL);
        slider.setBlockIncrement(1);
        slider.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> model.beginDrag());
        slider.addEventFilter(KeyEvent.KEY_PRESSED, event -> model.beginDrag());
        slider.valueProperty().addListener((observed, before, position) -> {
            if (!refreshing) {
                model.drag(
                        setting.domain().type().cast(model.stops(range).get((int) Math.round(position.doubleValue()))));
            }
        });
        refreshers.add(() -> {
            List<Long> stops = model.stops(range);
            slider.setMax(stops.size() - 1.0);
            marked.mark(stops.indexOf((Long) model.siteValue()));
            int stop = SettingModel.nearestStop(stops, (Long) model.value());
            if (Math.round(slider.getValue()) != stop) {
                slider.setValue(stop);
            }
        });
        return marked;
    }

    private ComboBox<T> choice(List<T> values) {
        ComboBox<T> choice =
                Controls.choice("value-" + setting.key(), setting.label(), values, setting.domain()::format);
        choice.setPrefWidth(
                values.stream().anyMatch(value -> setting.domain().format(value).length() > 13) ? 160 : 124);
        choice.valueProperty().addListener((observed, before, value) -> {
            if (!refreshing) {
                model.set(value);
            }
        });
        refreshers.add(() -> choice.setValue(model.value()));
        return choice;
    }

    private CheckBox checkBox() {
        CheckBox box = new CheckBox(setting.label());
        box.setId("value-" + setting.key());
        box.setOnAction(event -> model.set(setting.domain().type().cast(box.isSelected())));
        refreshers.add(() -> box.setSelected((Boolean) model.value()));
        return box;
    }
}
