package org.slipway.views.lesson;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.stage.Window;
import org.slipway.model.lesson.Generator;
import org.slipway.model.message.BadInputException;
import org.slipway.views.edit.EditForm;
import org.slipway.views.theme.Controls;

/** Asks for the values of a generated workload. */
public final class GeneratorForm {
    private GeneratorForm() {}

    public static void show(Window owner, Generator usual, Consumer<Generator> chosen) {
        EditForm form = new EditForm(
                "Generate a workload",
                "The same values always give the same jobs, so a class can share an exercise by them. Load is the work that arrives against what the machine can do; with 0, all jobs wait at once. Accuracy is the share of its limit that a job uses. Both are in per cent.");
        TextField nodes = form.field("Nodes", Integer.toString(usual.nodes()));
        TextField jobs = form.field("Jobs", Integer.toString(usual.jobs()));
        TextField load = form.field("Load", Integer.toString(usual.load()));
        ComboBox<Generator.Sizes> sizes = form.row(
                "Sizes",
                Controls.choice(
                        "",
                        "Sizes",
                        List.of(Generator.Sizes.values()),
                        one -> one.name().toLowerCase(Locale.ROOT)));
        sizes.setValue(usual.sizes());
        TextField accuracy = form.field("Accuracy", Integer.toString(usual.accuracy()));
        TextField seed = form.field("Seed", Long.toString(usual.seed()));
        form.show(
                owner,
                () -> chosen.accept(new Generator(
                        number(nodes), number(jobs), number(load), sizes.getValue(), number(accuracy), number(seed))));
    }

    private static int number(TextField field) {
        String digits = field.getText().replaceAll("[\\s%]", "");
        if (!digits.matches("\\d{1,9}")) {
            throw new BadInputException("'" + field.getText() + "' is not a whole number");
        }
        return Integer.parseInt(digits);
    }
}
