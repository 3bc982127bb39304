package org.slipway.views.theme;

import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.skin.ComboBoxListViewSkin;
import javafx.scene.text.Text;

/** The usual skin builds and styles its whole list just to measure it. This one waits until the list is opened. */
final class ChoiceSkin<T> extends ComboBoxListViewSkin<T> {
    private final ComboBox<T> choice;

    ChoiceSkin(ComboBox<T> choice) {
        super(choice);
        this.choice = choice;
        if (!choice.isShowing()) {
            getChildren().remove(getPopupContent());
        }
    }

    @Override
    public void show() {
        // The popup is sized from the list, which can be styled only in a scene.
        Node list = getPopupContent();
        if (list.getScene() == null) {
            getChildren().add(list);
            list.applyCss();
        }
        super.show();
    }

    @Override
    protected double computePrefWidth(double height, double top, double right, double bottom, double left) {
        // The superclass styles the cell when it is first measured.
        super.computePrefHeight(-1, top, right, bottom, left);
        Labeled cell = (Labeled) getDisplayNode();
        Text text = new Text();
        text.setFont(cell.getFont());
        double widest = 0;
        for (T item : choice.getItems()) {
            text.setText(choice.getConverter().toString(item));
            widest = Math.max(widest, text.getLayoutBounds().getWidth());
        }
        double arrow = choice.lookup(".arrow-button").prefWidth(-1);
        return left + cell.snappedLeftInset() + Math.ceil(widest) + cell.snappedRightInset() + arrow + 4 + right;
    }
}
