package org.slipway.views.machine;

import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachineScene;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.drawing.machine.Shading;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Shown;
import org.slipway.views.workspace.Workspace;

/** How the machine is looked at, and the scene that this gives. */
public final class MachineModel {
    /** The ways to show the machine. */
    public enum Form {
        GRID,
        MAP,
        TABLE
    }

    private final Workspace workspace;
    private final ObjectProperty<Optional<Form>> picture = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Form> form = new ReadOnlyObjectWrapper<>(Form.GRID);
    private @Nullable NodeStates states;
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
        layout = lay(look.get());
        look.addListener((observed, before, after) -> {
            layout = layout.suits(after) ? layout : lay(after);
            scene = before.from(after.orbit()).equals(after) ? scene : null;
        });
        Workspace.onChange(
                () -> {
                    scene = null;
                    if (!workspace.moment().site().equals(site)) {
                        site = workspace.moment().site();
                        layout = lay(Look.home(site));
                        reset();
                    }
                },
                workspace.shown(),
                workspace.colours(),
                workspace.theme());
        Workspace.onChange(
                () -> {
                    // A plane of one layout need not be one of the other.
                    change(now -> now.slicedAt(site.cluster().torus() == null ? Look.WHOLE : now.slice()));
                    layout = lay(look.get());
                    scene = null;
                },
                enlarged);
        Workspace.follow(
                () -> {
                    boolean lists = navigation.listsNodes().get() && enlarged.get() && !veiled();
                    form.set(lists ? Form.TABLE : hasRacks() ? picture.get().orElse(usual()) : Form.GRID);
                },
                navigation.listsNodes(),
                enlarged,
                picture,
                workspace.shown(),
                workspace.panes().veil());
    }

    private MachineLayout lay(Look from) {
        return new MachineLayout(site, from, enlarged.get() ? MachineLayout.Room.WIDE : MachineLayout.Room.TALL);
    }

    /** Whether a lesson's question is open, whose answer a count might give away. */
    boolean veiled() {
        return workspace.panes().veil().get().asking();
    }

    /** Beside the chart, many racks are too small to read in 3D. */
    private Form usual() {
        return enlarged.get() || site.small() ? Form.GRID : Form.MAP;
    }

    private boolean hasRacks() {
        return site.cluster().torus() == null;
    }

    /** The one that is shown. Beside the chart that is never the table. */
    public ReadOnlyObjectProperty<Form> form() {
        return form.getReadOnlyProperty();
    }

    public void show(Form wanted) {
        if (wanted != Form.TABLE) {
            picture.set(Optional.of(wanted));
        }
        workspace.navigation().listsNodes().set(wanted == Form.TABLE);
    }

    Colours colours() {
        return Colours.of(workspace.colours().get(), look.get().shading());
    }

    /** The chart follows, unless the colours are times. */
    void colourBy(Colours wanted) {
        change(now -> now.shaded(wanted.shading()));
        if (wanted.shading() == Shading.AS_CHART) {
            workspace.colours().set(wanted.by());
        }
    }

    NodeStates states() {
        Moment moment = workspace.shown().get().moment();
        if (states == null || !states.moment().equals(moment)) {
            states = new NodeStates(moment);
        }
        return states;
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
        look.set(Look.home(site).shaded(look.get().shading()));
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
