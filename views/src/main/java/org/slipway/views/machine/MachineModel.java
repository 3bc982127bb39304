package org.slipway.views.machine;

import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachineScene;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Shown;
import org.slipway.views.workspace.Workspace;

/** How the machine is looked at, and the scene that this gives. */
public final class MachineModel {
    private final Workspace workspace;
    private final ObjectProperty<Look> look;
    private final BooleanProperty enlarged = new SimpleBooleanProperty();
    private Site site;
    private MachineLayout layout;
    private @Nullable MachineScene scene;

    public MachineModel(Workspace workspace) {
        this.workspace = workspace;
        site = workspace.moment().site();
        look = new SimpleObjectProperty<>(Look.home(site));
        Navigation navigation = workspace.navigation();
        Workspace.follow(() -> enlarged.set(navigation.page().get() == Page.MACHINE), navigation.page());
        Workspace.onChange(
                () -> {
                    if (enlarged.get() != (navigation.page().get() == Page.MACHINE)) {
                        navigation.go(enlarged.get() ? Page.MACHINE : Page.TIMELINE);
                    }
                },
                enlarged);
        layout = new MachineLayout(site, look.get());
        look.addListener((observed, before, after) -> {
            layout = layout.suits(after) ? layout : new MachineLayout(site, after);
            scene = before.from(after.orbit()).equals(after) ? scene : null;
        });
        Workspace.onChange(
                () -> {
                    scene = null;
                    if (!workspace.moment().site().equals(site)) {
                        site = workspace.moment().site();
                        layout = new MachineLayout(site, Look.home(site));
                        reset();
                    }
                },
                workspace.shown(),
                workspace.colours(),
                workspace.theme());
    }

    public ObjectProperty<Look> look() {
        return look;
    }

    /** Whether the machine has a page of its own, and does not stand beside the chart. */
    public BooleanProperty enlarged() {
        return enlarged;
    }

    void change(UnaryOperator<Look> change) {
        look.set(change.apply(look.get()));
    }

    void reset() {
        look.set(Look.home(site));
    }

    int planes() {
        return layout.planes();
    }

    /** Goes through the planes, and the whole machine between the last and the first. */
    void nextSlice(int direction) {
        change(now -> now.slicedAt(Math.floorMod(now.slice() + 1 + direction, planes() + 1) - 1));
    }

    MachineScene scene() {
        if (scene == null) {
            Shown shown = workspace.shown().get();
            scene = new MachineScene(
                    layout,
                    shown.moment(),
                    workspace.colours().get(),
                    shown.spotlight(),
                    look.get(),
                    workspace.palette());
        }
        return scene;
    }
}
