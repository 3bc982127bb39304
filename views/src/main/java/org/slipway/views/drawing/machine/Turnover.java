package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lets jobs come and go: the solids of one that has ended shrink away, and then those of one that has started grow. */
public final class Turnover {
    public static final long NANOS = 360_000_000;
    private static final double LEAVING = 0.4;
    private static final double SMALLEST = 0.15;

    /** What a bay had before it changed, and when that was. */
    private record Change(List<Solid> before, long began) {}

    private final Map<Integer, Change> changes = new HashMap<>();
    private Map<Integer, List<Solid>> last = Map.of();
    private @Nullable MachineScene scene;

    /** Takes the next scene, at once unless it {@code follows} the last in a run that plays. Times are in nanoseconds. */
    @SuppressWarnings("ReferenceEquality")
    public void show(MachineScene next, boolean follows, long now) {
        if (next == scene) {
            return;
        }
        MachineScene previous = scene;
        scene = next;
        if (!follows || previous == null || previous.layout != next.layout) {
            changes.clear();
            last = Map.of();
            return;
        }
        Map<Integer, List<Solid>> before = last.isEmpty() ? byBay(previous) : last;
        last = byBay(next);
        last.forEach((bay, solids) -> {
            List<Solid> earlier = before.getOrDefault(bay, List.of());
            if (!tasks(earlier).equals(tasks(solids))) {
                changes.putIfAbsent(bay, new Change(earlier, now));
            }
        });
    }

    /** Cables, which are in no bay, are under -1. */
    private static Map<Integer, List<Solid>> byBay(MachineScene scene) {
        return scene.solids().stream()
                .collect(Collectors.groupingBy(solid -> solid.nodes().isEmpty()
                        ? -1
                        : scene.layout.bayOf(solid.nodes().first())));
    }

    private static Set<Integer> tasks(List<Solid> solids) {
        return solids.stream()
                .filter(solid -> solid.holder().hasJob() && !solid.nodes().isEmpty())
                .map(solid -> solid.holder().task())
                .collect(Collectors.toSet());
    }

    public boolean moving() {
        return !changes.isEmpty();
    }

    public List<Solid> at(long now) {
        changes.values().removeIf(change -> now - change.began() >= NANOS);
        if (changes.isEmpty()) {
            return scene == null ? List.of() : scene.solids();
        }
        List<Solid> solids = new ArrayList<>();
        last.forEach((bay, after) -> {
            Change change = changes.get(bay);
            solids.addAll(
                    change == null ? after : between(change.before(), after, (double) (now - change.began()) / NANOS));
        });
        return solids;
    }

    private static List<Solid> between(List<Solid> before, List<Solid> after, double share) {
        boolean leaving = share < LEAVING;
        Set<Integer> staying = tasks(leaving ? after : before);
        double size = leaving ? 1 - share / LEAVING : (share - LEAVING) / (1 - LEAVING);
        return (leaving ? before : after)
                .stream()
                        .map(solid -> solid.holder().hasJob()
                                        && !staying.contains(solid.holder().task())
                                ? scaled(solid, SMALLEST + (1 - SMALLEST) * size)
                                : solid)
                        .toList();
    }

    private static Solid scaled(Solid solid, double size) {
        Vector middle = solid.low().towards(solid.high(), 0.5);
        return new Solid(
                middle.towards(solid.low(), size),
                middle.towards(solid.high(), size),
                solid.colour(),
                solid.nodes(),
                solid.holder());
    }
}
